// Changes a stream's sample rate by a windowed sinc, so that nothing above the lower rate's limit folds back into it.

/** Of the sinc, on each side. */
const CROSSINGS = 24;
/** The share of the lower rate's limit at which half is let through. */
const CUTOFF = 0.9;
/** Entries between two crossings. */
const FINENESS = 128;

const KERNEL = Float32Array.from({ length: CROSSINGS * FINENESS + 2 }, (_, i) => {
  const angle = (Math.PI * i) / FINENESS;
  const blackman = 0.42 + 0.5 * Math.cos(angle / CROSSINGS) + 0.08 * Math.cos((2 * angle) / CROSSINGS);
  return i === 0 ? 1 : (blackman * Math.sin(angle)) / angle;
});

export class Resampler {
  /** Crossings in one input sample, and input samples on each side of an output one. */
  private readonly scale: number;
  private readonly reach: number;
  private held: Float32Array;
  private heldCount: number;
  /** Of the next output sample in `held`, times the output's rate: a whole number, so that it never drifts. */
  private position: number;
  private output = new Float32Array(0);

  constructor(
    private readonly from: number,
    private readonly to: number,
  ) {
    this.scale = CUTOFF * Math.min(1, to / from);
    this.reach = this.heldCount = Math.ceil(CROSSINGS / this.scale);
    this.held = new Float32Array(this.reach);
    this.position = this.reach * to;
  }

  /** The result is valid until the next call. The last millisecond or two wait for the input after them. */
  push(input: Float32Array): Float32Array {
    this.hold(input);
    const count = Math.max(0, Math.ceil(((this.heldCount - this.reach) * this.to - this.position) / this.from));
    if (count > this.output.length) this.output = new Float32Array(count);
    for (let i = 0; i < count; i++, this.position += this.from) this.output[i] = this.sampleAt(this.position / this.to);

    const spent = Math.floor(this.position / this.to) - this.reach;
    this.held.copyWithin(0, spent, this.heldCount);
    this.heldCount -= spent;
    this.position -= spent * this.to;
    return this.output.subarray(0, count);
  }

  private hold(input: Float32Array): void {
    if (this.heldCount + input.length > this.held.length) {
      const larger = new Float32Array(2 * this.reach + input.length + this.heldCount);
      larger.set(this.held.subarray(0, this.heldCount));
      this.held = larger;
    }
    this.held.set(input, this.heldCount);
    this.heldCount += input.length;
  }

  private sampleAt(centre: number): number {
    const { held, scale } = this;
    const last = Math.floor(centre + CROSSINGS / scale);
    let sum = 0;
    for (let i = Math.ceil(centre - CROSSINGS / scale); i <= last; i++) {
      const place = Math.abs(i - centre) * scale * FINENESS;
      const entry = Math.floor(place);
      sum += held[i] * (KERNEL[entry] + (place - entry) * (KERNEL[entry + 1] - KERNEL[entry]));
    }
    return sum * scale;
  }
}
