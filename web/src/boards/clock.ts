// Estimates the server's clock from round trips. All times are in seconds.

/** The first few are asked for quickly. */
const FIRST_SAMPLES = 8;
const FIRST_PERIOD = 0.15;
const PERIOD = 4;
const KEPT_SAMPLES = 16;

interface Sample {
  offset: number;
  /** Half the round trip: the most by which the offset can be wrong. */
  doubt: number;
}

export class ServerClock {
  private samples: Sample[] = [];
  private askedAt = -Infinity;
  private asked = 0;

  /** Whether to ask now. */
  isDue(now: number): boolean {
    if (now - this.askedAt < (this.asked < FIRST_SAMPLES ? FIRST_PERIOD : PERIOD)) return false;
    this.askedAt = now;
    this.asked++;
    return true;
  }

  /** The server said `time` to what was `sent`. Samples that contradict it are from before a clock jumped. */
  hear(sent: number, time: number, now: number): void {
    const sample = { offset: time - (sent + now) / 2, doubt: (now - sent) / 2 };
    const agrees = ({ offset, doubt }: Sample): boolean => Math.abs(offset - sample.offset) <= doubt + sample.doubt;
    this.samples = [...this.samples.filter(agrees), sample].slice(-KEPT_SAMPLES);
  }

  /** Midway between the bounds that the quickest trip each way sets. Undefined until the server has answered. */
  read(now: number): number | undefined {
    if (this.samples.length === 0) return undefined;
    const least = Math.max(...this.samples.map(({ offset, doubt }) => offset - doubt));
    const most = Math.min(...this.samples.map(({ offset, doubt }) => offset + doubt));
    return now + (least + most) / 2;
  }
}
