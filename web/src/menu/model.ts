// What the menu knows and does, whichever way it is shown.
import { Vector3 } from 'three';
import type { ClientMessage, WorldEvent } from '../net/protocol';
import { IDENTITY, type Pose, positionOf, rotationOf } from '../pose';
import type { Room } from '../state/room';
import { choiceOf, commandsFor, joiningCommands, SETTINGS, type SettingId, type Value } from './settings';
import { Store } from './store';
import { type MenuState, menuStateOf, type PlayerCommand, type Profile } from './wire';

export interface Host {
  send(message: ClientMessage): void;
  /** Shows a message on the page, and passes it back to `note`. */
  toast(message: string): void;
  setVolume(volume: number): void;
  showCaptions(shown: boolean): void;
  showBalance(shown: boolean): void;
  showFeelings(shown: boolean): void;
  speakAnswers(spoken: boolean): void;
  scanAgain(): void;
}

export interface LogEntry {
  time: string;
  text: string;
  count: number;
}

export interface Outcome {
  title: string;
  text: string;
  good: boolean;
}

const LOG_LENGTH = 50;
/** Metres from the eyes. */
const BALL_AHEAD = 0.45;
const BALL_BELOW = 0.1;
const BALL_COLORS = ['#f0503c', '#ffc46b', '#6fd79b', '#5aa9f0', '#b98cf2'];
const BALL = { shape: { sphere: 0.05 }, mass: 0.2, material: 'rubber', restitution: 0.7, friction: 0.9, drag: 0.1 };

export class MenuModel {
  /** Newest first. */
  readonly log: LogEntry[] = [];
  /** Of the last calibration. Each is a new object. */
  outcome: Outcome | undefined;
  connected = false;
  immersed = false;
  frameRate = 0;
  spawn = IDENTITY;
  private readonly store: Store;
  private room: Room | undefined;
  private balls = 0;
  private cancelling = false;
  /** A calibration was under way in the last frame. Any other result is the room's own, and comes unasked. */
  private calibrating = false;

  constructor(private readonly host: Host) {
    this.store = new Store(
      () => localStorage,
      (message) => host.toast(message),
    );
  }

  get state(): MenuState {
    return menuStateOf(this.connected ? this.room?.self : undefined);
  }

  /** What was measured or typed, without the simulation's guesses. */
  get profile(): Profile {
    return this.store.profile;
  }

  load(): void {
    this.store.load();
    this.applyLocally();
  }

  join(room: Room, origin: Pose): void {
    this.room = room;
    this.spawn = origin;
    this.command(...joiningCommands(this.store.chosen));
    if (Object.keys(this.profile).length > 0) this.command({ do: 'set_profile', profile: this.profile });
  }

  /** Call it for each frame from the server, once the room has it. */
  observe(events: readonly WorldEvent[]): void {
    const { panel, calibration, profile = {}, measured = [] } = menuStateOf(this.room?.self);
    const abandoned = calibration !== undefined && (panel !== undefined || !this.immersed);
    if (abandoned && !this.cancelling) this.cancelCalibration();
    this.cancelling = abandoned;

    for (const { type, player, reason = '' } of events) {
      if (player !== this.room?.player) continue;
      if (type === 'calibration_failed') this.conclude({ title: 'Not calibrated', text: reason, good: false });
      if (type !== 'calibrated') continue;
      // A guess that was kept would come back as known, and never be measured.
      this.store.setProfile(Object.fromEntries(measured.map((key) => [key, profile[key]])));
      if (this.calibrating) this.conclude({ title: 'Calibrated', text: `${describeProfile(profile)}.`, good: true });
    }
    this.calibrating = calibration !== undefined;
  }

  valueOf(id: SettingId): Value {
    // The one setting that a frame reports, so that a scene's own rig shows.
    if (id === 'body' && this.store.chosen.body === undefined && this.state.joints) return 'on';
    return this.store.chosen[id] ?? SETTINGS[id].usual;
  }

  choose(id: SettingId, value: Value): void {
    const choice = choiceOf(id, value);
    if (!choice) return;
    this.store.choose(id, value);
    this.command(...commandsFor([choice]));
    this.applyLocally();
  }

  setProfile(profile: Profile): void {
    this.store.setProfile(profile);
    this.command({ do: 'set_profile', profile });
  }

  /** The panel closes first, since an open one cancels. */
  calibrate(seated: boolean): void {
    this.command({ do: 'close_panel' }, { do: 'calibrate', seated });
  }

  cancelCalibration(): void {
    this.command({ do: 'cancel_calibration' });
    this.note('Calibration was cancelled.');
  }

  closePanel(): void {
    this.command({ do: 'close_panel' });
  }

  backToSpawn(): void {
    const angle = yawOf(this.spawn) - yawOf(this.room?.self?.head ?? this.spawn);
    this.command({ do: 'teleport', to: positionOf(this.spawn).toArray() }, { do: 'turn', angle });
  }

  resetProps(): void {
    this.host.send({ type: 'reset' });
  }

  scanAgain(): void {
    this.closePanel();
    this.host.scanAgain();
  }

  spawnBall(): void {
    const head = this.room?.self?.head;
    if (!head) return;
    const yaw = yawOf(head);
    const offset = new Vector3(-Math.sin(yaw), 0, -Math.cos(yaw)).multiplyScalar(BALL_AHEAD).setY(-BALL_BELOW);
    // Random, because other players name balls too.
    const name = `ball_${Math.random().toString(36).slice(2, 10)}`;
    const color = BALL_COLORS[this.balls++ % BALL_COLORS.length];
    const body = { ...BALL, name, color, pose: positionOf(head).add(offset).toArray() };
    this.host.send({ type: 'command', command: { do: 'spawn', body } });
  }

  note(text: string): void {
    const count = this.log[0]?.text === text ? (this.log.shift()?.count ?? 0) + 1 : 1;
    this.log.unshift({ time: new Date().toTimeString().slice(0, 8), text, count });
    this.log.splice(LOG_LENGTH);
  }

  private conclude(outcome: Outcome): void {
    this.outcome = outcome;
    this.host.toast(`${outcome.title}. ${outcome.text}`);
  }

  private applyLocally(): void {
    this.host.setVolume(Number(this.valueOf('volume')));
    this.host.showCaptions(this.valueOf('captions') === 'on');
    this.host.showBalance(this.valueOf('balance') === 'on');
    this.host.showFeelings(this.valueOf('feelings') === 'on');
    this.host.speakAnswers(this.valueOf('answers') === 'on');
  }

  private command(...commands: PlayerCommand[]): void {
    const player = this.room?.player;
    if (player) for (const command of commands) this.host.send({ type: 'command', command: { ...command, player } });
  }
}

export function describeProfile({ eye_height: eyes, arm_length: arms, shoulder_width: shoulders }: Profile): string {
  const parts = Object.entries({ eyes, arms, shoulders }).flatMap(([name, metres]) =>
    metres ? `${name} ${Math.round(100 * metres)} cm` : [],
  );
  return parts.join(', ').replace(/^./, (first) => first.toUpperCase());
}

export function describeEntry({ text, count }: LogEntry): string {
  return count > 1 ? `${text} (×${count})` : text;
}

/** From the right-hand axis, which stays level when the gaze is straight down. */
function yawOf(pose: Pose): number {
  const right = new Vector3(1, 0, 0).applyQuaternion(rotationOf(pose));
  return Math.atan2(-right.z, right.x);
}
