// What floats before the gaze in the headset: the reply below it, and above it what must not be missed.
import { Group } from 'three';
import { Board, type Brush, COLORS, fillRound, setType } from '../../menu/board';
import { blend, compose, ease, place, type Pose } from '../../pose';
import { DIRECT } from '../../view/layers';
import type { Captioned } from '../caption';
import { rowsOf } from './wrapping';

export interface Banner {
  text: string;
  tone: 'live' | 'accent' | 'dark';
}

/** In millimetres, before they are enlarged. */
const CAPTION_WIDTH = 330;
const BANNER = { x: 0, y: 0, width: 190, height: 20 };
const MARGIN = 12;
const PITCH = 15;
const COLUMNS = 54;
/** Of a long reply, the last. */
const MOST_ROWS = 7;
const ENLARGEMENT = 2.4;
const FOLLOW_SECONDS = 0.6;
/** Metres: ahead, down to the caption's top, and up to the first banner. */
const DISTANCE = 1.1;
const DROP = 0.24;
const RISE = 0.38;

const heightOf = (rows: number): number => (rows + 1) * PITCH + MARGIN;

/** Belongs in the tracking space. It takes one draw call for each sign that shows. */
export class Signs extends Group {
  /** By their number of rows. */
  private readonly captions: Board[] = [];
  private readonly banners: Board[] = [];
  private pose: Pose | undefined;
  private wrapped = { text: '', rows: [] as string[] };

  /** Without a head they are put away. */
  update(head: Pose | null, caption: Captioned | undefined, banners: readonly Banner[], seconds: number): void {
    this.visible = head !== null && (caption !== undefined || banners.length > 0);
    if (!head || !this.visible) return void (this.pose = undefined);
    this.pose = blend(this.pose ?? head, head, ease(seconds, FOLLOW_SECONDS));
    place(this, compose(this.pose, [0, 0, -DISTANCE, 0, 0, 0, 1]));

    for (const board of this.children) board.visible = false;
    if (caption) this.showCaption(caption);
    banners.forEach((banner, i) => {
      const y = RISE - (1.2 * i * ENLARGEMENT * BANNER.height) / 1000;
      const board = (this.banners[i] ??= this.addBoard(BANNER.width, BANNER.height, y));
      board.visible = true;
      board.show(banner, paintBanner);
    });
  }

  private showCaption({ title, text, trouble }: Captioned): void {
    if (text !== this.wrapped.text) this.wrapped = { text, rows: rowsOf(text, COLUMNS) };
    const rows = trouble ? this.wrapped.rows.slice(0, MOST_ROWS) : this.wrapped.rows.slice(-MOST_ROWS);
    const height = heightOf(rows.length);
    const y = -DROP - (ENLARGEMENT * height) / 2000;
    const board = (this.captions[rows.length] ??= this.addBoard(CAPTION_WIDTH, height, y));
    board.visible = true;
    board.show({ title, rows }, paintCaption);
  }

  private addBoard(width: number, height: number, y: number): Board {
    const board = new Board(width, height);
    board.scale.setScalar(ENLARGEMENT);
    board.position.y = y;
    board.material.depthTest = false;
    board.renderOrder = 4;
    board.layers.set(DIRECT);
    this.add(board);
    return board;
  }
}

function paintCaption(brush: Brush, { title, rows }: { title: string; rows: string[] }): void {
  const [top, width] = [(MARGIN + PITCH) / 2, CAPTION_WIDTH - 2 * MARGIN];
  setType(brush, 9.5, 700, COLORS.accent, 'left');
  brush.fillText(title, MARGIN, top, width);
  setType(brush, 11, 400, COLORS.ink, 'left');
  rows.forEach((row, i) => brush.fillText(row, MARGIN, top + (i + 1) * PITCH - 1, width));
}

function paintBanner(brush: Brush, { text, tone }: Banner): void {
  fillRound(brush, BANNER, 9, COLORS[tone]);
  setType(brush, 10, 700, tone === 'accent' ? COLORS.dark : COLORS.ink, 'center');
  brush.fillText(text, BANNER.width / 2, BANNER.height / 2 + 0.5, BANNER.width - MARGIN);
}
