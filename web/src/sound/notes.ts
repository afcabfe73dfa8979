// What each event sounds like.
import { MathUtils } from 'three';
import type { Body, WorldEvent } from '../net/protocol';
import type { Triple } from '../pose';
import { bodyPose, type Room } from '../state/room';
import { CUES, SKIN, type Timbre, timbreOf } from './timbres';

export interface Note {
  timbre: Timbre;
  /** In the world. */
  point: Triple;
  gain: number;
  /** Multiplies the timbre's frequencies. */
  pitch: number;
  /** Hz. A soft blow excites only the low modes. */
  cutoff: number;
}

const CUE_GAIN = 0.16;
const CUE_CUTOFF = 6000;
/** Of two things that meet, the share of the sound that the second gives. */
const STRUCK_SHARE = 0.55;
/** Kilograms that something static sounds like. */
const STATIC_MASS = 8;

export function notesOf(event: WorldEvent, room: Room): Note[] {
  if (event.type === 'contact_began') return pat(event);
  const body = room.find(event.body);
  if (!body) return [];
  if (event.type === 'impact') return impact(event, body, room.find(event.other));
  const timbre = cueOf(event);
  const [x, y, z] = bodyPose(body, room.timeline.newest);
  return timbre ? [{ timbre, point: [x, y, z], gain: CUE_GAIN, pitch: 1, cutoff: CUE_CUTOFF }] : [];
}

function cueOf({ type, on }: WorldEvent): Timbre | undefined {
  if (type === 'grabbed') return CUES.grab;
  if (type === 'acquired') return CUES.acquire;
  if (type === 'socketed') return CUES.socket;
  if (type === 'unsocketed') return CUES.unsocket;
  if (type === 'switched') return on ? CUES.on : CUES.off;
  return undefined;
}

function impact({ point, speed = 0, impulse = 0, hand }: WorldEvent, body: Body, other: Body | undefined): Note[] {
  if (!point) return [];
  // A root, so that a ping-pong ball is heard and an anvil doesn't deafen.
  const gain = Math.min(0.45 * Math.cbrt(impulse) * Math.min(speed, 1), 1);
  const soft = hand !== undefined || body.material === 'rubber' || other?.material === 'rubber';
  const cutoff = Math.min((soft ? 500 : 2500) * (1 + speed), 16_000);
  const struck = hand ? SKIN : timbreOf(other ? other.material : 'stone');
  return [
    { timbre: timbreOf(body.material), point, gain, pitch: pitchOf(body), cutoff },
    { timbre: struck, point, gain: gain * STRUCK_SHARE, pitch: hand ? 1 : pitchOf(other), cutoff },
  ];
}

/** From a tap to a high five. Each of the two players has the event, and one of them is enough. */
function pat({ player = '', other = '', point, speed = 0 }: WorldEvent): Note[] {
  if (!point || player > other) return [];
  return [{ timbre: SKIN, point, gain: Math.min(0.25 * speed, 1), pitch: 1, cutoff: 800 * (1 + speed) }];
}

/** Heavier things are larger, and ring lower. */
function pitchOf(body: Body | undefined): number {
  return MathUtils.clamp((body?.mass || STATIC_MASS) ** -0.18, 0.5, 3);
}
