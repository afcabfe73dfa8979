// Joins the menu's parts: one model, shown on the headset's panel and on the page.
import { Group } from 'three';
import type { BoardsMenu } from '../boards/menu';
import type { Avatars } from '../net/avatars';
import type { Link } from '../net/connection';
import type { Places } from '../net/places';
import type { Input, WorldEvent } from '../net/protocol';
import { compose, type Pose, positionOf } from '../pose';
import type { Note } from '../sound/notes';
import { CUES } from '../sound/timbres';
import type { Room } from '../state/room';
import type { Study } from '../study/study';
import { LINK_NOTICES } from '../ui/panel';
import { SettingsPage } from '../ui/settings-page';
import { FrameMeter } from '../words/meter';
import { Coach } from './coach';
import { keyAt, type Leaf, type Picture } from './leaf';
import { type Host, MenuModel } from './model';
import { PanelView } from './panel-view';
import { forVisitor, type Tab } from './rows';
import type { SettingId } from './settings';
import { Sheet } from './sheet';
import { tabsOf } from './tabs';
import { type Cursor, cursorsOf } from './wire';

const CLICK = { timbre: CUES.on, gain: 0.14, pitch: 1.2, cutoff: 7000 };

/** Frames for which the panels' layout is kept while the cursor stays on one key. It is much of a frame's garbage. */
const LAYOUT_FRAMES = 4;

/** Something else that shows on the headset's panels. */
export interface Guest {
  readonly side: Leaf;
  /** While there is one, it takes the menu's place. */
  readonly front: Leaf | undefined;
}

export class Menu {
  /** Belongs in the tracking space. */
  readonly object = new Group();
  readonly meter = new FrameMeter();
  private readonly model: MenuModel;
  private readonly sheet: Sheet;
  private readonly page: SettingsPage;
  private readonly panel = new PanelView();
  private readonly coach = new Coach();
  private link: Link = 'connecting';
  private hosting = true;
  /** The panel's summed scroll in the last frame, while it is open. */
  private scrolled: number | undefined;
  private pressed: Leaf | undefined;
  private laidOut: { front: Leaf; pictures: Picture[]; under: string; frames: number } | undefined;

  constructor(
    private readonly host: Host & { play(note: Note): void },
    study: Study,
    avatars: Avatars,
    places: Places,
    private readonly guest: Guest,
    /** The page has a drawer of its own for it. */
    people: Tab,
    boards: BoardsMenu,
  ) {
    this.model = new MenuModel(host);
    const tabs = tabsOf(this.model, study, avatars, places, boards).map(({ label, page }) => ({
      label,
      page: () => (this.hosting ? page() : forVisitor(page())),
    }));
    this.sheet = new Sheet(this.model, [...tabs, people]);
    this.page = new SettingsPage(this.model, tabs);
    this.object.add(this.panel, this.coach);
  }

  start(): void {
    this.model.load();
  }

  /** `origin` is the welcome's. */
  join(room: Room, origin: Pose): void {
    this.scrolled = undefined;
    this.pressed?.release();
    this.model.join(room, origin);
  }

  setSpawn(spawn: Pose): void {
    this.model.spawn = spawn;
  }

  switchBodyOn(): void {
    this.model.choose('body', 'on');
  }

  isOn(id: SettingId): boolean {
    return this.model.valueOf(id) === 'on';
  }

  turn(id: SettingId, on: boolean): void {
    this.model.choose(id, on ? 'on' : 'off');
  }

  /** Adds a line to the log. */
  note(text: string): void {
    this.model.note(text);
  }

  /** Call it for each frame from the server, once the room has it. */
  observe(room: Room, events: readonly (WorldEvent & { cursor?: Cursor })[]): void {
    const { panel } = this.model.state;
    this.model.observe(events);
    if (panel) this.under(panel.cursor)[0].scroll(1000 * (panel.scroll - (this.scrolled ?? panel.scroll)));
    if (!panel || panel.scroll !== this.scrolled || events.length > 0) this.laidOut = undefined;
    this.scrolled = panel?.scroll;
    for (const { type, player, cursor } of events) {
      if (player !== room.player || !cursor) continue;
      const [leaf, at] = this.under(cursor);
      this.pressed?.release(type === 'clicked' && leaf === this.pressed ? at : undefined);
      this.pressed = type === 'pressed' && leaf.press(at) ? leaf : undefined;
      if (this.pressed && panel) {
        this.host.play({ ...CLICK, point: positionOf(compose(room.origin, panel.pose)).toArray() });
      }
    }
  }

  /** Call it on a timer: a page's animation frames may stop while a headset is in use. */
  showStatus(link: Link, immersed: boolean, hosting: boolean): void {
    this.hosting = hosting;
    if (link !== this.link) this.note(LINK_NOTICES[link] || 'Connected to the server.');
    if (this.model.immersed && !immersed) this.model.closePanel();
    this.link = link;
    this.model.connected = link === 'connected';
    this.model.immersed = immersed;
    this.page.refresh();
  }

  /** Call it before each picture is drawn. */
  update(input: Input, seconds: number): void {
    this.meter.count(seconds);
    this.model.frameRate = Math.round(this.meter.reading.frame_rate);
    const { immersed, outcome, state } = this.model;
    const panel = immersed ? state.panel : undefined;
    this.panel.visible = panel !== undefined;
    if (panel) {
      this.panel.update(panel, this.pictures(panel.cursor), input);
      this.panel.showThrough(this.guest.front !== undefined);
    }
    this.coach.update(immersed && !panel ? input.head : null, state.calibration, outcome, seconds);
  }

  private pictures(cursor: Cursor | undefined): Picture[] {
    const [{ front, laidOut: last }, cursors] = [this, cursorsOf(cursor)];
    const under = (pictures: Picture[]): string => pictures.map(({ keys }, i) => keyAt(keys, cursors[i])?.id).join();
    if (last?.front === front && ++last.frames < LAYOUT_FRAMES && under(last.pictures) === last.under) {
      return last.pictures;
    }
    const pictures = [front.picture(cursors[0]), this.guest.side.picture(cursors[1])];
    this.laidOut = { front, pictures, under: under(pictures), frames: 0 };
    return pictures;
  }

  private get front(): Leaf {
    return this.guest.front ?? this.sheet;
  }

  /** The leaf that a cursor is on, and its place there. */
  private under(cursor: Cursor | undefined): [Leaf, Cursor | undefined] {
    const [front, side] = cursorsOf(cursor);
    return side ? [this.guest.side, side] : [this.front, front];
  }
}
