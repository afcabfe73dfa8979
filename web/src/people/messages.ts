// The socket's messages about people, as docs/sharing.md describes them.
export interface Person {
  /** Their account's. Without accounts, it lasts over a rejoin. A player's name can pass to somebody else; this can't. */
  id: number;
  player: string;
  /** Any text. */
  name: string;
  role: string;
  host: boolean;
  moderates: boolean;
  muted: boolean;
  /** By this client. */
  ignored: boolean;
}

export interface Text {
  id: number;
  from: string;
  name: string;
  text: string;
  /** Seconds since 1970. */
  time: number;
  /** Only on the sender's copy. */
  key?: string;
  earlier?: boolean;
}

export type Sanction = 'mute' | 'unmute' | 'remove' | 'keep_out';

export type Audience = 'nobody' | 'everybody' | readonly string[] | { except: readonly string[] };
export type Consent = Record<'touch' | 'push' | 'grab', Audience>;

export type PeopleMessage =
  | { type: 'people'; title: string; accounts: boolean; people: readonly Person[] }
  | { type: 'load'; overloaded: boolean }
  | (Text & { type: 'text' })
  | { type: 'text_deleted'; id?: number; through?: number; from?: string };

export type PeopleRequest =
  | { type: 'text'; text: string; key: string }
  | { type: 'moderate'; do: Sanction; who: string }
  | { type: 'ignore'; who: string; on: boolean }
  | { type: 'command'; command: { do: 'set_consent'; player: string; consent: Consent } };
