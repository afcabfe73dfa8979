// The admins' catalogue of characters, as both /home and /admin show it.
import { ask } from '../net/ask';
import type { PersonaFields } from '../personas/api';
import { type Child, facts, initial, own, prose, row, strong } from './kit/parts';

export interface Listed extends PersonaFields {
  id: number;
  avatar: string | null;
}

export async function listCharacters(): Promise<Listed[]> {
  return (await ask<{ characters: Listed[] }>('GET', 'characters')).characters;
}

export function characterRow({ name, pronouns, personality, avatar }: Listed, actions: Child[]): HTMLElement {
  const about = prose(personality);
  about.classList.add('brief', 'hint');
  const head = [strong(name), facts(pronouns && own(pronouns), avatar !== null && 'With an avatar')];
  return row({ label: name, lead: initial(name), head, body: [about], actions });
}
