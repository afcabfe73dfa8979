// Times, counts and the server's reasons, as the pages write them.
import { make } from '../../ui/dom';

const UNITS = [
  ['day', 86400],
  ['hour', 3600],
  ['minute', 60],
] as const;
/** Seconds from now, beyond which a date says more than a count of days. */
const NEAR = 14 * 86400;

/** `seconds` are since 1970. */
export function when(seconds: number): HTMLElement {
  const date = new Date(1000 * seconds);
  const title = date.toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  return make('time', { dateTime: date.toJSON() ?? '', title }, nearly(seconds));
}

export function nearly(seconds: number): string {
  const ahead = seconds - Date.now() / 1000;
  if (Math.abs(ahead) > NEAR) return new Date(1000 * seconds).toLocaleDateString(undefined, { dateStyle: 'medium' });
  const [unit, length] = UNITS.find(([, each]) => Math.abs(ahead) >= each) ?? [];
  return unit && length ? new Intl.RelativeTimeFormat('en').format(Math.round(ahead / length), unit) : 'just now';
}

export function count(number: number, one: string, many = `${one}s`): string {
  return `${number.toLocaleString()} ${number === 1 ? one : many}`;
}

export function capitalised(text: string): string {
  return text.replace(/^\p{Ll}/u, (first) => first.toUpperCase());
}

export function sentenceOf(error: unknown): string {
  return capitalised((error as Error).message).replace(/[^.!?…]$/u, '$&.');
}
