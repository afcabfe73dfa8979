// The socket to the server, which opens itself again whenever it closes or falls silent.
import { canDecodeOpus } from '../audio/opus';
import { PACKED_FRAME, Unpacker } from './packed/unpacker';
import { type ClientMessage, type Frame, type Input, PROTOCOL_VERSION, type ServerMessage, type Welcome } from './protocol';

export type Link = 'connecting' | 'connected' | 'lost' | 'ended' | 'incompatible';

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;
/** Frames come every tick, and a socket whose network has gone can take minutes to close by itself. */
const SILENT_SECONDS = 5;
/** Input that queues behind this many bytes would be stale when it arrived. */
const BACKLOG_BYTES = 16384;
/** After a close code from here up, the server wouldn't have this page back. */
const FIRST_FINAL_CODE = 4000;
const RECEIPT_EVERY = 2;

export class Connection {
  link: Link = 'connecting';
  /** Why the server closed the socket for good, such as a removal. The link is then `ended`, and stays so. */
  ended: { code: number; reason: string } | undefined;
  onBinary: ((packet: ArrayBuffer) => void) | undefined;
  onLost: (() => void) | undefined;
  private socket: WebSocket | null = null;
  private welcome: Welcome | null = null;
  private retryMs = FIRST_RETRY_MS;
  private retryTimer = 0;
  private silentSeconds = 0;
  private seq = 0;
  private rejoin = '';
  private unpacker = new Unpacker<Frame>();
  private frames = 0;
  /** Whether a frame has come since the welcome, so that the next need have only the bodies that moved. */
  private following = false;

  constructor(
    private readonly url: string,
    private readonly onMessage: (message: ServerMessage) => void,
  ) {
    this.open();
    // Counted in timer calls, so that a stall of the page itself isn't taken for silence.
    setInterval(() => {
      if (this.socket && ++this.silentSeconds > SILENT_SECONDS) this.retry();
    }, 1000);
  }

  send(message: ClientMessage): void {
    if (!this.welcome || this.socket?.readyState !== WebSocket.OPEN) return;
    const { room, player } = this.welcome;
    this.socket.send(JSON.stringify({ ...message, version: PROTOCOL_VERSION, room, player }));
  }

  sendInput(input: Input, time: number): void {
    if ((this.socket?.bufferedAmount ?? 0) < BACKLOG_BYTES) this.send({ type: 'input', seq: ++this.seq, time, input });
  }

  /** False if it must wait. It leaves room for input, which can't. */
  sendBinary(packet: ArrayBuffer): boolean {
    const { socket } = this;
    if (!this.welcome || socket?.readyState !== WebSocket.OPEN) return false;
    if (socket.bufferedAmount > BACKLOG_BYTES / 2) return false;
    socket.send(packet);
    return true;
  }

  /** It doesn't open again. */
  end(ending: { code: number; reason: string }): void {
    clearTimeout(this.retryTimer);
    this.ended = ending;
    this.close('ended');
  }

  private get address(): string {
    const url = new URL(this.url);
    const room = new URLSearchParams(globalThis.location?.search).get('room');
    if (room) url.searchParams.set('room', room);
    if (canDecodeOpus()) url.searchParams.set('voices', 'opus');
    if (this.rejoin) url.searchParams.set('rejoin', this.rejoin);
    return url.href;
  }

  private open(): void {
    this.silentSeconds = 0;
    this.unpacker = new Unpacker();
    this.socket = new WebSocket(this.address);
    this.socket.binaryType = 'arraybuffer';
    this.socket.onmessage = ({ data }: MessageEvent<string | ArrayBuffer>) =>
      typeof data === 'string' ? this.receive(JSON.parse(data) as ServerMessage) : this.receiveBinary(data);
    this.socket.onclose = ({ code, reason }) => {
      if (code < FIRST_FINAL_CODE) this.retry();
      else this.end({ code, reason });
    };
  }

  private receiveBinary(packet: ArrayBuffer): void {
    const bytes = new Uint8Array(packet);
    if (bytes[0] !== PACKED_FRAME) return this.onBinary?.(packet);
    if (!this.welcome) return;
    let unpacked;
    try {
      unpacked = this.unpacker.unpack(bytes, this.following ? 'bodies' : undefined);
    } catch (error) {
      // Every later frame builds on this one, so only a new socket can mend it.
      this.retry();
      throw error;
    }
    this.following = true;
    if (++this.frames % RECEIPT_EVERY === 0) this.socket?.send(this.unpacker.receipt());
    const { version, room, player } = this.welcome;
    this.receive({ type: 'frame', version, room, player, ...unpacked });
  }

  private receive(message: ServerMessage): void {
    this.silentSeconds = 0;
    if (message.version !== PROTOCOL_VERSION) {
      this.close('incompatible');
      return;
    }
    if (message.type === 'welcome') {
      this.welcome = message;
      this.following = false;
      this.rejoin = (message as { rejoin?: string }).rejoin ?? '';
      this.link = 'connected';
      this.retryMs = FIRST_RETRY_MS;
    }
    this.onMessage(message);
  }

  private retry(): void {
    this.close('lost');
    this.retryTimer = setTimeout(() => this.open(), this.retryMs);
    this.retryMs = Math.min(2 * this.retryMs, LONGEST_RETRY_MS);
  }

  private close(link: Link): void {
    if (this.socket) {
      this.socket.onmessage = this.socket.onclose = null;
      this.socket.close();
    }
    this.socket = this.welcome = null;
    this.link = link;
    this.onLost?.();
  }
}
