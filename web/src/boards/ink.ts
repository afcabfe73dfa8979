// What is drawn on one whiteboard, as the server has told it.
import type { StrokeNews } from './messages';

/** Metres in each of a message's units. */
const UNIT = 0.0005;
export const STROKE_POINTS = 32;

/** In metres, to the right and up from the middle of the face. */
export type Point = readonly [x: number, y: number];

export interface Stroke {
  color: string;
  width: number;
  points: Point[];
  erased: number;
}

export class Sheet {
  readonly strokes = new Map<number, Stroke>();
  /** The ids of those that have been changed or removed, until a view takes them. */
  readonly changed = new Set<number>();

  apply(news: readonly StrokeNews[]): void {
    for (const { id, color = '#000000', width = 1, points, erased = 0 } of news) {
      const stroke = this.strokes.get(id) ?? { color, width: width * UNIT, points: [], erased };
      for (let i = 0, x = 0, y = 0; i + 1 < points.length; i += 2) {
        stroke.points.push([(x += points[i]) * UNIT, (y += points[i + 1]) * UNIT]);
      }
      stroke.erased = erased;
      if (segmentsOf(stroke).length > 0) this.strokes.set(id, stroke);
      else this.strokes.delete(id);
      this.changed.add(id);
    }
  }
}

/** From each point that is left to the next; or to itself, if that one is gone. */
export function segmentsOf({ points, erased }: Stroke): (readonly [Point, Point])[] {
  const isLeft = (i: number): boolean => i < points.length && ((erased >>> i) & 1) === 0;
  return points.flatMap((point, i) => (isLeft(i) ? [[point, isLeft(i + 1) ? points[i + 1] : point] as const] : []));
}
