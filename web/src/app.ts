// Joins the parts: input goes to the server on a timer, and what comes back is drawn on each animation frame.
import { Voice } from './audio/voice';
import { Boards } from './boards/boards';
import { Chat } from './chat/chat';
import { Controls } from './input/controls';
import { Desktop } from './input/desktop';
import { findHeadset, Headset } from './input/headset';
import { isContinuous } from './input/orders';
import { isAtPanel } from './menu/claim';
import { Menu } from './menu/menu';
import { Avatars } from './net/avatars';
import { Connection } from './net/connection';
import { Places } from './net/places';
import { type ClientMessage, type Input, type ServerMessage, SIDES, UNTRACKED, type WorldEvent } from './net/protocol';
import { Skins } from './net/skins';
import { Passthrough } from './passthrough/passthrough';
import { People } from './people/people';
import { compose, type Pose, positionOf } from './pose';
import { Footsteps } from './sound/footsteps';
import { type Note, notesOf } from './sound/notes';
import { Speaker } from './sound/speaker';
import { CUES } from './sound/timbres';
import { Predictor } from './state/prediction';
import { Room } from './state/room';
import type { Sight } from './state/setting';
import { vantageOf } from './state/vantage';
import { Study } from './study/study';
import { StudyView } from './study/study-view';
import { element, LINK_NOTICES, Panel } from './ui/panel';
import type { Targets } from './view/guides';
import { TouchView } from './view/touch/touch-view';
import type { View } from './view/view';
import { Switchboard } from './words/switchboard';
import { Words } from './words/words';

const INPUT_PERIOD_MS = 11;
/** Seconds. After a stall the mouse's hands go on from where they were, and don't leap. */
const LONGEST_STEP = 0.05;
/** Seconds after which a headset's last poses are sent again, so that slow drawing isn't lost tracking. */
const REPEAT_AFTER = 0.05;
const ALERT = { timbre: CUES.asking, gain: 0.16, pitch: 1, cutoff: 7000 };
const ALERT_FROM: Pose = [0, 0, -0.5, 0, 0, 0, 1];

export class App {
  private readonly desktop = new Desktop(new Skins((message) => this.panel.toast(message)));
  private readonly predictor = new Predictor();
  private readonly speaker = new Speaker();
  private readonly footsteps = new Footsteps();
  private readonly host = {
    send: (message: ClientMessage): void => this.connection.send(message),
    toast: (message: string): void => this.panel.toast(message),
  };
  readonly avatars = new Avatars({ ...this.host, switchBodyOn: () => this.menu.switchBodyOn() });
  readonly places = new Places(this.host);
  private readonly study = new Study(this.host);
  private readonly passthrough = new Passthrough(this.host, now);
  private readonly studyView: StudyView;
  private readonly touchView: TouchView;
  private readonly controls: Controls;
  private readonly headset: Headset;
  private readonly panel: Panel;
  private readonly menu: Menu;
  private readonly words: Words;
  private readonly connection: Connection;
  private readonly voice: Voice;
  private readonly chat: Chat;
  private readonly boards: Boards;
  private readonly people: People;
  private room: Room | undefined;
  private lastStep = now();
  private lastSend = now();
  private lastDraw = now();

  constructor(private readonly view: View) {
    this.controls = new Controls(view.renderer.domElement, this.desktop);
    this.headset = new Headset(view.renderer.xr);
    this.connection = new Connection(socketUrl(), (message) => this.receive(message));
    this.panel = new Panel({
      toggleHeadset: (mode) => this.headset.toggle(mode),
      reset: () => this.connection.send({ type: 'reset' }),
      onToast: (message) => {
        this.menu.note(message);
        this.words.echo(message);
      },
    });
    this.touchView = new TouchView(view, element('felt'));
    this.voice = new Voice(this.connection, this.speaker);
    const chatHost = { ...this.host, openStage: () => this.places.open('stage'), alert: () => this.alert() };
    this.chat = new Chat(chatHost, this.voice, now);
    this.people = new People(this.connection, this.voice, view, this.host.toast, now);
    const menuHost = {
      ...this.host,
      play: (note: Note): void => this.speaker.play(note),
      setVolume: (volume: number): void => this.speaker.setVolume(volume),
      scanAgain: (): void => this.passthrough.scanAgain(),
      showCaptions: (shown: boolean): void => view.showCaptions(shown),
      showBalance: (shown: boolean): void => void (this.touchView.showsBalance = shown),
      showFeelings: (shown: boolean): void => void (this.touchView.showsFeelings = shown),
      speakAnswers: (spoken: boolean): void => void (this.voice.spokenAnswers = spoken),
    };
    this.boards = new Boards(this.host, view, this.speaker, now);
    const { study, avatars, places, chat, people, boards } = this;
    this.menu = new Menu(menuHost, study, avatars, places, chat.headset, people.tab, boards.menu);
    this.studyView = new StudyView(this.study, view, view.renderer.domElement, this.host.toast);
    const wordsHost = {
      ...menuHost,
      note: (text: string): void => this.menu.note(text),
      leaveHeadset: (): void => void (this.headset.mode && this.headset.toggle(this.headset.mode)),
      redraw: (): void => view.redraw(),
    };
    this.words = new Words(wordsHost, new Switchboard(this.study, this.menu), now);
    view.carry(this.words.object);
    view.add(this.studyView);
    view.add(this.touchView);
    view.carry(this.menu.object);
    view.carry(this.chat.headset.object);
    view.wardrobe.onFailure = (message) => this.panel.toast(message);
  }

