// What is shown of the conversation while nothing else shows it: the last reply for a while, or why there is none.
import type { Line } from '../net/protocol';
import type { Context } from './context';
import { isSpeech, speakerOf, statusOf } from './wording';

export interface Captioned {
  title: string;
  text: string;
  trouble: boolean;
}

/** A line stays this many seconds, and longer by its letters. */
const LEAST_SECONDS = 5;
const LETTERS_A_SECOND = 18;
const MOST_SECONDS = 40;
/** Seconds for which a failure is shown, after the words that it leaves unanswered or the change of state. */
const TROUBLE_SECONDS = 12;

export class Caption {
  private line: Line | undefined;
  private ends = 0;
  private troubleEnds = 0;

  constructor(private readonly context: Pick<Context, 'talk' | 'now'>) {
    context.talk.onNews((line) => {
      if (line.kind === 'player') this.troubleEnds = context.now() + TROUBLE_SECONDS;
      // A reply that is withdrawn comes again without its text.
      if (!line.text && line.id === this.line?.id) this.line = undefined;
      if (!isSpeech(line) || !line.text) return;
      this.line = line;
      this.ends = context.now() + Math.min(LEAST_SECONDS + line.text.length / LETTERS_A_SECOND, MOST_SECONDS);
    });
  }

  /** Ask often: it notes how long a turn lasts. */
  get current(): Captioned | undefined {
    const [{ talk }, now, { line }] = [this.context, this.context.now(), this];
    if (!talk.online) return undefined;
    const { tone, title, detail = '', remedy } = statusOf(talk);
    if (remedy === 'stop') this.troubleEnds = now + TROUBLE_SECONDS;
    const troubled = tone === 'trouble' || tone === 'notice';
    const present = talk.mind !== undefined && talk.mind.state !== 'dismissed';
    if (troubled && present && now < this.troubleEnds) {
      return { title, text: detail, trouble: true };
    }
    if (line && (now < this.ends || talk.mindOf(line.character)?.state === 'speaking')) {
      return {
        title: speakerOf(line, talk) + (line.kind === 'aside' ? ', aside' : ''),
        text: line.text,
        trouble: false,
      };
    }
    this.line = undefined;
    return talk.mind?.state === 'thinking' ? { title: `${title}…`, text: '', trouble: false } : undefined;
  }
}
