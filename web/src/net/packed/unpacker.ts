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

  /** Give it every one, in order. Frames share the parts that haven't changed, so don't alter them. */
  unpack(message: Uint8Array): { input: number | null; frame: Frame } {
    const reader = new Reader(message.subarray(1));
    [this.lastGap, this.gap] = [this.gap, reader.bits(8)];
    if (this.gap === 0) this.root = new Item('', OBJECT);
    this.frames++;
    const input = reader.varint() - 1;
    const events: unknown = JSON.parse(`[${reader.text(reader.varint())}]`);
    this.edit(reader, this.root);
    return { input: input < 0 ? null : input, frame: { ...(this.build(this.root) as object), events } as Frame };
  }

  /** Send it after every frame or two. The server then skips frames that would only wait in a queue. */
  receipt(): ArrayBuffer {
    const view = new DataView(new ArrayBuffer(5));
    view.setUint8(0, RECEIPT);
    view.setUint32(1, this.frames, true);
    return view.buffer;
  }

  private edit(reader: Reader, parent: Item): void {
    const [old, children] = [parent.children, [] as Item[]];
    let next = 0;
    for (let edit = reader.zeros(); edit !== END; edit = reader.zeros()) {
      if (edit > DROP || (edit !== INSERT && next >= old.length)) throw new RangeError('a packed frame is out of step');
      if (edit === CHANGE) children.push(this.change(reader, old[next++]));
      else if (edit === REPLACE) children.push(this.read(reader, old[next++].key));
      else if (edit === INSERT) children.push(this.read(reader, reader.text()));
      else {
        const end = Math.min(next + reader.count(0) + 1, old.length);
        for (; next < end; next++) if (edit === KEEP) children.push(old[next]);
      }
    }
    while (next < old.length) children.push(old[next++]);
    parent.children = children;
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

  private change(reader: Reader, item: Item): Item {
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
    return item;
  }

  /** What has an anchor or a mark in it is made for every frame, since its anchor may have moved. */
  private build(item: Item): unknown {
    if (item.value !== undefined) return item.value;
    const value = item.kind < TEXT ? this.buildParent(item) : this.buildNumbers(item);
    if (!item.anchor && !item.mark && item.children.every((child) => child.value !== undefined)) item.value = value;
    return value;
  }

  private buildParent({ kind, children }: Item): unknown {
    if (kind === ARRAY) return children.map((child) => this.build(child));
    // Not by assignment, because a name may be "__proto__".
    return Object.fromEntries(children.map((child) => [child.key, this.build(child)]));
  }

  private buildNumbers({ kind, numbers, steps, turnSteps, anchor, mark }: Item): number | number[] {
    if (kind === NUMBER) return numbers[0] / steps;
    if (kind === PAIR) return [numbers[0] / steps, numbers[1] / steps];
    const value = [numbers[0] / steps, numbers[1] / steps, numbers[2] / steps];
    if (kind === POSE) {
      const [x, y, z] = [numbers[3] / turnSteps, numbers[4] / turnSteps, numbers[5] / turnSteps];
      const scale = 2 / (1 + x * x + y * y + z * z);
      value.push(x * scale, y * scale, z * scale, scale - 1);
    }
    if (anchor) leaveFrame(value, this.marks[anchor]);
    if (mark) this.marks[mark] = value;
    return value;
  }
}

/** Takes a point or a pose out of its anchor's frame, in place. */
function leaveFrame(value: number[], [px, py, pz, x, y, z, w]: number[]): void {
  const [vx, vy, vz, qx, qy, qz, qw] = value;
  const [tx, ty, tz] = [2 * (y * vz - z * vy), 2 * (z * vx - x * vz), 2 * (x * vy - y * vx)];
  value[0] = px + vx + w * tx + y * tz - z * ty;
  value[1] = py + vy + w * ty + z * tx - x * tz;
  value[2] = pz + vz + w * tz + x * ty - y * tx;
  if (value.length === 3) return;
  value[3] = w * qx + x * qw + y * qz - z * qy;
  value[4] = w * qy + y * qw + z * qx - x * qz;
  value[5] = w * qz + z * qw + x * qy - y * qx;
  value[6] = w * qw - x * qx - y * qy - z * qz;
}
