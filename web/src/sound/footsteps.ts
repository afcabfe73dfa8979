// The sound of characters' feet. A step gives no event, so it is found by comparing frames.
import { Vector3 } from 'three';
import { type Character, SIDES } from '../net/protocol';
import type { Note } from './notes';
import { FOOTFALL } from './timbres';

/** The gain of a step on the spot, and what each m/s of theirs adds, up to a stumble's. */
const QUIETEST = 0.1;
const GAIN_PER_SPEED = 0.16;
const LOUDEST = 0.45;
/** Kilograms at which the timbre has its own pitch. */
const USUAL_MASS = 60;

export class Footsteps {
  private before: ReadonlyMap<string, Character> = new Map();

  /** Call it for each frame from the server. */
  hear(characters: ReadonlyMap<string, Character> = new Map()): Note[] {
    const { before } = this;
    this.before = characters;
    return [...characters].flatMap(([name, { balance, velocity, mass }]) =>
      SIDES.flatMap((side) => {
        if (!balance?.[side].planted || before.get(name)?.balance?.[side].planted !== false) return [];
        const { sole } = balance[side];
        const middle = sole.reduce((sum, at) => sum.add(new Vector3(...at)), new Vector3()).divideScalar(sole.length);
        const speed = Math.hypot(...velocity);
        // No two feet sound quite alike.
        const pitch = (mass / USUAL_MASS) ** -0.18 * (side === 'left' ? 0.96 : 1.04);
        const gain = Math.min(QUIETEST + GAIN_PER_SPEED * speed, LOUDEST);
        return [{ timbre: FOOTFALL, point: middle.toArray(), gain, pitch, cutoff: 700 * (1 + speed) }];
      }),
    );
  }
}
