// Sounds as samples: a struck thing is a few ringing modes and a burst of noise.
export interface Timbre {
  /** Each is a frequency in Hz, the seconds in which it falls to 1/e, a weight, and when it starts. */
  modes: readonly (readonly [hertz: number, decay: number, weight: number, delay?: number])[];
  /** The contact itself: its weight, and its decay in seconds. */
  noise: readonly [weight: number, decay: number];
}

const timbre = (noise: Timbre['noise'], ...modes: Timbre['modes']): Timbre => ({ noise, modes });

const PLASTIC = timbre([0.5, 0.004], [420, 0.022, 1], [1010, 0.014, 0.7], [1930, 0.008, 0.4]);

/** As a 1 kg thing sounds. */
const MATERIALS = new Map<string | undefined, Timbre>([
  ['wood', timbre([0.45, 0.005], [240, 0.035, 1], [570, 0.022, 0.8], [1130, 0.012, 0.45])],
  ['metal', timbre([0.3, 0.002], [780, 0.22, 0.8], [2150, 0.16, 1], [4210, 0.09, 0.6], [6970, 0.04, 0.3])],
  ['iron', timbre([0.5, 0.003], [690, 0.1, 1], [1720, 0.12, 0.8], [3050, 0.06, 0.55], [4630, 0.03, 0.3])],
  ['rubber', timbre([0.06, 0.006], [105, 0.04, 1], [190, 0.02, 0.4])],
  ['stone', timbre([1, 0.009], [330, 0.012, 0.7], [1270, 0.008, 0.5])],
  ['ceramic', timbre([0.3, 0.002], [1250, 0.06, 1], [2870, 0.045, 0.7], [4750, 0.025, 0.4])],
  ['glass', timbre([0.2, 0.001], [1900, 0.12, 1], [4400, 0.08, 0.6], [7600, 0.04, 0.3])],
]);

export const SKIN = timbre([0.25, 0.008], [130, 0.022, 1], [310, 0.012, 0.4]);

/** A heel, and then the sole. */
export const FOOTFALL = timbre([0.5, 0.012], [95, 0.025, 1], [230, 0.014, 0.5], [150, 0.018, 0.45, 0.045]);

export const CUES = {
  grab: timbre([0.15, 0.012], [210, 0.025, 1]),
  acquire: timbre([0, 1], [520, 0.04, 0.7], [780, 0.06, 1, 0.04]),
  socket: timbre([0.3, 0.003], [660, 0.03, 0.8], [990, 0.07, 1, 0.06]),
  unsocket: timbre([0.3, 0.003], [990, 0.03, 0.8], [660, 0.05, 1, 0.05]),
  heard: timbre([0, 1], [1320, 0.03, 0.8], [1760, 0.06, 1, 0.07]),
  unheard: timbre([0, 1], [620, 0.04, 1], [470, 0.07, 1, 0.09]),
  asking: timbre([0, 1], [784, 0.09, 0.8], [988, 0.09, 0.9, 0.13], [1319, 0.16, 1, 0.26]),
  on: timbre([0.8, 0.002], [1500, 0.008, 1], [2100, 0.012, 0.8, 0.025]),
  off: timbre([0.8, 0.002], [1400, 0.008, 1], [950, 0.012, 0.8, 0.025]),
};

/** Decays after which a mode is 52 dB down. */
const SILENT = 6;

/** A word that isn't known sounds as it is drawn: like plastic. */
export function timbreOf(material: string | undefined): Timbre {
  return MATERIALS.get(material) ?? PLASTIC;
}

/** With a peak of 1. */
export function synthesise({ modes, noise }: Timbre, rate: number): Float32Array {
  const seconds = Math.max(...modes.map(([, decay, , delay = 0]) => delay + SILENT * decay));
  const samples = Float32Array.from({ length: Math.ceil(seconds * rate) }, (_, i) => {
    let sample = noise[0] * (2 * Math.random() - 1) * Math.exp(-i / rate / noise[1]);
    for (const [hertz, decay, weight, delay = 0] of modes) {
      const time = i / rate - delay;
      if (time > 0) sample += weight * Math.sin(2 * Math.PI * hertz * time) * Math.exp(-time / decay);
    }
    return sample;
  });
  const peak = samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  return samples.map((sample) => sample / peak);
}
