// Every player's hands and body, and the heads and names of the others.
import { Group, type Mesh } from 'three';
import { type Body, type Player, type Side, SIDES } from '../net/protocol';
import { place } from '../pose';
import { Batches } from './batches';
import { Figure } from './figure';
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
/** Metres. Everyone starts on the same spot, and someone whose head is this near would block the view. */
const OVERLAP = 0.3;

export class PlayersView extends Group {
  private readonly views = new Map<string, PlayerView>();
  private readonly batches = new Batches();

  constructor(private readonly models: HandModels) {
    super();
    this.add(this.batches);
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
      view.update(player, name === self, viewer, seconds);
    }
    this.batches.update([...this.views.values()].flatMap((view) => view.figure.solids));
  }
}

class PlayerView {
  readonly figure = new Figure();
  private readonly group = new Group();
  private readonly head: Mesh = meshesOf(HEAD)[0];
  private readonly name: Label;
  private readonly hands: Record<Side, HandView>;

  constructor(name: string, models: HandModels, parent: Group) {
    this.name = new Label(name, '', NAME_HEIGHT);
    this.hands = { left: new HandView(models.left), right: new HandView(models.right) };
    parent.add(this.group.add(this.head, this.name, this.figure, this.hands.left, this.hands.right));
  }

  update(player: Player, own: boolean, viewer: Viewer, seconds: number): void {
    for (const side of SIDES) this.hands[side].update(player[side], seconds);
    if (player.head) place(this.head, player.head);
    const apart = !own && player.head !== null && this.head.position.distanceTo(viewer.position) > OVERLAP;
    this.head.visible = this.name.visible = apart;
    // A monitor's view doesn't lean with the chest, which would fill the bottom of it.
    const sheer = own && !viewer.immersed;
    const parts = { arms: own || apart, chest: own ? !sheer : apart, neck: apart, sheer };
    this.figure.update(player, parts, seconds);
    if (!apart) return;
    this.name.position.copy(this.head.position).y += NAME_RISE;
    viewer.face(this.name);
  }

  dispose(): void {
    this.group.removeFromParent();
    this.head.geometry.dispose();
    this.name.dispose();
    this.figure.dispose();
    for (const side of SIDES) this.hands[side].dispose();
  }
}
