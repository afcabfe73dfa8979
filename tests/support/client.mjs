// A scripted client of the server's socket and routes. It waits for what it expects, never for a length of time.
import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import WebSocket from 'ws';

const PATIENCE_MS = 120_000;

/** Sends `path` exactly as written, and always to loopback, whatever the headers say. */
export async function request(server, path, options = {}) {
  const { request: send } = server.url.startsWith('https:') ? https : http;
  const [response] = await once(send({ host: '127.0.0.1', port: server.port, path, ...options }).end(), 'response');
  const pieces = [];
  for await (const piece of response) pieces.push(piece);
  const bytes = Buffer.concat(pieces);
  return { status: response.statusCode, headers: response.headers, bytes, text: bytes.toString() };
}

export function openSocket(server, { path = '/ws', ...options } = {}) {
  const { origin } = new URL(server.url);
  return new WebSocket(origin.replace('http', 'ws') + path, { origin, ...options });
}

/** The HTTP status that an attempt to open the socket gets: 101 if it opens. */
export function socketStatus(server, options) {
  return new Promise((resolve, reject) => {
    const socket = openSocket(server, options).on('error', reject);
    socket.on('open', () => (resolve(101), socket.terminate()));
    socket.on('unexpected-response', (_, response) => (resolve(response.statusCode), socket.terminate()));
  });
}

/**
 * Its frames are JSON, at full precision, unless `packed` is set. Then it sends receipts, as the page does, unless
 * `receipts` is false.
 */
export async function connect(server, { packed = false, receipts = true, path = '/ws', ...options } = {}) {
  const unpacker = packed ? new (await import('./packed.mjs')).Unpacker() : undefined;
  const query = packed ? '' : `${path.includes('?') ? '&' : '?'}frames=json`;
  const client = new Client(openSocket(server, { ...options, path: path + query }), unpacker, receipts);
  client.welcome = await client.next('welcome');
  return client;
}

/** A piece of a person's voice, or of a character's as Opus. `word` is its number, or its lead in milliseconds. */
function readOpus(bytes) {
  const [kind, nameSize] = bytes;
  const [name, opus] = [bytes.toString('utf8', 4, 4 + nameSize), bytes.subarray(4 + nameSize)];
  return { type: kind === 6 ? 'person' : 'opus', name, word: bytes.readUInt16LE(2), opus };
}

/** A piece of a voice, as a message of the type `voice`. Its `character` is empty for the computer. */
function readVoice(bytes) {
  const [kind, nameSize] = bytes;
  const samples = new Int16Array(Uint8Array.from(bytes.subarray(4 + nameSize + (nameSize % 2))).buffer);
  const character = bytes.toString('utf8', 4, 4 + nameSize);
  return { type: 'voice', kind, character, lead: bytes.readUInt16LE(2) / 1000, samples };
}

class Client {
  welcome;
  /** From every message that `next` has gone past. */
  events = [];
  errors = [];
  /** Every message but frames, as it comes. */
  received = [];
  seq = 0;
  #inbox = [];
  #wake = () => {};
  #ended = null;
  #timer;

  constructor(socket, unpacker, receipts) {
    this.socket = socket;
    const readBinary = (bytes) => {
      if (bytes[0] !== 4) return bytes[0] < 4 ? readVoice(bytes) : readOpus(bytes);
      const message = { type: 'frame', size: bytes.length, ...unpacker.unpack(bytes) };
      if (receipts) socket.send(unpacker.receipt());
      return message;
    };
    socket.on('message', (data, isBinary) => {
      const message = isBinary ? readBinary(data) : JSON.parse(data);
      if (message.type !== 'frame') this.received.push(message);
      this.#inbox.push(message);
      this.#wake();
    });
    socket.on('error', (error) => (this.#ended = error));
    this.closed = new Promise((resolve) => socket.on('close', resolve)).then((code) => {
      this.stopTracking();
      this.#ended ??= new Error(`the socket closed with ${code}`);
      this.#wake();
      return code;
    });
  }

  send(message) {
    const { room, player } = this.welcome;
    this.socket.send(JSON.stringify({ version: 1, room, player, ...message }));
  }

  command(command) {
    this.send({ type: 'command', command });
  }

  /** Samples at 16 kHz: of the microphone, and perhaps of what was played in the same instants. */
  sendSound(...channels) {
    const piece = 8000;
    for (let first = 0; first < channels[0].length; first += piece) {
      const count = Math.min(piece, channels[0].length - first) * channels.length;
      const sample = (_, i) => channels[i % channels.length][first + Math.floor(i / channels.length)];
      const samples = new Int16Array(count).map(sample);
      this.socket.send(Buffer.concat([Buffer.of(1, channels.length), Buffer.from(samples.buffer)]));
    }
  }

  /** Returns its `seq`. */
  input(input) {
    this.send({ type: 'input', seq: ++this.seq, time: performance.now() / 1000, input });
    return this.seq;
  }

  /** Sends this input steadily, as a headset does. */
  track(input) {
    this.stopTracking();
    this.#timer = setInterval(() => this.input(input), 14);
    return this.input(input);
  }

  stopTracking() {
    clearInterval(this.#timer);
  }

  /** The next message of this type that passes the test. Earlier ones are dropped. */
  async next(type, test = () => true) {
    const deadline = performance.now() + PATIENCE_MS;
    while (performance.now() < deadline) {
      const message = this.#inbox.shift();
      if (message?.type === 'frame') this.events.push(...message.frame.events);
      if (message?.type === 'error') this.errors.push(message.message);
      if (message?.type === type && test(message)) return message;
      if (message) continue;
      if (this.#ended) throw this.#ended;
      await new Promise((resolve) => {
        const timer = setTimeout(resolve, 1000);
        this.#wake = () => (clearTimeout(timer), resolve());
      });
    }
    throw new Error(`no ${type} came that passes ${test}`);
  }

  async frame(test = () => true) {
    return (await this.next('frame', ({ frame }) => test(frame))).frame;
  }

  /** The first event with these fields that hasn't been returned yet. */
  async event(fields) {
    const find = () => this.events.findIndex((event) => Object.keys(fields).every((key) => event[key] === fields[key]));
    if (find() < 0) await this.frame(() => find() >= 0);
    return this.events.splice(find(), 1)[0];
  }

  close() {
    this.socket.close();
    return this.closed;
  }
}