  start(): void {
    this.menu.start();
    const showHeadset = async (): Promise<void> =>
      this.panel.showHeadset(await findHeadset('vr'), await findHeadset('passthrough'));
    navigator.xr?.addEventListener('devicechange', showHeadset);
    void showHeadset();
    setInterval(() => this.onTimer(), INPUT_PERIOD_MS);
    this.view.renderer.setAnimationLoop((_, frame?: XRFrame) => this.onAnimationFrame(frame));
  }

  private get paused(): boolean {
    // On the chat page the hands rest anyway, and someone who talks may well be in another window.
    return !this.headset.active && ((this.controls.paused && !this.chat.fillsPage) || document.hidden);
  }

  private get input(): Input {
    if (this.headset.active) return this.headset.input;
    return this.paused ? UNTRACKED : this.desktop.input;
  }

  private get head(): Pose {
    return this.input.head ?? this.desktop.head;
  }

  private get sight(): Sight {
    if (this.headset.mode === 'passthrough') return this.passthrough.sight;
    if (this.headset.active) return 'eyes';
    return this.chat.fillsPage ? 'chat' : this.desktop.portrait ? 'portrait' : 'eyes';
  }

  private get targets(): Targets {
    if (!this.headset.active) return this.paused ? {} : this.desktop.targets;
    const { input, room } = this;
    const [left, right] = SIDES.map((side) =>
      input[side] && !isAtPanel(room?.self, input, side) ? room?.self?.[side]?.interactor?.aimed_at : null,
    );
    return { left, right };
  }

  private onTimer(): void {
    this.stepDesktop();
    if (!this.headset.active || now() - this.lastSend > REPEAT_AFTER) this.sendInput();

    const { paused, room, headset, connection } = this;
    const driving = room && !paused && !headset.active && connection.link === 'connected';
    const activity = driving ? this.desktop.activity(room) : undefined;
    const { hosting } = this.people.roster;
    this.menu.showStatus(connection.link, headset.active, hosting);
    this.chat.showStatus(connection.link === 'connected', headset.active);
    this.people.showStatus();
    const { render } = this.view.renderer.info;
    this.words.showStatus(connection.link === 'connected', headset.active, this.menu.meter, render);
    this.panel.show({ link: connection.link, paused, hosting, mode: headset.mode, activity });
  }

  private onAnimationFrame(frame: XRFrame | undefined): void {
    const time = now();
    const seconds = time - this.lastDraw;
    this.lastDraw = time;
    if (frame) {
      this.headset.read(frame, Math.min(seconds, LONGEST_STEP));
      this.sendInput();
      const space = this.headset.mode === 'passthrough' && this.view.renderer.xr.getReferenceSpace();
      if (space) this.passthrough.read(frame, space, this.connection.link === 'connected' ? this.room : undefined);
    }
    this.stepDesktop();
    this.view.sight = this.sight;
    this.view.sitter = this.chat.talk.character ?? '';

    const { room, input, head } = this;
    const snapshot = room?.timeline.sample(time);
    if (room && snapshot) {
      const moment = { snapshot, input, player: room.player, newest: room.self, silence: room.timeline.silence(time) };
      const [drawn, eyes] = [this.predictor.apply(moment, seconds), compose(vantageOf(room.self, head), head)];
      this.view.update(room, drawn, head, this.targets, seconds);
      this.boards.update(room, drawn);
      this.touchView.update(drawn, eyes, seconds);
      this.studyView.update(room, snapshot, input, this.view.viewer, seconds);
      this.speaker.listenFrom(this.sight === 'chat' ? this.view.viewer.head : eyes);
      this.voice.update(drawn.characters, drawn.players);
    }
    this.chat.headset.update(input.head, room?.self, this.words.answering, seconds);
    this.menu.update(input, seconds);
    this.words.update(input.head, seconds);
    this.people.update(this.headset.active ? input.head : null, seconds);
    const notice = this.people.farewell || LINK_NOTICES[this.connection.link] || this.passthrough.notice;
    this.view.announce(this.headset.active ? notice : '');
    this.view.draw(head);
  }

