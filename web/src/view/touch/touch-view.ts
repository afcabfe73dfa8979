// Shows how characters are touched, what they feel, and how they keep their balance.
import { Group, type Object3D } from 'three';
import type { WorldEvent } from '../../net/protocol';
import type { Pose } from '../../pose';
import type { Room } from '../../state/room';
import type { Snapshot } from '../../state/timeline';
import type { Viewer } from '../viewer';
import { BalanceMarks } from './balance-marks';
import { ContactShadow } from './contact-shadow';
import { FeltCaption } from './felt-caption';
import { FingertipGlow, glowsOf } from './fingertip-glow';

/** What it needs of the view. */
export interface TouchStage {
  readonly viewer: Viewer;
  figureOf(character: string): Object3D | undefined;
  redraw(): void;
}

/** Belongs in the world. */
export class TouchView extends Group {
  showsBalance = false;
  showsFeelings = true;
  private readonly glow = new FingertipGlow();
  private readonly caption: FeltCaption;
  private readonly shadows = new Map<string, ContactShadow>();
  private readonly marks: BalanceMarks[] = [];
  private wasShowing = false;

  /** `line` is the page's caption. */
  constructor(
    private readonly stage: TouchStage,
    line: HTMLElement,
  ) {
    super();
    this.caption = new FeltCaption(line);
    this.add(this.glow, this.caption);
  }

  observe(event: WorldEvent, room: Room): void {
    this.caption.observe(event, room);
  }

  /** Call it after the view's own update, with the same snapshot. `head` is in the world. */
  update(snapshot: Snapshot, head: Pose, seconds: number): void {
    const { viewer } = this.stage;
    const characters = [...snapshot.characters.values()];
    this.updateShadows(snapshot);
    this.glow.update(glowsOf(snapshot), viewer.position);
    this.caption.update(this.showsFeelings, viewer.immersed ? head : undefined, seconds);

    const marked = this.showsBalance ? characters : [];
    while (this.marks.length < marked.length) this.add((this.marks[this.marks.length] = new BalanceMarks()));
    this.marks.forEach((marks, i) => (marks.visible = i < marked.length));
    marked.forEach((character, i) => this.marks[i].update(character));

    const showing = marked.length > 0 || characters.some(({ touches }) => touches.length > 0);
    if (showing || this.wasShowing) this.stage.redraw();
    this.wasShowing = showing;
  }

  private updateShadows({ characters }: Snapshot): void {
    for (const [name, shadow] of this.shadows) {
      if (shadow.figure === this.stage.figureOf(name)) continue;
      shadow.dispose();
      this.shadows.delete(name);
    }
    for (const [name, { touches }] of characters) {
      const figure = this.stage.figureOf(name);
      // Before the first touch, so that its shader is compiled with the avatar's.
      if (figure && !this.shadows.has(name)) this.shadows.set(name, new ContactShadow(figure));
      this.shadows.get(name)?.update(touches);
    }
  }
}
