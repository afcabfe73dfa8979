// The server's avatars, and who has which. The page's picker and the headset's menu both show this.
import { inRoom, type Refusal, request } from './ask';
import { ownKey } from './me';
import { postFile } from './model-files';
import type { AvatarDescription, ClientMessage, Frame, ServerMessage } from './protocol';

const KEY = 'tactus.avatar';
const VERSION = 1;

export interface Avatar extends AvatarDescription {
  /** Somebody added it: it is neither built in nor the scene's. */
  removable: boolean;
  /** Its mesh isn't a body, so capsules stand in for its skin. */
  capsules: boolean;
  /** Whether there is a picture at `avatars/ASSET/thumbnail`. */
  thumbnail: boolean;
}

export interface AddedAvatar extends Avatar {
  warnings: readonly string[];
}

export interface AvatarHost {
  send(message: ClientMessage): void;
  toast(message: string): void;
  /** Chooses the full rig, as the menu's setting does. Without it no avatar shows. */
  switchBodyOn(): void;
}

export class Avatars {
  /** The built-in one first. Each change makes a new array. */
  list: readonly Avatar[] = [];
  /** The asset that each character has, by their name. Each change makes a new map. */
  characters: ReadonlyMap<string, string> = new Map();
  private readonly listeners: (() => void)[] = [];
  /** Null is no avatar. Until there is a choice, the scene's stands. */
  private chosen: string | null | undefined;
  private shown: string | null = null;
  private refreshes = 0;

  /** `storage` is a function because merely naming localStorage can throw. */
  constructor(
    private readonly host: AvatarHost,
    private readonly storage: () => Storage = () => localStorage,
  ) {
    this.chosen = this.recall();
  }

  /** What this player wears, or will once it has loaded and their body is on. */
  get worn(): string | null {
    return this.chosen === null || this.find(this.chosen) ? (this.chosen ?? null) : this.shown;
  }

  /** Whether the room shows them in it yet. */
  get dressed(): boolean {
    return this.worn === this.shown;
  }

  find(asset: string | null | undefined): Avatar | undefined {
    return this.list.find((avatar) => avatar.asset === asset);
  }

  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  /** Call it for each message from the server. */
  receive(message: ServerMessage): void {
    if (message.type === 'welcome') void this.rejoin();
    if (message.type === 'frame') this.observe(message.frame, message.player);
    // An avatar that fails to load leaves the list.
    if (message.type === 'error' && !this.dressed) void this.refresh();
  }

  /** Call it when a picker opens: others add and remove avatars too. False if the server can't be reached. */
  async refresh(): Promise<boolean> {
    const turn = ++this.refreshes;
    try {
      const response = await request(inRoom('avatars'));
      const { avatars } = (await response.json()) as { avatars: Avatar[] };
      if (turn === this.refreshes || this.list.length === 0) this.setList(avatars);
      return true;
    } catch {
      return false;
    }
  }

  /** Null takes it off. The choice is remembered. */
  wear(asset: string | null): void {
    this.choose(asset);
    if (asset !== null) this.host.switchBodyOn();
    this.host.send({ type: 'avatar', asset });
  }

  give(character: string, asset: string): void {
    this.host.send({ type: 'avatar', asset, character });
  }

  /** Rejects with the server's reason. `onProgress` gets the share that has been sent. */
  async add(file: Blob, name: string, onProgress: (share: number) => void): Promise<AddedAvatar> {
    const added = await postFile<AddedAvatar>(`avatars?name=${encodeURIComponent(name)}`, file, onProgress);
    if (!this.find(added.asset)) this.setList([...this.list, added]);
    return added;
  }

  /** Rejects with the server's reason. The server takes it off whoever has it. */
  async remove(asset: string): Promise<void> {
    await request(inRoom(`avatars/${asset}`), { method: 'DELETE' }).catch((error: Refusal) => {
      if (error.status !== 404) throw error;
    });
    if (this.chosen === asset) this.choose(null);
    this.setList(this.list.filter((avatar) => avatar.asset !== asset));
  }

  /** A choice that this server lacks is kept, since the next one at this address may have it. */
  private async rejoin(): Promise<void> {
    const listed = await this.refresh();
    if (this.chosen === undefined) return;
    if (this.chosen === null || !listed || this.find(this.chosen)) {
      this.host.send({ type: 'avatar', asset: this.chosen });
    } else {
      this.host.toast('The avatar that you last wore is no longer on this server. Pick another under Avatar.');
    }
  }

  private observe({ players, characters = {} }: Frame, player: string): void {
    const shown = players[player]?.avatar?.asset ?? null;
    const cast = Object.entries(characters).map(([name, { avatar }]) => [name, avatar] as const);
    const same = cast.length === this.characters.size && cast.every(([name, has]) => this.characters.get(name) === has);
    if (same && shown === this.shown) return;

    const takenOff = this.shown !== null && this.shown === this.chosen && shown === null;
    this.shown = shown;
    if (!same) this.characters = new Map(cast);
    this.changed();
    // Somebody else may have removed or added one.
    if (takenOff || (this.list.length > 0 && cast.some(([, asset]) => !this.find(asset)))) void this.refresh();
  }

  /** An answer that is still on its way is older than this. */
  private setList(list: readonly Avatar[]): void {
    this.refreshes++;
    if (JSON.stringify(list) === JSON.stringify(this.list)) return;
    this.list = list;
    this.changed();
  }

  private changed(): void {
    for (const listener of this.listeners) listener();
  }

  private choose(asset: string | null): void {
    this.chosen = asset;
    this.changed();
    try {
      if (Number(this.readSaved().version) > VERSION) throw new Error('a newer Tactus saved the choice');
      this.storage().setItem(ownKey(KEY), JSON.stringify({ version: VERSION, asset }));
    } catch {
      this.host.toast('Your choice of avatar could not be saved in this browser. It lasts until you reload.');
    }
  }

  private recall(): string | null | undefined {
    const { version, asset } = this.readSaved();
    return version === VERSION && (asset === null || typeof asset === 'string') ? asset : undefined;
  }

  private readSaved(): { version?: unknown; asset?: unknown } {
    try {
      return (JSON.parse(this.storage().getItem(ownKey(KEY)) ?? '{}') as object | null) ?? {};
    } catch {
      return {};
    }
  }
}
