// The socket's messages about people, as docs/sharing.md describes them.
export interface Person {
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
  | (Text & { type: 'text' });

export type PeopleRequest =
  | { type: 'text'; text: string; key: string }
  | { type: 'moderate'; do: Sanction; who: string }
  | { type: 'ignore'; who: string; on: boolean }
  | { type: 'command'; command: { do: 'set_consent'; player: string; consent: Consent } };
