// Marks the empty sockets that would take what the player holds.
import { Group, Mesh, MeshBasicMaterial, RingGeometry } from 'three';
import { type Body, SIDES, type Socket } from '../net/protocol';
import { compose, distanceBetween, type Pose, scenePose } from '../pose';
import { bodyPose, type Room, selection } from '../state/room';
import type { Snapshot } from '../state/timeline';
import type { Viewer } from './viewer';

const DEFAULT_RADIUS = 0.15;
const RING = new RingGeometry(0.028, 0.034, 32);
const NEAR_SCALE = 1.4;

const withSockets = selection(({ sockets }) => sockets?.length);

export interface Vacancy {
  pose: Pose;
  /** Letting go now would put the prop in it. */
  near: boolean;
}

export function vacancies(room: Room, snapshot: Snapshot): Vacancy[] {
  const self = snapshot.players.get(room.player);
  const held = SIDES.flatMap((side) => room.find(self?.[side]?.holding) ?? []).filter((body) => !body.joints?.length);
  if (held.length === 0) return [];

  const places = withSockets(room.bodies).flatMap((carrier) =>
    (carrier.sockets ?? []).map((socket) => ({
      carrier,
      socket,
      pose: compose(bodyPose(carrier, snapshot), scenePose(socket.pose)),
    })),
  );
  // A frame says that a body is in a socket but not in which, so each is taken to be in the nearest.
  const taken = new Set(
    [...snapshot.socketed].map((name) => {
      const pose = snapshot.bodies.get(name);
      const gap = (place: { pose: Pose }): number => (pose ? distanceBetween(place.pose, pose) : Infinity);
      return places.filter((place) => gap(place) < radiusOf(place.socket)).sort((a, b) => gap(a) - gap(b))[0];
    }),
  );
  return places.flatMap((place) => {
    const { carrier, socket, pose } = place;
    const fitting = held.filter((body) => body !== carrier && accepts(socket, body));
    if (taken.has(place) || fitting.length === 0) return [];
    return { pose, near: fitting.some((body) => distanceBetween(bodyPose(body, snapshot), pose) < radiusOf(socket)) };
  });
}

function radiusOf(socket: Socket): number {
  return socket.radius ?? DEFAULT_RADIUS;
}

function accepts(socket: Socket, body: Body): boolean {
  return !socket.accepts || socket.accepts === body.tag;
}

export class SocketsView extends Group {
  private readonly rings: Mesh<RingGeometry, MeshBasicMaterial>[] = [];

  update(places: readonly Vacancy[], viewer: Viewer): void {
    while (this.rings.length < places.length) {
      // Over everything, since a socket is often inside its bag or rack.
      const look = { color: '#8fdcff', transparent: true, depthTest: false, toneMapped: false };
      const ring = new Mesh(RING, new MeshBasicMaterial(look));
      ring.renderOrder = 1;
      this.rings.push(ring);
      this.add(ring);
    }
    this.rings.forEach((ring, i) => {
      ring.visible = i < places.length;
      if (!ring.visible) return;
      const { pose, near } = places[i];
      ring.position.fromArray(pose);
      ring.scale.setScalar(near ? NEAR_SCALE : 1);
      ring.material.opacity = near ? 0.95 : 0.45;
      viewer.face(ring);
    });
  }
}
