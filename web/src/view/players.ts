// Every player's hands, and the heads and names of the others.
import { Group, type Mesh } from 'three';
import { type Body, type Player, type Side, SIDES } from '../net/protocol';
import { place } from '../pose';
import { type HandModels, HandView } from './hand';
import { Label } from './label';
import { meshesOf } from './shapes';
import type { Viewer } from './viewer';

/** A head in a headset, with the point between its eyes at the origin. */
const HEAD: Body = {
  name: 'head',
  shape: {
    parts: [
      { capsule: [0.085, 0.225], pose: [0, -0.005, 0.075], color: '#e6e1d8' },
      { cylinder: [0.088, 0.026], pose: [0, 0.01, 0.075], color: '#272c35' },
      { capsule: [0.043, 0.185], pose: [0, 0.005, -0.005, 0, 0, Math.SQRT1_2, Math.SQRT1_2], color: '#171b22' },
    ],
  },
};
const NAME_HEIGHT = 0.055;
const NAME_RISE = 0.17;

export class PlayersView extends Group {
  private readonly views = new Map<string, PlayerView>();

  constructor(private readonly models: HandModels) {
    super();
  }

  update(players: Map<string, Player>, self: string, viewer: Viewer, seconds: number): void {
    for (const [name, view] of this.views) {
      if (players.has(name)) continue;
      view.dispose();
      this.views.delete(name);
    }
    for (const [name, player] of players) {
      const view = this.views.get(name) ?? new PlayerView(name, this.models, this);
      this.views.set(name, view);
      view.update(name === self ? { ...player, head: null } : player, viewer, seconds);
    }
  }
}

class PlayerView {
  private readonly group = new Group();
  private readonly head: Mesh = meshesOf(HEAD)[0];
  private readonly name: Label;
  private readonly hands: Record<Side, HandView>;

  constructor(name: string, models: HandModels, parent: Group) {
    this.name = new Label(name, '', NAME_HEIGHT);
    this.hands = { left: new HandView(models.left), right: new HandView(models.right) };
    parent.add(this.group.add(this.head, this.name, this.hands.left, this.hands.right));
  }

  update(player: Player, viewer: Viewer, seconds: number): void {
    for (const side of SIDES) this.hands[side].update(player[side], seconds);
    this.head.visible = this.name.visible = player.head !== null;
    if (!player.head) return;
    place(this.head, player.head);
    // Everyone starts on the same spot, and a head around the viewer's own would block the view.
    this.head.visible = this.name.visible = this.head.position.distanceTo(viewer.position) > 0.3;
    this.name.position.copy(this.head.position).y += NAME_RISE;
    viewer.face(this.name);
  }

  dispose(): void {
    this.group.removeFromParent();
    this.head.geometry.dispose();
    this.name.dispose();
    for (const side of SIDES) this.hands[side].dispose();
  }
}
