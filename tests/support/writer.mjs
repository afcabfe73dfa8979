// A scripted client's right hand at a whiteboard, and the ink that a client has been told of.
import { Euler, Quaternion, Vector3 } from 'three';

/** Metres off the face. */
const [LIFTED, PRESSED] = [0.03, -0.005];
const NIB = new Vector3(0, 0, -0.085);
/** Seconds for which the server lets no pen draw, after it is taken and after tracking comes back. */
const [SEATING, RETURNING] = [0.25, 0.55];

const rotationOf = (pose) => new Quaternion(...pose.slice(3)).normalize();
const pointOf = (pose, point) => point.clone().applyQuaternion(rotationOf(pose)).add(new Vector3(...pose));
const pointIn = (pose, point) => point.clone().sub(new Vector3(...pose)).applyQuaternion(rotationOf(pose).invert());

/** Takes the pen from its tray, and resolves to a function that draws a line through `[x, y]` points on the face. */
export async function takePen(client, board, pen) {
  const { player, origin } = client.welcome;
  const turn = rotationOf(origin).invert().multiply(rotationOf(board.pose));
  const rotation = turn.clone().multiply(new Quaternion().setFromEuler(new Euler(Math.PI / 4, 0, 0)));
  const tracked = (point) => pointIn(origin, pointOf(board.pose, point)).toArray();
  const head = [...tracked(new Vector3(0, 0.2, 0.6)), ...turn.toArray()];
  let [steadyAt, at] = [0];

  /** The hand goes to a point in the face's frame, and has got there when this resolves. */
  async function put(point, grip, { gliding = 0, resting = 0 }) {
    const [from, began] = [at ?? point, performance.now()];
    const share = () => Math.min((performance.now() - began + 1) / (1000 * gliding), 1);
    const eased = () => from.clone().lerp(point, (1 - Math.cos(Math.PI * share())) / 2);
    const input = { head, right: { toJSON: () => ({ pose: [...tracked(eased()), ...rotation.toArray()], grip }) } };
    client.track(input);
    await client.frame(() => share() === 1);
    const seq = client.input(input);
    at = point;
    let end;
    const { frame } = await client.next('frame', ({ input: used, frame: { time, players } }) => {
      if (end !== undefined && !players[player].right.tracked) steadyAt = time + RETURNING;
      if (used >= seq) end ??= time + resting;
      return time >= Math.max(end, steadyAt);
    });
    return frame;
  }

  const lying = (await client.frame(({ bodies }) => bodies[pen])).bodies[pen].pose;
  const beside = pointIn(board.pose, new Vector3(...lying)).add(new Vector3(0.04, 0.1, 0.08));
  await put(beside, 0, {});
  const { bodies, players } = await put(beside, 1, { resting: SEATING });
  const [hand, nib] = [new Vector3(...players[player].right.pose), pointOf(bodies[pen].pose, NIB)];
  const toHand = pointIn(board.pose, hand).sub(pointIn(board.pose, nib));
  const go = ([x, y], z, gliding) => put(new Vector3(x, y, z).add(toHand), 1, { gliding });

  return async (corners) => {
    await go(corners[0], LIFTED, 0.3);
    for (const corner of corners) await go(corner, PRESSED, 0.12);
    await go(corners.at(-1), LIFTED, 0.05);
  };
}

/** By board: its strokes, each with a `color` and its points in metres, without those that are erased. */
export function inkOf(client) {
  let boards = {};
  for (const message of client.received.filter(({ type }) => type === 'ink')) {
    if (message.whole) boards = {};
    for (const [name, news] of Object.entries(message.boards)) {
      for (const { id, color, points, erased = 0 } of news) {
        const stroke = ((boards[name] ??= {})[id] ??= { color, points: [] });
        for (let i = 0, x = 0, y = 0; i < points.length; i += 2) {
          stroke.points.push([(x += points[i]) / 2000, (y += points[i + 1]) / 2000]);
        }
        stroke.erased = erased;
      }
    }
  }
  const left = ({ color, points, erased }) => ({ color, points: points.filter((_, i) => !((erased >>> i) & 1)) });
  const entries = Object.entries(boards).map(([name, strokes]) => [
    name,
    Object.values(strokes).map(left).filter(({ points }) => points.length > 0),
  ]);
  return Object.fromEntries(entries.filter(([, strokes]) => strokes.length > 0));
}

/** The furthest that a point of either line is from the other line. */
export function gapBetween(a, b) {
  return Math.max(...a.map((point) => distanceTo(b, point)), ...b.map((point) => distanceTo(a, point)));
}

function distanceTo(line, [x, y]) {
  const gaps = line.map(([ax, ay], i) => {
    const [bx, by] = line[i + 1] ?? line[i];
    const along = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2) || 0;
    const share = Math.min(Math.max(along, 0), 1);
    return Math.hypot(ax + share * (bx - ax) - x, ay + share * (by - ay) - y);
  });
  return Math.min(...gaps);
}
