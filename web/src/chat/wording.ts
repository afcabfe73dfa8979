// The minds' states and moods in words, the same on the page and in the headset.
import { here, isAtLeast } from '../net/me';
import type { Line, Mind } from '../net/protocol';
import type { Conversation } from './conversation';

export type Remedy = 'stop' | 'retry' | 'set_model' | 'bring_back' | 'open_stage';

export interface Status {
  tone: 'calm' | 'busy' | 'notice' | 'trouble';
  title: string;
  detail?: string;
  remedy?: Remedy;
}

export const REMEDIES: Record<Remedy, string> = {
  stop: 'Stop',
  retry: 'Retry',
  set_model: 'Choose a model',
  bring_back: 'Bring them back',
  open_stage: 'Open the stage',
};

export const GATES = [
  { gate: 'quiet', label: 'Quiet', hint: 'Hardly ever adds anything' },
  { gate: 'balanced', label: 'Balanced', hint: 'Adds an aside when it would help' },
  { gate: 'chatty', label: 'Chatty', hint: 'Joins in often' },
] as const;
export type Gate = (typeof GATES)[number]['gate'];

const NO_MODEL = 'No model is set';
const WITHOUT_MODEL = 'Commands and plain requests such as “sit down” work without one.';

export function statusOf(talk: Conversation): Status {
  const [name, mind] = [talk.nameOf(), talk.mind];
  if (!talk.online) return { tone: 'notice', title: 'No connection', detail: 'What you send waits until it is back.' };
  if (!talk.minds) return { tone: 'calm', title: '' };
  if (!mind) {
    if (!here.hosts) return { tone: 'notice', title: 'Nobody is here', detail: 'This place has no character.' };
    const detail = 'This place has no character. The stage has one.';
    return { tone: 'notice', title: 'Nobody is here', detail, remedy: 'open_stage' };
  }
  const detail = mind.detail ?? undefined;
  switch (mind.state) {
    case 'no_model': {
      if (!here.hosts || !isAtLeast('admin')) {
        const who = isAtLeast('admin') ? 'Set one on the admin page.' : 'An admin of this server can set one.';
        return { tone: 'notice', title: NO_MODEL, detail: `${who} ${WITHOUT_MODEL}` };
      }
      const advice = `${talk.minds.advice ?? ''} ${WITHOUT_MODEL}`.replace(`${NO_MODEL}.`, '').trim();
      return { tone: 'notice', title: NO_MODEL, detail: advice, remedy: 'set_model' };
    }
    case 'thinking':
      return { tone: 'busy', title: `${name} is thinking`, remedy: 'stop' };
    case 'speaking':
      return { tone: 'busy', title: `${name} is speaking`, remedy: 'stop' };
    case 'approving':
      return {
        tone: 'busy',
        title: `${name} is waiting for ${talk.minds.host ? 'your' : 'the host’s'} approval`,
        remedy: 'stop',
      };
    case 'retrying':
      return { tone: 'notice', title: 'Trying again', detail, remedy: 'stop' };
    case 'failed':
      return { tone: 'trouble', title: `${name} could not answer`, detail, remedy: 'retry' };
    case 'dismissed':
      return {
        tone: 'notice',
        title: `${name} is dismissed`,
        detail: 'They hear nothing, and no model is called.',
        remedy: here.hosts ? 'bring_back' : undefined,
      };
    default:
      return { tone: 'calm', title: '' };
  }
}

export function moodOf({ valence, energy }: Mind): string {
  if (energy < 0.2) return 'drained';
  if (valence > 0.25) return energy > 0.65 ? 'cheerful' : 'content';
  if (valence < -0.25) return energy > 0.65 ? 'upset' : 'low';
  return energy > 0.7 ? 'lively' : energy < 0.35 ? 'tired' : 'calm';
}

export function isSpeech({ kind }: Line): boolean {
  return kind === 'character' || kind === 'aside';
}

export function speakerOf(line: Line, talk: Conversation): string {
  if (isSpeech(line)) return line.speaker || talk.nameOf(line.character);
  return !line.speaker || line.speaker === talk.player ? 'You' : line.speaker;
}

/** What became of a line, if that needs saying. */
export function markOf({ kind, status }: Line): string {
  if (status === 'interrupted') return 'interrupted';
  if (status === 'failed') return kind === 'player' ? 'not answered' : kind === 'character' ? 'cut off' : 'failed';
  return '';
}

/** What the sign says, which is nothing while no microphone in the room listens passively. */
export function listeningSign(own: boolean, players: readonly string[], self: string | undefined): string {
  const others = players.filter((name) => name !== self);
  if (own) return 'Listening to the room';
  return others.length > 0 ? `Listening through the microphone of ${others.join(', ')}` : '';
}

/** Characters that are unseen, or that reorder their neighbours, and so could disguise what is being approved. */
const UNSEEN = /(?![ \n])[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}]/gu;

export function reveal(text: string): string {
  return text.replace(UNSEEN, (unseen) => `\\u{${unseen.codePointAt(0)?.toString(16)}}`);
}

/** A tool's arguments, whole. Text is laid out without being parsed, which would round numbers and drop repeated keys. */
export function describeArguments(given: unknown): string {
  const json = typeof given === 'string' ? given : JSON.stringify(given ?? {});
  if (!/^\s*[{[]/.test(json)) return reveal(json);
  let depth = 0;
  const newLine = (step: number): string => `\n${'  '.repeat(Math.min(Math.max((depth += step), 0), 8))}`;
  const laidOut = json.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|\{\s*\}|\[\s*\]|[{}[\],:]|[ \t\r\n]+/gs, (token) => {
    if (token === '{' || token === '[') return token + newLine(1);
    if (token === '}' || token === ']') return newLine(-1) + token;
    return token === ',' ? token + newLine(0) : token === ':' ? ': ' : token.trim();
  });
  return reveal(laidOut);
}
