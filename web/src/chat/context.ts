// What every part of the chat is given, on the page and in the headset.
import type { Voice } from '../audio/voice';
import type { Conversation } from './conversation';
import type { Services } from './services';
import type { Gate, Remedy } from './wording';

export interface Context {
  readonly talk: Conversation;
  readonly voice: Voice;
  readonly services: Services;
  /** Seconds. */
  now(): number;
  remedy(remedy: Remedy): void;
  setGate(gate: Gate): void;
}

/** Seconds for which a request for approval takes no answer, so that nothing meant for something else gives one. */
export const GUARD_SECONDS = 0.8;

export const VERDICTS = [
  { verdict: 'deny', label: 'Deny' },
  { verdict: 'always', label: 'Always allow' },
  { verdict: 'once', label: 'Allow once' },
] as const;

export type MicrophoneSwitch = Exclude<Voice['mode'], 'off'>;

/** Whether to offer the switch for talking to people only. It stays while it is on, to be turned off. */
export function offersPeople({ company, mode }: Voice): boolean {
  return company || mode === 'people';
}

/** Turns it on, or off if it is on already. */
export function toggleMicrophone(voice: Voice, mode: MicrophoneSwitch): void {
  voice.setMode(voice.mode === mode ? 'off' : mode);
}
