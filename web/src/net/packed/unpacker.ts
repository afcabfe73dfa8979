// Turns one socket's packed frames back into what their JSON would be. docs/frames.md describes the format.
// It imports nothing and needs no DOM, so that any client can take it as it is.

export const PACKED_FRAME = 4;
const RECEIPT = 5;

const [OBJECT, ARRAY, TEXT, NUMBER, PAIR, POINT, POSE] = [0, 1, 2, 3, 4, 5, 6];
const [CHANGE, KEEP, END, REPLACE, INSERT, DROP] = [0, 1, 2, 3, 4, 5];
const NUMBER_COUNTS = { [NUMBER]: 1, [PAIR]: 2, [POINT]: 3, [POSE]: 6 };
/** Ticks over which a number is expected to go on as it did. */
const LONGEST_TREND = 8;

const utf8 = new TextDecoder('utf-8', { ignoreBOM: true });

class Item {
  children: Item[] = [];
  numbers: number[] = [];
  /** By how much each number changed, and how far off each three were expected to be, in the frame `changed`. */
  trends: number[] = [];
  widths = [0, 0];
  changed = 0;
  steps = 1;
  turnSteps = 1;
  anchor = 0;
  mark = 0;
  /** Whether a child has come or gone since it was last given out. */
  reshaped = true;
  /** As it was last given out. Undefined if it must be made again. */
  value: unknown;

  constructor(
    readonly key: string,
    readonly kind: number,
  ) {}
}

class Reader {
  /** In bits. */
  private at = 0;

  constructor(private readonly bytes: Uint8Array) {}

  bit(): number {
    if (this.at >> 3 >= this.bytes.length) throw new RangeError('a packed frame ends too soon');
    return (this.bytes[this.at >> 3] >> (7 - (this.at++ & 7))) & 1;
  }

  /** By multiplying: there may be more than 32. */
  bits(count: number, value = 0): number {
    while (count-- > 0) value = 2 * value + this.bit();
    return value;
  }

  zeros(): number {
    let count = 0;
    while (!this.bit()) count++;
    return count;
  }

  count(order: number): number {
    return this.bits(this.zeros() + order, 1) - (order < 31 ? 1 << order : 2 ** order);
  }

  signed(order: number): number {
    const folded = this.count(order);
    return folded % 2 ? -(folded + 1) / 2 : folded / 2;
  }

  varint(): number {
    const byte = this.bits(8);
    return byte < 128 ? byte : byte - 128 + 128 * this.varint();
  }

  text(size = this.count(3)): string {
    if (size > this.bytes.length) throw new RangeError('a packed frame ends too soon');
    const bytes = new Uint8Array(size);
    for (let i = 0; i < size; i++) bytes[i] = this.bits(8);
    return utf8.decode(bytes);
  }
}

export class Unpacker<Frame = unknown> {
  private root = new Item('', OBJECT);
  private frames = 0;
  /** Ticks before this frame, and before the last. */
  private gap = 0;
  private lastGap = 0;
  private readonly marks: number[][] = [];
  private events: unknown[] = [];

  /**
   * Give it every one, in order. Frames share the parts that haven't changed, so don't alter them.
   * The frame's object called `sparse` has only the members that may have changed, and the frame has `partial: true`,
   * unless members have come or gone.
   */
  unpack(message: Uint8Array, sparse?: string): { input: number | null; frame: Frame } {
    return { input: this.take(message).input, frame: this.frame(sparse) };
  }

  /** The first half of `unpack`, and all that is needed of a frame that nobody will look at. */
  take(message: Uint8Array): { input: number | null; events: unknown[] } {
    const reader = new Reader(message.subarray(1));
    [this.lastGap, this.gap] = [this.gap, reader.bits(8)];
    if (this.gap === 0) this.root = new Item('', OBJECT);
    this.frames++;
    const input = reader.varint() - 1;
    this.events = JSON.parse(`[${reader.text(reader.varint())}]`) as unknown[];
    this.edit(reader, this.root);
    return { input: input < 0 ? null : input, events: this.events };
  }

  /** The second half. */
  frame(sparse?: string): Frame {
    const frame: Record<string, unknown> = {};
    for (const item of this.root.children) {
      if (item.key === sparse && item.kind === OBJECT && !item.reshaped) {
        frame[sparse] = this.buildObject(item.children.filter(({ value }) => value === undefined));
        frame.partial = true;
      } else {
        put(frame, item.key, this.build(item));
      }
    }
    frame.events = this.events;
    return frame as Frame;
  }

  /** Send it after every frame or two. The server then skips frames that would only wait in a queue. */
  receipt(): ArrayBuffer {
    const view = new DataView(new ArrayBuffer(5));
    view.setUint8(0, RECEIPT);
    view.setUint32(1, this.frames, true);
    return view.buffer;
  }

