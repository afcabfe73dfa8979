// Joins the parts of the whiteboards and the screen.
import { Quaternion, Vector3 } from 'three';
import type { ServerMessage } from '../net/protocol';
import type { Scan } from '../net/surroundings';
import { positionOf, toPose } from '../pose';
import type { Speaker } from '../sound/speaker';
import type { Room } from '../state/room';
import type { Snapshot } from '../state/timeline';
import { make } from '../ui/dom';
import type { View } from '../view/view';
import { type Face, faceOf, scannedScreen, tagged } from './faces';
import { type Host, isVideo, Library } from './library';
import { BoardsMenu } from './menu';
import type { BoardMessage, Standing } from './messages';
import { Remote } from './remote';
import { ScreenView } from './screen-view';
import { Screening } from './screening';
import { Whiteboards } from './whiteboards';

/** In metres: what floats before a headset where there is no screen. */
const PANE = { width: 0.96, height: 0.54 };
const PANE_DISTANCE = 1.1;
/** Radians to the left, so that it doesn't hide whom one is talking with. */
const PANE_BEARING = 0.6;
const UP = new Vector3(0, 1, 0);

export class Boards {
  readonly menu: BoardsMenu;
  private readonly ink = new Whiteboards();
  private readonly screen = new ScreenView();
  private readonly screening: Screening;
  private readonly library: Library;
  private readonly remote: Remote;
  private readonly chooser = make('input', { id: 'video-file', type: 'file', accept: 'video/*', hidden: true });
  private room: Room | undefined;
  private standing: Standing | undefined;
  private scanned: { scan: Scan; face: Face | undefined } | undefined;
  private pane: Face | undefined;

  constructor(
    host: Host,
    private readonly view: View,
    speaker: Speaker,
    now: () => number,
  ) {
    const refresh = (): void => this.remote.refresh(!this.findScreen() || view.sight === 'chat', this.library.progress);
    this.screening = new Screening((request) => host.send(request), speaker, now, refresh);
    this.library = new Library(host, refresh);
    this.remote = new Remote(this.screening);
    this.menu = new BoardsMenu({
      host,
      screening: this.screening,
      library: this.library,
      ink: this.ink,
      boards: () => (this.room ? tagged(this.room, 'whiteboard') : []),
      standing: () => this.standing,
      chooser: () => (view.viewer.immersed ? undefined : this.chooser),
    });
    view.furnish(this.ink);
    view.furnish(this.screen);
    this.acceptFiles();
  }

  receive(message: ServerMessage | BoardMessage): void {
    if (message.type === 'welcome') {
      this.ink.forget();
      this.screening.rejoin();
    } else if (message.type === 'place') {
      this.pane = undefined;
    } else if (message.type === 'people') {
      this.standing = message.people.find(({ player }) => player === message.player);
    } else if (message.type === 'ink') {
      this.ink.receive(message);
    } else if (message.type === 'screen') {
      this.screening.follow(message.video, message);
    } else if (message.type === 'clock') {
      this.screening.hearTime(message.sent, message.time);
    }
  }

  /** Call it after the view's update. */
  update(room: Room, snapshot: Snapshot): void {
    this.room = room;
    const { projection, notice } = this.screening;
    const { viewer, sight } = this.view;
    if (!projection || !viewer.immersed) this.pane = undefined;
    const face = projection && (this.findScreen(snapshot) ?? this.findPane());
    projection?.soundFrom(face && sight !== 'chat' ? positionOf(face.pose) : viewer.ahead().add(viewer.position));
    const changes = [this.ink.update(room, snapshot), this.screen.show(projection?.element, face, notice)];
    if (changes.includes(true)) this.view.redraw();
  }

  private findScreen(snapshot?: Snapshot): Face | undefined {
    const body = this.room && tagged(this.room, 'screen').at(0);
    if (body) return faceOf(body, snapshot);
    const scan = this.room?.place.scan;
    if (scan && scan !== this.scanned?.scan) this.scanned = { scan, face: scannedScreen(scan) };
    return scan ? this.scanned?.face : undefined;
  }

  private findPane(): Face | undefined {
    const { viewer } = this.view;
    if (this.pane || !viewer.immersed) return this.pane;
    const ahead = viewer.ahead().applyAxisAngle(UP, PANE_BEARING);
    const turn = new Quaternion().setFromAxisAngle(UP, Math.atan2(-ahead.x, -ahead.z));
    return (this.pane = { ...PANE, pose: toPose(ahead.multiplyScalar(PANE_DISTANCE).add(viewer.position), turn) });
  }

  /** A drop is looked at before the page's other listener, which would take a video for a bad model. */
  private acceptFiles(): void {
    document.body.append(this.chooser);
    this.chooser.onchange = () => {
      this.library.add(Array.from(this.chooser.files ?? []));
      this.chooser.value = '';
    };
    const onDrop = (event: DragEvent): void => {
      const files = Array.from(event.dataTransfer?.files ?? []);
      this.library.add(files.filter(isVideo));
      if (files.length === 0 || !files.every(isVideo)) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    addEventListener('drop', onDrop, true);
  }
}
