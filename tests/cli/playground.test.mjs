// The playground, worked by scripted hands as an outside program would work it.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { Matrix4, Quaternion, Vector3 } from 'three';
import { distance, frames, tactus, toLines } from './program.mjs';

const path = fileURLToPath(new URL('../../scenes/playground.json', import.meta.url));
const scene = JSON.parse(readFileSync(path, 'utf8'));
const bodies = Object.fromEntries(scene.bodies.map((body) => [body.name, body]));

const EYE = [0, 1.6, 0.3];
const UP = new Vector3(0, 1, 0);

const rotationOf = (pose) => (pose.length > 3 ? new Quaternion(...pose.slice(3)).normalize() : new Quaternion());
const positionOf = (pose) => new Vector3().fromArray(pose);
const shifted = (pose, by) => pose.map((value, i) => value + (by[i] ?? 0));
const turnedAboutY = (angle) => [0, 0, 0, ...new Quaternion().setFromAxisAngle(UP, angle).toArray()];

/** Each pose is in the frame of the one before. */
const chain = (...poses) =>
  poses.reduce((outer, inner) => [
    ...positionOf(inner).applyQuaternion(rotationOf(outer)).add(positionOf(outer)).toArray(),
    ...rotationOf(outer).multiply(rotationOf(inner)).toArray(),
  ]);

function lookingAt(point, eye = EYE) {
  const view = new Matrix4().lookAt(positionOf(eye), positionOf(point), UP);
  return [...eye, ...new Quaternion().setFromRotationMatrix(view).toArray()];
}

/** A right hand on a body's first grab point, with the handle against its palm. */
const onHandle = (name, pose = bodies[name].pose) =>
  chain(pose, bodies[name].grab_points[0].pose ?? [0, 0, 0], [0.035, 0.022, 0]);

/** Input for the head and the right hand, a line for each tick. */
class Script {
  lines = [];
  grip = 0;

  constructor(hand, head = [...EYE, 0, 0, 0, 1]) {
    Object.assign(this, { hand, head });
    this.wait(0.2);
  }

  /** Calls `change` before each tick with an eased share, which ends at 1. */
  over(seconds, change) {
    const ticks = Math.round(seconds * scene.tick_rate);
    for (let tick = 1; tick <= ticks; tick++) {
      change((1 - Math.cos((Math.PI * tick) / ticks)) / 2);
      this.lines.push({ players: { player: { head: this.head, right: { pose: this.hand, grip: this.grip } } } });
    }
    return this;
  }

  wait(seconds) {
    return this.over(seconds, () => {});
  }

  follow(poseAt, seconds = 1) {
    return this.over(seconds, (share) => (this.hand = poseAt(share))).wait(0.2);
  }

  move(pose, seconds) {
    const from = this.hand;
    return this.follow((share) => between(from, pose, share), seconds);
  }

  look(point) {
    const from = this.head;
    return this.over(0.6, (share) => (this.head = between(from, lookingAt(point, from.slice(0, 3)), share)));
  }

  squeeze(grip) {
    this.grip = grip;
    return this.wait(0.4);
  }

  command(verb, hand, more) {
    this.lines.push({ commands: [{ do: verb, player: 'player', hand, ...more }] });
    return this;
  }

  /** The character stands between the spawn and the far props. */
  withoutCharacter() {
    this.lines.push({ commands: [{ do: 'remove_character', character: 'kai' }] });
    return this;
  }

  /** The last frame so far, and the story: the events since the first tick, but for haptics and impacts. */
  run() {
    const trace = frames([path, '--input', '-'], { input: toLines(this.lines) });
    const events = trace.slice(1).flatMap((frame) => frame.events);
    const story = events
      .filter(({ type }) => !['haptic', 'impact', 'character_removed'].includes(type))
      // A script's hand goes further from its head than an arm could, and the estimate says so.
      .filter(({ type, reason }) => !(type === 'diagnostic' && reason.startsWith('lengths')))
      .map(({ type, body, reason, socket, on }) => [type, body, reason ?? socket ?? on].join(' ').trim());
    return { bodies: trace.at(-1).bodies, hand: trace.at(-1).players.player.right, story };
  }
}