  /** Also called before drawing, or the timer would beat against the display and motion would judder. */
  private stepDesktop(): void {
    const time = now();
    const seconds = Math.min(time - this.lastStep, LONGEST_STEP);
    this.lastStep = time;
    if (this.chat.fillsPage && !this.desktop.chatting) this.desktop.dropAll();
    this.desktop.chatting = this.chat.fillsPage;
    this.desktop.studying = this.study.shell;
    this.desktop.overShell = this.studyView.underCursor;
    if (this.room && !this.paused && !this.headset.active) this.desktop.step(this.room, this.controls.axes, seconds);
  }

  private sendInput(): void {
    const seconds = now() - this.lastSend;
    this.lastSend = now();
    this.connection.sendInput(this.studyView.steer(this.input, this.room?.self), this.lastSend);
    const player = this.room?.player;
    for (const command of [this.desktop, this.headset].flatMap((source) => source.takeCommands(seconds))) {
      if (player) this.connection.send({ type: 'command', command: { ...command, player } });
    }
  }

  private receive(message: ServerMessage): void {
    if (message.type === 'welcome') {
      this.room = new Room(message);
      this.desktop.dropAll();
      this.view.wardrobe.retry();
      this.study.join(this.room);
      this.words.join(this.room);
      this.menu.join(this.room, message.origin);
    } else if (message.type === 'entities') {
      this.room?.change(message.removed, message.added);
    } else if (message.type === 'place' && this.room) {
      const before = this.room.place;
      this.room.place = message.place;
      this.room.hasFloor = message.floor;
      this.menu.setSpawn(message.spawn);
      this.passthrough.observe(before, this.room);
    } else if (message.type === 'environment') {
      if (this.room) this.room.environment = message.environment;
    } else if (message.type === 'frame') {
      this.room?.timeline.add(message.frame, now());
      if (this.room && this.headset.active) this.headset.observe(this.room);
      for (const note of this.footsteps.hear(this.room?.timeline.newest?.characters)) this.speaker.play(note);
      this.study.observe(message.frame.events ?? []);
      if (this.room) this.menu.observe(this.room, message.frame.events ?? []);
      this.words.observe(message.frame.events ?? []);
      for (const event of message.frame.events ?? []) this.onEvent(event);
    } else if (message.type === 'error' && !message.key) {
      this.panel.toast(`The server says: ${message.message}`);
    } else if (message.type === 'load' && message.overloaded) {
      this.panel.toast('This room is overloaded, so it runs slowly.');
    }
    this.people.receive(message);
    this.avatars.receive(message);
    this.places.receive(message);
    this.voice.receive(message);
    this.chat.receive(message);
    this.boards.receive(message);
  }

  private alert(): void {
    const head = this.room?.self?.head;
    if (head) this.speaker.play({ ...ALERT, point: positionOf(compose(head, ALERT_FROM)).toArray() });
    for (const side of SIDES) this.headset.pulse(side, 0.6, 0.2);
  }

  private onEvent(event: WorldEvent): void {
    const { type, player, hand, strength = 0, seconds = 0, reason, command } = event;
    if (this.room) for (const note of notesOf(event, this.room)) this.speaker.play(note);
    if (this.room) this.touchView.observe(event, this.room);
    if (type === 'haptic' && player === this.room?.player && hand) this.headset.pulse(hand, strength, seconds);
    const own = player === undefined || player === this.room?.player;
    const quiet = isContinuous(command) || command === 'say';
    if (type === 'refused' && own && !quiet) this.panel.toast(`Refused: ${reason}`);
  }
}

function now(): number {
  return performance.now() / 1000;
}

function socketUrl(): string {
  return new URL('ws', location.href).href.replace(/^http/, 'ws');
}
