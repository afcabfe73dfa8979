// The ink on each of the room's whiteboards: drawn on it, or saved as a picture.
import { Group } from 'three';
import { type Body, partsOf } from '../net/protocol';
import { place } from '../pose';
import type { Room } from '../state/room';
import type { Snapshot } from '../state/timeline';
import { make } from '../ui/dom';
import { faceOf, tagged } from './faces';
import { segmentsOf, Sheet } from './ink';
import { InkView } from './ink-view';
import type { InkNews } from './messages';

/** Along a picture's longer side. */
const PICTURE_PIXELS = 3000;

export class Whiteboards extends Group {
  /** By their bodies' names. A sheet outlasts its body, which a reset replaces. */
  private readonly sheets = new Map<string, Sheet>();
  private readonly views = new Map<Body, InkView>();

  forget(): void {
    this.sheets.clear();
  }

  receive({ whole, boards }: InkNews): void {
    if (whole) this.forget();
    for (const [name, news] of Object.entries(boards)) {
      const sheet = this.sheets.get(name) ?? new Sheet();
      sheet.apply(news);
      this.sheets.set(name, sheet);
    }
  }

  isBlank({ name }: Body): boolean {
    return !this.sheets.get(name)?.strokes.size;
  }

  /** Whether the picture has changed. */
  update(room: Room, snapshot: Snapshot): boolean {
    const boards = this.sheets.size > 0 ? tagged(room, 'whiteboard') : [];
    let changed = false;
    for (const [body, view] of this.views) {
      if (boards.includes(body) && view.sheet === this.sheets.get(body.name)) continue;
      view.dispose();
      changed = this.views.delete(body);
    }
    for (const body of boards) {
      const sheet = this.sheets.get(body.name);
      if (!sheet || (sheet.strokes.size === 0 && !this.views.has(body))) continue;
      const view = this.views.get(body) ?? new InkView(sheet, faceColorOf(body));
      if (!view.parent) this.add(view);
      this.views.set(body, view);
      place(view, faceOf(body, snapshot).pose);
      changed = view.refresh() || changed;
    }
    return changed;
  }

  savePicture(body: Body): void {
    const { width, height } = faceOf(body, undefined);
    const scale = PICTURE_PIXELS / Math.max(width, height);
    const canvas = make('canvas', { width: Math.round(width * scale), height: Math.round(height * scale) });
    const context = canvas.getContext('2d');
    if (!context) return;
    context.fillStyle = faceColorOf(body);
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.setTransform(scale, 0, 0, -scale, canvas.width / 2, canvas.height / 2);
    context.lineCap = 'round';
    for (const stroke of this.sheets.get(body.name)?.strokes.values() ?? []) {
      context.strokeStyle = stroke.color;
      context.lineWidth = stroke.width;
      context.beginPath();
      for (const [from, [x, y]] of segmentsOf(stroke)) {
        context.moveTo(...from);
        // A canvas leaves out a line of no length, which here is a dot.
        context.lineTo(x + 0.01 / scale, y);
      }
      context.stroke();
    }
    make('a', { href: canvas.toDataURL('image/png'), download: `${body.name}.png` }).click();
  }
}

function faceColorOf(body: Body): string {
  return partsOf(body)[0].color ?? body.color ?? '#ffffff';
}
