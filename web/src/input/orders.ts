// Commands for one hand's interactor. Continuous ones are gathered, so that a held key doesn't flood the server.
import { Vector3 } from 'three';
import type { Hand, HandCommand, Order, Side } from '../net/protocol';

const GATHER_SECONDS = 1 / 30;
/** Metres: more than any interactor's range, which is how a prop is called all the way in. */
const ALL_THE_WAY = 100;

export class Orders {
  private readonly queue: Order[] = [];
  private readonly turn = new Vector3();
  private distance = 0;
  private gathered = 0;

  constructor(private readonly side: Side) {}

  give(order: Order): void {
    this.queue.push(order);
  }

  /** Without a distance, the prop is pulled into the hand. */
  acquire(hand: Hand, body: string, distance?: number): void {
    this.stopPlacing(hand);
    this.give({ do: 'acquire', body, distance });
  }

  /** Leave `hand` out straight after an acquire, when its state is out of date. */
  pullIn(hand?: Hand): void {
    if (hand) this.stopPlacing(hand);
    this.give({ do: 'change_distance', distance: -ALL_THE_WAY });
  }

  push(metres: number): void {
    this.distance += metres;
  }

  /** Radians about the aim's axes. */
  rotate(x: number, y: number, z: number): void {
    this.turn.add({ x, y, z });
  }

  /** What is due to be sent, `seconds` after the last call. */
  take(seconds: number): HandCommand[] {
    this.gathered += seconds;
    if (this.gathered >= GATHER_SECONDS) {
      if (this.distance !== 0) this.give({ do: 'change_distance', distance: this.distance });
      if (this.turn.lengthSq() > 0) this.give({ do: 'rotate', turn: this.turn.toArray() });
      this.turn.setScalar(0);
      this.distance = this.gathered = 0;
    }
    return this.queue.splice(0).map((order) => ({ ...order, hand: this.side }));
  }

  /** Placement outlasts a hold, and would keep the next prop from ever reaching the hand. */
  private stopPlacing(hand: Hand): void {
    if (hand.interactor?.placing) this.give({ do: 'toggle_placement' });
  }
}

/** These are always a few frames behind the end of a hold, so their refusal is no news. */
export function isContinuous(command: string | undefined): boolean {
  return command === 'change_distance' || command === 'rotate';
}
