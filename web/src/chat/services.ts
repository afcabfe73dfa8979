// The server's models, tools and personas, by the routes of docs/mind-routes.md. Each call rejects with its reason.
import { ask } from '../net/ask';
import type { Gate } from './wording';

export type Role = 'main' | 'fast' | 'speech' | 'transcription';

export interface Provider {
  url: string;
  model: string;
  /** Tokens, and seconds. Zero or null where they aren't set. */
  context: number | null;
  timeout: number | null;
  has_key: boolean;
  local: boolean;
  from_environment: boolean;
}

export interface Providers extends Record<Role, Provider> {
  passive: { gate: Gate; initiative: boolean };
}

export type ProviderChange = Partial<Record<'url' | 'model' | 'key' | 'context' | 'timeout', string | number | null>>;

export type Trial = { ok: true; models: readonly string[] } | { ok: false; error: string };

export interface ToolServer {
  name: string;
  transport: string;
  target: string;
  on: boolean;
  state: 'off' | 'starting' | 'ready' | 'failed';
  error?: string | null;
  tools: readonly { name: string; description: string; allowed: boolean }[];
}

export interface Tools {
  file: string;
  error?: string | null;
  servers: readonly ToolServer[];
}

export type ToolChange = { server: string; on: boolean } | { server: string; tool: string; allowed: false };

export interface PersonaListing {
  id: number;
  name: string;
  character: string | null;
}

export class Services {
  /** As the server last gave them. */
  providers: Providers | undefined;
  /** For a page that has no timer to look at them by. */
  onChange = (): void => {};

  async loadProviders(): Promise<void> {
    this.take(await ask('GET', 'providers'));
  }

  async setProvider(role: Role, change: ProviderChange): Promise<void> {
    this.take(await ask('POST', `providers/${role}`, change));
  }

  async setManner(change: Partial<Providers['passive']>): Promise<void> {
    this.take(await ask('POST', 'providers/passive', change));
  }

  tryProvider(role: Role, change: ProviderChange): Promise<Trial> {
    return ask('POST', `providers/${role}/try`, change);
  }

  tools(change?: ToolChange): Promise<Tools> {
    return ask(change ? 'POST' : 'GET', 'tools', change);
  }

  async personas(character: string): Promise<readonly PersonaListing[]> {
    const path = `personas?character=${encodeURIComponent(character)}`;
    return (await ask<{ personas: PersonaListing[] }>('GET', path)).personas;
  }

  async givePersona(id: number, character: string): Promise<void> {
    await ask('POST', `personas/${id}`, { character });
  }

  private take(providers: Providers): void {
    this.providers = providers;
    this.onChange();
  }
}