  private edit(reader: Reader, parent: Item): void {
    const { children } = parent;
    let next = 0;
    for (let edit = reader.zeros(); edit !== END; edit = reader.zeros()) {
      if (edit > DROP || (edit !== INSERT && next >= children.length)) {
        throw new RangeError('a packed frame is out of step');
      }
      if (edit === CHANGE) this.change(reader, children[next++]);
      else if (edit === REPLACE) children[next] = this.read(reader, children[next++].key);
      else if (edit === INSERT) children.splice(next++, 0, this.read(reader, reader.text()));
      else if (edit === KEEP) next = Math.min(next + reader.count(0) + 1, children.length);
      else children.splice(next, reader.count(0) + 1);
      if (edit === INSERT || edit === DROP) parent.reshaped = true;
    }
    parent.value = undefined;
  }

  private read(reader: Reader, key: string): Item {
    const item = new Item(key, reader.bits(3));
    if (item.kind === TEXT) item.value = JSON.parse(reader.text());
    else if (item.kind < TEXT) this.edit(reader, item);
    else {
      item.steps = reader.count(12);
      if (item.kind >= POINT) item.anchor = reader.count(4);
      if (item.kind === POSE) [item.turnSteps, item.mark] = [reader.count(12), reader.count(4)];
      item.numbers = Array.from({ length: NUMBER_COUNTS[item.kind] }, () => reader.signed(8));
      item.trends = item.numbers.map(() => 0);
    }
    return item;
  }

  private change(reader: Reader, item: Item): void {
    if (item.kind < TEXT) this.edit(reader, item);
    const { numbers, trends, widths } = item;
    const recent = item.changed === this.frames - 1;
    const trending = recent && this.lastGap > 0 && Math.max(this.gap, this.lastGap) <= LONGEST_TREND;
    for (let group = 0; 3 * group < numbers.length; group++) {
      const width = recent ? widths[group] : 0;
      const missed = width > 0 || reader.bit();
      let sum = 0;
      for (let i = 3 * group; i < Math.min(3 * group + 3, numbers.length); i++) {
        const miss = missed ? reader.signed(Math.max(width - 2, 0)) : 0;
        trends[i] = miss + (trending ? Math.trunc((trends[i] * this.gap) / this.lastGap) : 0);
        numbers[i] += trends[i];
        sum += miss < 0 ? -2 * miss - 1 : 2 * miss;
      }
      widths[group] = sum < 2 ** 32 ? 32 - Math.clz32(sum) : 64 - Math.clz32(sum / 2 ** 32);
    }
    item.changed = this.frames;
    item.value = undefined;
  }

  /** What has an anchor or a mark in it is made for every frame, since its anchor may have moved. */
  private build(item: Item): unknown {
    if (item.value !== undefined) return item.value;
    const value = item.kind < TEXT ? this.buildParent(item) : this.buildNumbers(item);
    if (!item.anchor && !item.mark && item.children.every((child) => child.value !== undefined)) item.value = value;
    return value;
  }

  private buildParent(item: Item): unknown {
    item.reshaped = false;
    return item.kind === ARRAY ? item.children.map((child) => this.build(child)) : this.buildObject(item.children);
  }

  private buildObject(members: Item[]): object {
    const object = {};
    for (const member of members) put(object, member.key, this.build(member));
    return object;
  }

  private buildNumbers({ kind, numbers, steps, turnSteps, anchor, mark }: Item): number | number[] {
    if (kind === NUMBER) return numbers[0] / steps;
    if (kind === PAIR) return [numbers[0] / steps, numbers[1] / steps];
    const value = kind === POSE ? poseOf(numbers, steps, turnSteps) : numbers.map((number) => number / steps);
    if (anchor) leaveFrame(value, this.marks[anchor]);
    if (mark) this.marks[mark] = value;
    return value;
  }
}

/** A name may be "__proto__", which assigning wouldn't make a member. */
function put(object: Record<string, unknown>, key: string, value: unknown): void {
  if (key !== '__proto__') object[key] = value;
  else Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
}

function poseOf(numbers: number[], steps: number, turnSteps: number): number[] {
  const x = numbers[3] / turnSteps;
  const y = numbers[4] / turnSteps;
  const z = numbers[5] / turnSteps;
  const scale = 2 / (1 + x * x + y * y + z * z);
  return [numbers[0] / steps, numbers[1] / steps, numbers[2] / steps, x * scale, y * scale, z * scale, scale - 1];
}

/** Takes a point or a pose out of its anchor's frame, in place. By index, since an array's iterator is garbage. */
function leaveFrame(value: number[], anchor: number[]): void {
  const { 0: px, 1: py, 2: pz, 3: x, 4: y, 5: z, 6: w } = anchor;
  const { 0: vx, 1: vy, 2: vz } = value;
  const tx = 2 * (y * vz - z * vy);
  const ty = 2 * (z * vx - x * vz);
  const tz = 2 * (x * vy - y * vx);
  value[0] = px + vx + w * tx + y * tz - z * ty;
  value[1] = py + vy + w * ty + z * tx - x * tz;
  value[2] = pz + vz + w * tz + x * ty - y * tx;
  if (value.length === 3) return;
  const { 3: qx, 4: qy, 5: qz, 6: qw } = value;
  value[3] = w * qx + x * qw + y * qz - z * qy;
  value[4] = w * qy + y * qw + z * qx - x * qz;
  value[5] = w * qz + z * qw + x * qy - y * qx;
  value[6] = w * qw - x * qx - y * qy - z * qz;
}
