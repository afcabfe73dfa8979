// The messages about whiteboards and the screen, as docs/boards.md describes them.

/** One whose `id` is known adds its points to that one's. */
export interface StrokeNews {
  id: number;
  color?: string;
  width?: number;
  /** The first x and y, and then the steps to each of the others. */
  points: readonly number[];
  /** A bit for each of the stroke's points. */
  erased?: number;
}

export interface Video {
  id: string;
  name: string;
  size: number;
}

/** At `time` on the server's clock, the video was at `position`. Both are in seconds. */
export interface Cue {
  playing: boolean;
  position: number;
  time: number;
}

export interface InkNews {
  type: 'ink';
  whole?: boolean;
  boards: Readonly<Record<string, readonly StrokeNews[]>>;
}

/** What the boards need of an entry in `people`. */
export interface Standing {
  player: string;
  host: boolean;
  moderates: boolean;
}

export type BoardMessage =
  | InkNews
  | (Cue & { type: 'screen'; video: Video | null })
  | { type: 'clock'; sent: number; time: number }
  | { type: 'people'; player: string; people: readonly Standing[] };

export type BoardRequest =
  | { type: 'board'; do: 'clear' | 'place' | 'remove'; board?: string }
  | { type: 'screen'; do: 'play' | 'pause' | 'seek' | 'stop'; position?: number }
  | { type: 'clock'; sent: number };
