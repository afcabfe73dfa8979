// The player's hands before an embodied view, while the menu is open. Their own are with their body, elsewhere.
import { menuStateOf } from '../menu/wire';
import { type Player, type Side, SIDES } from '../net/protocol';
import { relative } from '../pose';
import { type HandModels, HandView } from './hand';
import { Occasional } from './occasional';

/** Belongs in the tracking space. */
export class BorrowedHands extends Occasional {
  private readonly hands: Record<Side, HandView>;

  constructor(models: HandModels) {
    super();
    this.hands = { left: new HandView(models.left), right: new HandView(models.right) };
    this.add(this.hands.left, this.hands.right);
    this.visible = false;
  }

  update(self: Player | undefined, seconds: number): void {
    this.visible = Boolean(self?.embodied && menuStateOf(self).panel);
    if (!self || !this.visible) return;
    for (const side of SIDES) {
      const hand = self[side];
      this.hands[side].update(
        hand && { ...hand, pose: relative(self.origin, hand.target), ghost: false },
        true,
        seconds,
      );
    }
  }
}
