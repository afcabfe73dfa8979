// How each of a persona's lists is named, shown and corrected.
import type { Item, ListName } from './api';

export interface ListKind {
  title: string;
  /** As in "Delete all facts". */
  all: string;
  empty: string;
  /** What a correction changes, and its most characters. */
  key: 'text' | 'name' | 'weight';
  longest?: number;
  /** The hint in the field for adding one, if that can be done. */
  adding?: string;
  notes: (item: Item) => (string | false | undefined)[];
}

const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });
const MINUTE = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
const LINE_NOTES: Partial<Record<string, string>> = {
  aside: 'an aside',
  deed: 'an action',
  tool: 'a tool',
  note: 'a note',
  interrupted: 'interrupted',
  waiting: 'not answered',
  failed: 'failed',
};

const when = ({ time }: Item, format = DAY): string | undefined => (time ? format.format(1000 * time) : undefined);
const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? '' : 's'}`;
const recalled = ({ uses = 0 }: Item): string | false => uses > 0 && `recalled ${count(uses, 'time')}`;

export const LISTS: Record<ListName, ListKind> = {
  facts: {
    title: 'Facts',
    all: 'all facts',
    empty: 'No facts yet. They note what they learn about people as you talk.',
    key: 'text',
    longest: 1000,
    adding: 'Add a fact',
    notes: (item) => [`About ${item.about || 'you'}`, when(item), recalled(item)],
  },
  memories: {
    title: 'Memories',
    all: 'all memories',
    empty: 'No memories yet. They keep what seems worth remembering.',
    key: 'text',
    longest: 1000,
    adding: 'Add a memory',
    notes: (item) => [when(item), recalled(item)],
  },
  journal: {
    title: 'Journal',
    all: 'the whole journal',
    empty: 'Nothing in the journal yet.',
    key: 'text',
    longest: 4000,
    adding: 'Add an entry',
    notes: (item) => [when(item, MINUTE), recalled(item)],
  },
  conversation: {
    title: 'Conversation',
    all: 'the whole conversation',
    empty: 'Nothing has been said yet.',
    key: 'text',
    longest: 65535,
    notes: (item) => [item.speaker, when(item, MINUTE), LINE_NOTES[item.kind ?? ''], LINE_NOTES[item.status ?? '']],
  },
  habits: {
    title: 'Habits',
    all: 'all habits',
    empty: 'No habits yet. They grow from what the character does after settling down.',
    key: 'weight',
    notes: ({ weight }) => [`Weight ${weight}`],
  },
  animations: {
    title: 'Animations',
    all: 'all animations',
    empty: 'No animations yet. Ask them to make up a move, and give it a name.',
    key: 'name',
    longest: 63,
    notes: (item) => [Array.isArray(item.keyframes) && count(item.keyframes.length, 'keyframe'), when(item)],
  },
};

export function headlineOf({ text, name = '', weight }: Item): string {
  return text ?? (weight === undefined ? name : name.replaceAll('_', ' '));
}
