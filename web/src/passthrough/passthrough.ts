// Keeps the server's room the one that the headset sees, in the headset's coordinates.
import { inRoom, refusalOf } from '../net/ask';
import type { ClientMessage } from '../net/protocol';
import type { Place } from '../net/surroundings';
import type { Room } from '../state/room';
import type { Sight } from '../state/setting';
import { detect, type Detected, lacks, landmarksOf, writeScan } from './capture';
import { Survey } from './survey';

export interface Host {
  send(message: ClientMessage): void;
  toast(message: string): void;
}

/** Seconds: between looks at the room, and before a headset that shows none is taken to have none. */
const PERIOD = 0.25;
const NO_SCAN = 3;
/** Seconds from the server's answer to drawing: the least, for its frames to be the new ones, and the most. */
const SOONEST = 0.15;
const LATEST = 1;
/** Seconds before a capture that didn't arrive is sent again. */
const RETRY = 3;
/** Seconds for which a passing message shows. */
const READING = 6;

const NOTICES = {
  looking: 'Looking for your room…',
  none: 'The headset has no scan of this room. Scan it in the headset’s settings, and enter passthrough again.',
  refused: 'The browser isn’t sharing your room. Allow it to use spatial data, and enter passthrough again.',
  elsewhere: 'Another place is open. To come back to your room, choose Scan again in the menu.',
};

/** One session's dealings with one connection, in one set of coordinates. */
interface Attempt {
  room: Room | undefined;
  survey: Survey;
  began: number;
  sending?: boolean;
  /** When the server took the first capture, and the place that it had before. */
  taken?: { time: number; over: Place };
  aligned?: boolean;
  failure?: string;
  retryAt?: number;
}

export class Passthrough {
  private session: XRSession | undefined;
  private attempt: Attempt | undefined;
  private askedToScan = false;
  private lastLook = -Infinity;
  private empty = true;
  private said = { text: '', until: -Infinity };
  /** So that captures reach the server in order, and none after the word that passthrough has ended. */
  private queue = Promise.resolve();

  /** `clock` is in seconds. */
  constructor(
    private readonly host: Host,
    private readonly clock: () => number,
  ) {}

  /** For a passthrough session. From a character's eyes, or in another place, the real room would be in the way. */
  get sight(): Sight {
    if (!this.attempt?.aligned) return 'unplaced';
    return this.elsewhere || this.attempt.room?.self?.embodied ? 'eyes' : 'passthrough';
  }

  /** What to show before the eyes. */
  get notice(): string {
    if (!this.session) return '';
    if (this.clock() < this.said.until) return this.said.text;
    if (this.attempt?.aligned) return '';
    if (this.refused) return NOTICES.refused;
    return this.attempt?.failure ?? (this.lacksScan ? NOTICES.none : NOTICES.looking);
  }

  /** Call it in each of a passthrough session's frames. `room` is undefined while there is no connection. */
  read(frame: XRFrame, space: XRReferenceSpace, room: Room | undefined): void {
    if (frame.session !== this.session) this.begin(frame.session, space);
    const time = this.clock();
    if (this.attempt?.room !== room || time > (this.attempt?.retryAt ?? Infinity)) this.attempt = undefined;
    const attempt = (this.attempt ??= { room, survey: new Survey(), began: time });
    if (!room || this.refused) return;
    if (attempt.taken && !attempt.aligned) {
      attempt.aligned = time - attempt.taken.time > (room.place === attempt.taken.over ? LATEST : SOONEST);
    }
    // Once someone has opened another place, a change in this room mustn't undo that.
    if (time - this.lastLook < PERIOD || attempt.sending || this.elsewhere) return;
    this.lastLook = time;

    const detected = detect(frame, space);
    const landmarks = detected?.planes.length ? landmarksOf(detected) : [];
    this.empty = detected?.planes.length === 0;
    if (attempt.survey.hasDrifted(landmarks)) this.attempt = undefined;
    else if (attempt.survey.isDue(landmarks, time) && detected) this.send(detected, attempt, room);
    else if (this.lacksScan && !this.askedToScan) this.askToScan().catch(() => undefined);
  }

  /** Call it when the server's place changes. */
  observe(before: Place, { player }: Room): void {
    if (before.live === player && this.elsewhere) this.say(NOTICES.elsewhere);
  }

  /** Has the headset scan the room, and sends the result. From another place, it only comes back to the room. */
  scanAgain(): void {
    if (!this.session) this.host.toast('Scanning needs a headset in passthrough. Choose Enter passthrough there.');
    else if (this.refused) this.say(NOTICES.refused);
    else if (this.elsewhere) this.attempt = undefined;
    else if (this.askedToScan) this.say('To scan once more, leave passthrough and enter it again.');
    else this.askToScan().catch((error: Error) => this.say(`The headset didn’t scan: ${error.message}`));
  }

  private get refused(): boolean {
    return lacks(this.session, 'plane-detection');
  }

  private get elsewhere(): boolean {
    const { room, aligned } = this.attempt ?? {};
    return Boolean(aligned) && room?.place.live !== room?.player;
  }

  private begin(session: XRSession, space: XRReferenceSpace): void {
    this.session = session;
    this.attempt = undefined;
    this.askedToScan = false;
    space.addEventListener('reset', () => {
      if (!this.elsewhere) this.attempt = undefined;
    });
    session.addEventListener('end', () => {
      this.session = this.attempt = undefined;
      this.queue = this.queue.then(() => this.host.send({ type: 'open' }));
    });
  }

  private say(text: string): void {
    this.said = { text, until: this.clock() + READING };
    this.host.toast(text);
  }

  private get lacksScan(): boolean {
    const { attempt } = this;
    return this.empty && attempt !== undefined && !attempt.taken && this.clock() - attempt.began > NO_SCAN;
  }

  /** WebXR allows one call in a session. */
  private async askToScan(): Promise<void> {
    if (!this.session?.initiateRoomCapture) throw new Error('this browser can’t ask it to. Use its settings.');
    this.askedToScan = true;
    await this.session.initiateRoomCapture();
  }

  private send(detected: Detected, attempt: Attempt, room: Room): void {
    const [body, over] = [writeScan(detected), room.place];
    const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body };
    const post = async (): Promise<void> => {
      if (attempt !== this.attempt) return;
      const response = await fetch(inRoom(`scans?live=${encodeURIComponent(room.player)}`), request);
      const { ok, headers, status } = response;
      const refusal = ok ? undefined : refusalOf(await response.text(), headers.get('content-type'), status);
      attempt.failure = refusal && `This scan can’t be used: ${refusal.message}`;
      if (attempt.failure) this.say(attempt.failure);
      else attempt.taken ??= { time: this.clock(), over };
    };
    attempt.sending = true;
    this.queue = this.queue
      .then(post)
      .catch(() => {
        attempt.failure = 'The scan didn’t reach the server. Trying again…';
        attempt.retryAt = this.clock() + RETRY;
      })
      .finally(() => (attempt.sending = false));
  }
}
