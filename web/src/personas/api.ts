// The routes of docs/mind-routes.md that the two editors use.
import { ask, request } from '../net/ask';
import { postFile } from '../net/model-files';

export interface PersonaFields {
  name: string;
  pronouns: string;
  voice: string;
  personality: string;
}

export interface Persona extends PersonaFields {
  id: number;
  character: string | null;
}

export interface Roster {
  personas: Persona[];
  default_personality: string;
  /** False if the server can't write its data folder. */
  lasting: boolean;
}

export type ListName = 'facts' | 'memories' | 'journal' | 'conversation' | 'habits' | 'animations';

/** Each list's items have some of these. */
export interface Item {
  id: number;
  text?: string;
  about?: string;
  locked?: boolean;
  uses?: number;
  time?: number;
  name?: string;
  weight?: number;
  keyframes?: { time?: number }[];
  kind?: string;
  speaker?: string;
  status?: string;
}

export interface Page {
  items: Item[];
  total: number;
}

/** The character gets a persona if they have none. */
export function listPersonas(character: string): Promise<Roster> {
  return ask('GET', `personas?character=${encodeURIComponent(character)}`);
}

export function givePersona({ id }: Persona, character: string): Promise<Persona> {
  return ask('POST', `personas/${id}`, { character });
}

export function listItems(persona: number, list: ListName, words: string, offset: number, limit: number): Promise<Page> {
  const query = new URLSearchParams({ q: words, offset: String(offset), limit: String(limit) });
  return ask('GET', `personas/${persona}/${list}?${query.toString()}`);
}

export async function importPersona(file: File): Promise<Persona & { warnings: string[] }> {
  return postFile('personas/import', file, () => {});
}

export async function exportPersona(id: number): Promise<Blob> {
  return (await request(`personas/${id}/export`)).blob();
}
