// The server's places, and which is open. The page's drawer and the headset's menu both show this.
import { ask } from './ask';
import { postFile } from './model-files';
import type { ClientMessage, ServerMessage } from './protocol';
import { PLAIN_PLACE } from './surroundings';

/** Bytes of UTF-8: the server's limit. */
export const LONGEST_NAME = 127;

export interface Listing {
  /** `scene`, `stage`, `scan:ID` or `saved:ID`. */
  id: string;
  name: string;
  /** When, for one that the server has stored. */
  saved?: string;
  /** Square metres, for one with a room. */
  area?: number;
  /** A scan's. */
  height?: number;
  labels?: Readonly<Record<string, number>>;
  /** A saved scene's. */
  props?: number;
  characters?: readonly string[];
}

export interface AddedScan extends Listing {
  /** It took the place of an earlier scan of the same room. */
  replaced: boolean;
  warnings: readonly string[];
}

export interface PlaceHost {
  send(message: ClientMessage): void;
  toast(message: string): void;
}

export function kindOf({ id }: Pick<Listing, 'id'>): 'scene' | 'stage' | 'scan' | 'saved' {
  return id.startsWith('scan:') ? 'scan' : id.startsWith('saved:') ? 'saved' : id === 'stage' ? 'stage' : 'scene';
}

/** Undefined for the scene and the stage, which can't be renamed or deleted. */
export function addressOf({ id }: Pick<Listing, 'id'>): string | undefined {
  return id.includes(':') ? id.replace('scan:', 'scans/').replace('saved:', 'scenes/') : undefined;
}

/** A few words on what it is. */
export function summaryOf(place: Listing): string {
  const { area, props = 0 } = place;
  const size = area === undefined ? [] : [`${area.toFixed(area < 100 ? 1 : 0)} m²`];
  const parts = {
    scene: ['The server’s scene'],
    stage: ['For talking, face to face'],
    scan: ['Scanned room', ...size],
    saved: ['Saved scene', `${props} ${props === 1 ? 'prop' : 'props'}`],
  };
  return parts[kindOf(place)].join(' · ');
}

export class Places {
  /** The scene, the stage, and then the stored ones, oldest first. Each change makes a new array. */
  list: readonly Listing[] = [];
  present = PLAIN_PLACE;
  /** The id of the scene that this player saved last. */
  lastSaved: string | undefined;
  private readonly listeners: (() => void)[] = [];
  private refreshes = 0;

  constructor(private readonly host: PlaceHost) {}

  find(id: string | undefined): Listing | undefined {
    return this.list.find((place) => place.id === id);
  }

  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  /** Call it for each message from the server. */
  receive(message: ServerMessage): void {
    if (message.type === 'place') {
      this.present = message.place;
    } else if (message.type === 'saved') {
      this.lastSaved = message.id;
      this.host.toast(`Saved the scene as “${message.name}”.`);
    } else {
      return;
    }
    this.changed();
    if (this.list.length > 0) void this.refresh();
  }

  /** Call it when a picker opens: others add and delete places too. False if the server can't be reached. */
  async refresh(): Promise<boolean> {
    const turn = ++this.refreshes;
    try {
      const { places } = await ask<{ places: Listing[] }>('GET', 'places');
      if (turn !== this.refreshes || JSON.stringify(places) === JSON.stringify(this.list)) return true;
      this.list = places;
      this.changed();
      return true;
    } catch {
      return false;
    }
  }

  /** For everybody. */
  open(id: string): void {
    this.host.send({ type: 'open', place: id });
  }

  /** It replaces the saved scene of that name. Without one, the server chooses. */
  save(name?: string): void {
    this.lastSaved = undefined;
    this.host.send({ type: 'save', name });
  }

  /** These three reject with the server's reason. `onProgress` gets the share that has been sent. */
  async add(file: File, onProgress: (share: number) => void): Promise<AddedScan> {
    const added = await postFile<AddedScan>(`scans?name=${encodeURIComponent(file.name)}`, file, onProgress);
    await this.refresh();
    return added;
  }

  async rename(place: Listing, name: string): Promise<void> {
    await ask('POST', `${addressOf(place)}?name=${encodeURIComponent(name)}`).finally(() => this.refresh());
  }

  async remove(place: Listing): Promise<void> {
    await ask('DELETE', `${addressOf(place)}`).finally(() => this.refresh());
  }

  private changed(): void {
    for (const listener of this.listeners) listener();
  }
}
