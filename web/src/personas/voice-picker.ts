// A persona's voice: one of those listed, or any name that the speech endpoint knows. It can be heard first.
import { ask } from '../net/ask';
import { make } from '../ui/dom';
import { button, field, type Status } from './parts';

/** No voice's name has a space at its start. */
const OTHER = ' other';

interface Speech {
  rate: number;
  /** 16-bit, in base64. */
  samples: string;
  warning: string | null;
}

export class VoicePicker {
  private readonly listed = make('select', { ariaLabel: 'Voice' }, option('', 'Default'), option(OTHER, 'Another…'));
  private readonly other = make('input', { maxLength: 63, placeholder: 'As the speech server, or espeak-ng, calls it' });
  private readonly otherField = field('The voice’s name', this.other);
  private readonly listen = button('Listen', () => this.status.attempt('It can’t be played', () => this.play()));
  readonly node = make(
    'div',
    { className: 'voice' },
    make('div', { className: 'beside' }, field('Voice', this.listed), this.listen),
    this.otherField,
  );
  private loaded = false;

  /** `sample` gives the words to say. */
  constructor(
    private readonly status: Status,
    private readonly sample: () => string,
  ) {
    this.listed.oninput = () => (this.otherField.hidden = this.listed.value !== OTHER);
  }

  get value(): string {
    return this.listed.value === OTHER ? this.other.value.trim() : this.listed.value;
  }

  set value(voice: string) {
    const known = Array.from(this.listed.options).some(({ value }) => value === voice);
    this.listed.value = known ? voice : OTHER;
    this.other.value = known ? '' : voice;
    this.otherField.hidden = known;
  }

  async load(): Promise<void> {
    if (this.loaded) return;
    const { voices } = await ask<{ voices: { id: string; name: string }[] }>('GET', 'providers/voices');
    if (!this.loaded) this.listed.lastChild?.before(...voices.map(({ id, name }) => option(id, name)));
    this.loaded = true;
  }

  private async play(): Promise<void> {
    // Made during the click, or the browser would keep it silent.
    const audio = new AudioContext();
    this.listen.ariaBusy = 'true';
    try {
      const speech = await ask<Speech>('POST', 'providers/voices/try', { voice: this.value, text: this.sample() });
      this.status.say(speech.warning ?? '', true);
      const source = new AudioBufferSourceNode(audio, { buffer: bufferOf(speech) });
      source.connect(audio.destination);
      source.start();
      await new Promise((resolve) => (source.onended = resolve));
    } finally {
      this.listen.ariaBusy = null;
      void audio.close();
    }
  }
}

function bufferOf({ rate, samples }: Speech): AudioBuffer {
  const numbers = new Int16Array(Uint8Array.from(atob(samples), (byte) => byte.charCodeAt(0)).buffer);
  const buffer = new AudioBuffer({ length: Math.max(1, numbers.length), sampleRate: rate });
  buffer.getChannelData(0).set(Float32Array.from(numbers, (sample) => sample / 32768));
  return buffer;
}

function option(value: string, label: string): HTMLOptionElement {
  return make('option', { value }, label);
}