function between(from, to, share) {
  return [
    ...positionOf(from).lerp(positionOf(to), share).toArray(),
    ...rotationOf(from).slerp(rotationOf(to), share).toArray(),
  ];
}

function assertNear(pose, wanted, metres) {
  const miss = distance(pose, wanted);
  assert.ok(miss < metres, `${pose.slice(0, 3)} is ${miss} m from ${wanted.slice(0, 3)}`);
}

const AT_SIDE = [0.3, 1.2, 0.1, 0, 0, 0, 1];

test('the playground loads without a warning, and everything stays where it was put', () => {
  assert.deepEqual(JSON.parse(tactus(['inspect', path, '--json']).stdout).warnings, []);
  const last = frames([path, '--seconds', '2']).at(-1);
  for (const [name, body] of Object.entries(last.bodies)) {
    assertNear(body.pose, bodies[name].pose, 0.005);
    assert.deepEqual([...body.velocity, ...body.spin].map(Math.abs), [0, 0, 0, 0, 0, 0], name);
  }
  assert.deepEqual(
    Object.keys(last.bodies).filter((name) => last.bodies[name].socketed),
    ['flask', 'sword', 'staff', 'black pen', 'red pen', 'blue pen', 'green pen', 'eraser'],
  );
});

test('the door opens by its handle, stays open, and shuts', () => {
  const hinge = bodies.door.joints[0].pose;
  const back = hinge.map((value) => -value);
  const swung = (angle) => onHandle('door', chain(bodies.door.pose, hinge, turnedAboutY(-angle), back));
  const script = new Script(swung(0)).squeeze(1).follow((share) => swung(1.6 * share), 2);
  const { value } = script.squeeze(0).wait(1).run().bodies.door;
  assert.ok(Math.abs(value - 1.6 / 1.75) < 0.02, `it is ${value} open`);

  script.squeeze(1).follow((share) => swung(1.6 * (1 - share)), 2);
  const opening = (on) => ['grabbed door', `switched door ${on}`, 'released door dropped'];
  assert.deepEqual(script.squeeze(0).run().story, [...opening(true), ...opening(false)]);
});

test('the drawer slides out with the ingot, which can then be taken', () => {
  const out = [0, 0, 0.3];
  const ingot = chain(bodies.ingot.pose, out);
  const palmDown = (height) => chain(ingot, [0, height, 0, 0.5, 0.5, 0.5, 0.5]);
  const script = new Script(onHandle('drawer')).squeeze(1).move(onHandle('drawer', chain(bodies.drawer.pose, out)));
  const open = script.squeeze(0).run();
  assert.ok(open.bodies.drawer.value > 0.97);
  assertNear(open.bodies.ingot.pose, ingot, 0.01);

  script.move(chain(script.hand, [0.05, 0, 0]), 0.3).move(shifted(script.hand, [0, 0.3]));
  const taken = script.move(palmDown(0.3)).move(palmDown(0.06)).squeeze(1).move(palmDown(0.4)).run();
  assert.equal(taken.hand.holding, 'ingot');
  assertNear(taken.bodies.ingot.pose, shifted(ingot, [0, 0.34]), 0.02);
});

test('the lever stays where it is left, and switches at its far end', () => {
  const pulled = (angle) =>
    chain(bodies.lever.pose, [0, 0, 0, Math.sin(angle / 2), 0, 0, Math.cos(angle / 2)], [0.06, 0.23, 0]);
  const script = new Script(pulled(0)).squeeze(1).follow((share) => pulled(0.3 * share));
  const { value } = script.squeeze(0).wait(1).run().bodies.lever;
  assert.ok(Math.abs(value - 0.25) < 0.02, `it is at ${value}`);
  const { story } = script.squeeze(1).follow((share) => pulled(0.3 + 0.9 * share)).run();
  assert.equal(story.at(-1), 'switched lever true');
});

test('the button switches on under a palm, and springs back', () => {
  const above = (height) => chain(bodies.button.pose, [0, height, 0, 0.5, 0.5, 0.5, 0.5]);
  const end = new Script(above(0.12)).move(above(0), 0.5).move(above(0.12), 0.5).run();
  assert.deepEqual(end.story, ['switched button true', 'switched button false']);
  assert.ok(end.bodies.button.value < 0.02);
});

