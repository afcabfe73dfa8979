// The microphone that the user has allowed, kept alive without asking them again.

const CONSTRAINTS = {
  audio: { channelCount: 1, echoCancellation: true, noiseSuppression: true, autoGainControl: true },
};

const INSECURE =
  'The browser gives a microphone only to a secure page. Open this one on localhost, or by HTTPS with --lan.';
const DENIED = 'The microphone is blocked. Allow it in the browser’s settings for this page, and turn it on again.';
const MISSING = 'No microphone was found. Connect one, and turn it on again.';
const BUSY = 'The microphone can’t be opened. Another program may be using it.';
const REFUSALS = new Map([
  ['NotAllowedError', DENIED],
  ['SecurityError', DENIED],
  ['NotFoundError', MISSING],
  ['OverconstrainedError', MISSING],
  ['NotReadableError', BUSY],
  ['AbortError', BUSY],
]);

export class Grant {
  /** One in use and a copy of it, because a track that has ended can be neither started nor copied. */
  private tracks: MediaStreamTrack[];

  private constructor(stream: MediaStream) {
    this.tracks = stream.getAudioTracks();
  }

  /** May show the browser's prompt. The error that it rejects with has words for the user. */
  static async ask(): Promise<Grant> {
    if (!isSecureContext) throw new Error(INSECURE);
    if (!navigator.mediaDevices?.getUserMedia) throw new Error('This browser can’t use a microphone.');
    try {
      return new Grant(await navigator.mediaDevices.getUserMedia(CONSTRAINTS));
    } catch (cause) {
      const { name, message } = cause as Error;
      throw new Error(REFUSALS.get(name) ?? `The microphone can’t be opened: ${message}`, { cause });
    }
  }

  /** Whether asking would show no prompt. */
  static async isStanding(): Promise<boolean> {
    try {
      return (await navigator.permissions.query({ name: 'microphone' })).state === 'granted';
    } catch {
      return false;
    }
  }

  /** Undefined once the device has gone, or the permission. */
  get track(): MediaStreamTrack | undefined {
    this.tracks = this.tracks.filter((track) => track.readyState === 'live');
    if (this.tracks.length === 1) this.tracks.push(this.tracks[0].clone());
    return this.tracks[0];
  }

  release(): void {
    for (const track of this.tracks.splice(0)) track.stop();
  }
}
