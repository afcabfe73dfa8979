// What a controller or a bare hand does to props that are out of its reach.
import type { Hand, HandInput, Side } from '../net/protocol';
import { distanceBetween } from '../pose';
import type { Snapshot } from '../state/timeline';
import { Orders } from './orders';

const TRIGGER_ON = 0.6;
const DEAD_ZONE = 0.25;
/** At full stick, in m/s and rad/s. */
const PUSH_SPEED = 2;
const TURN_SPEED = 2.5;
/** m/s. People close their bare hands as they swing their arms. */
const SWEEPING = 1.2;

export class FarGrip {
  readonly orders: Orders;
  private before: Hand | null | undefined;
  private pressed = false;
  private dropping = false;

  constructor(side: Side) {
    this.orders = new Orders(side);
  }

  /** Called for each frame from the server, which alone knows whether a grip closed on anything. */
  observe(hand: Hand | null | undefined, input: HandInput | null, bodies: Snapshot['bodies'], anchored: boolean): void {
    const { before } = this;
    this.before = hand;
    if (!hand?.interactor || !before) return;

    // What was highlighted, since closing a hand can shift its aim.
    const target = before.interactor?.aimed_at;
    const pose = target && bodies.get(target);
    const sweeping = hand.bare && Math.hypot(...hand.velocity) > SWEEPING;
    const empty = !hand.holding && (hand.holding_character ?? hand.holding_player) === undefined && !anchored;
    if (pose && input && hand.gripping && !before.gripping && empty && !sweeping) {
      const stays = input.trigger >= TRIGGER_ON;
      this.orders.acquire(hand, target, stays ? distanceBetween(pose, hand.interactor.aim) : undefined);
    }

    // A grip that opened before its acquire arrived will give no other edge to let go on.
    const stranded = hand.holding !== null && !hand.gripping;
    if (stranded && !this.dropping) this.orders.give({ do: 'drop' });
    this.dropping = stranded;
  }

  /** Returns the input to send: without the stick, while that is steering a prop. */
  steer(input: HandInput | null, seconds: number): HandInput | null {
    const interactor = this.before?.interactor;
    const pressed = input?.buttons.includes('secondary') ?? false;
    if (pressed && !this.pressed) {
      if (interactor?.holding) this.orders.give({ do: 'toggle_placement' });
      else if (interactor?.aimed_at) this.orders.give({ do: 'cycle_target' });
    }
    this.pressed = pressed;
    if (!input || !interactor?.holding) return input;

    const [right, forward] = input.stick.map(beyondDeadZone);
    if (Math.abs(forward) >= Math.abs(right)) this.orders.push(forward * PUSH_SPEED * seconds);
    else this.orders.rotate(0, right * TURN_SPEED * seconds, 0);
    return { ...input, stick: [0, 0] };
  }
}

function beyondDeadZone(axis: number): number {
  return (Math.sign(axis) * Math.max(Math.abs(axis) - DEAD_ZONE, 0)) / (1 - DEAD_ZONE);
}