test('the sword is drawn from the rack and put back', () => {
  const hilt = onHandle('sword');
  const script = new Script(hilt).squeeze(1).move(shifted(hilt, [0, 0.3, 0.4]));
  assertNear(script.run().bodies.sword.pose, shifted(bodies.sword.pose, [0, 0.3, 0.4]), 0.02);

  const end = script.move(shifted(hilt, [0, 0.06, 0.06])).squeeze(0).wait(0.5).run();
  assert.deepEqual(end.story, [
    'unsocketed sword sword rest',
    'grabbed sword',
    'released sword dropped',
    'socketed sword sword rest',
  ]);
  assertNear(end.bodies.sword.pose, bodies.sword.pose, 0.002);
});

test('the staff is taken wherever the hand is along it', () => {
  const high = shifted(onHandle('staff'), [0, 0.45]);
  const end = new Script(high).squeeze(1).move(shifted(high, [0, 0.1, 0.4])).run();
  assert.equal(end.hand.holding, 'staff');
  assertNear(end.bodies.staff.pose, shifted(bodies.staff.pose, [0, 0.1, 0.4]), 0.02);
});

test('the flask travels in the pocket of the bag', () => {
  const end = new Script(onHandle('bag')).squeeze(1).move(shifted(onHandle('bag'), [-0.3, 0.4, 0.4]), 0.5).run();
  assert.equal(end.hand.holding, 'bag');
  assertNear(end.bodies.flask.pose, chain(end.bodies.bag.pose, bodies.bag.sockets[0].pose), 0.001);
});

test('the hammer is holstered at the hip, and goes where the player goes', () => {
  const hip = chain(EYE, scene.players[0].sockets[0].pose);
  const lying = chain(bodies.hammer.pose, bodies.hammer.grab_points[1].pose, [0.035, 0.022, 0]);
  const script = new Script(lying).squeeze(1).move(shifted(lying, [0, 0.2, 0.5]));
  script.move(shifted(lying, positionOf(hip).sub(positionOf(bodies.hammer.pose)).toArray())).squeeze(0);
  const { head } = script.move(shifted(AT_SIDE, [0.3, 0, 0.3]));
  const end = script.over(1, (share) => (script.head = shifted(head, [-share, 0, 0]))).wait(0.3).run();
  assert.equal(end.story.at(-1), 'socketed hammer hip');
  assertNear(end.bodies.hammer.pose, shifted(hip, [-1]), 0.005);
});

test('a hand pulls the book from the shelf into its grip', () => {
  const end = new Script(AT_SIDE).withoutCharacter().command('acquire', 'right', { body: 'book' }).wait(2).run();
  assert.deepEqual(end.story, ['acquired book', 'grabbed book']);
  assertNear(end.bodies.book.pose, AT_SIDE, 0.15);
});

test('the head takes the crate that it looks at, and places it on the shelf above', () => {
  const eye = [0.1, 1.6, -1.3];
  const spot = chain(bodies.shelf.pose, [-0.2, 0.8, 0.06]);
  const script = new Script(AT_SIDE, lookingAt(bodies.crate.pose, eye)).command('acquire', 'head').wait(1);
  script.look(spot).command('toggle_placement', 'head').wait(1.5);
  const end = script.command('drop', 'head').wait(1).run();
  assert.deepEqual(end.story, ['acquired crate', 'released crate dropped']);
  assertNear(end.bodies.crate.pose, shifted(spot, [0, 0.08]), 0.01);
});

test('the ball is thrown by command, and knocks the cans over', () => {
  const script = new Script(AT_SIDE).withoutCharacter().command('acquire', 'head', { body: 'ball', distance: 0.8 });
  script.wait(0.5).look(shifted(bodies.can_3.pose, [0, 0.1])).wait(0.5);
  const end = script.command('throw', 'head').wait(2).run();
  assert.deepEqual(end.story, ['acquired ball', 'released ball thrown', 'thrown ball']);
  assert.ok(distance(end.bodies.can_3.pose, bodies.can_3.pose) > 0.1);
});
