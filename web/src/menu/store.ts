// Keeps the settings and the profile in the browser. What it can't read, it never destroys.
import { choiceOf, type Chosen, MEASUREMENTS, SETTING_IDS, type SettingId, type Value } from './settings';
import type { Profile } from './wire';

const KEY = 'tactus.settings';
const DAMAGED_KEY = 'tactus.settings.damaged';
const VERSION = 1;

const NEWER = 'The saved settings are from a newer Tactus, and are left as they are. Changes last until you reload.';
const DAMAGED = 'The saved settings were damaged. A copy is kept, and the defaults are in use.';
const UNAVAILABLE = 'This browser is not letting Tactus save settings. Changes last until you reload.';

type Fields = Record<string, unknown>;

interface Saved extends Fields {
  settings: Fields;
  profile: Fields;
}

export class Store {
  readonly chosen: Chosen = {};
  profile: Profile = {};
  private warning = '';

  /** `storage` is a function because merely naming localStorage can throw. */
  constructor(
    private readonly storage: () => Storage,
    private readonly onWarning: (message: string) => void,
  ) {}

  load(): void {
    this.withSaved(({ settings, profile }) => {
      for (const id of SETTING_IDS) {
        const choice = choiceOf(id, settings[id]);
        if (choice) this.chosen[id] = choice.value;
      }
      for (const { key, least, most } of MEASUREMENTS) {
        const metres = profile[key];
        if (typeof metres === 'number' && metres >= least && metres <= most) this.profile[key] = metres;
      }
    });
  }

  choose(id: SettingId, value: Value): void {
    this.chosen[id] = value;
    this.withSaved((saved) => this.write({ ...saved, settings: { ...saved.settings, [id]: value } }));
  }

  setProfile(profile: Profile): void {
    this.profile = profile;
    const known = Object.fromEntries(MEASUREMENTS.map(({ key }) => [key, profile[key]]));
    this.withSaved((saved) => this.write({ ...saved, profile: { ...saved.profile, ...known } }));
  }

  /** Reads afresh each time, so that a change keeps unknown keys, and what another tab has saved since. */
  private withSaved(use: (saved: Saved) => void): void {
    try {
      const text = this.storage().getItem(KEY);
      const saved = text === null ? blank() : parse(text);
      if (saved === 'newer') return this.warn(NEWER);
      if (saved !== 'damaged') return use(saved);
      this.setAside(text ?? '');
      use(blank());
    } catch {
      this.warn(UNAVAILABLE);
    }
  }

  private setAside(text: string): void {
    const storage = this.storage();
    let key = DAMAGED_KEY;
    for (let copy = 2; storage.getItem(key) !== null; copy++) key = `${DAMAGED_KEY}.${copy}`;
    storage.setItem(key, text);
    storage.removeItem(KEY);
    this.warn(DAMAGED);
  }

  private write(saved: Saved): void {
    this.storage().setItem(KEY, JSON.stringify(saved));
  }

  private warn(message: string): void {
    if (message !== this.warning) this.onWarning(message);
    this.warning = message;
  }
}

function blank(): Saved {
  return { version: VERSION, settings: {}, profile: {} };
}

function parse(text: string): Saved | 'newer' | 'damaged' {
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch {
    return 'damaged';
  }
  if (!isFields(data)) return 'damaged';
  const { version, settings = {}, profile = {} } = data;
  if (typeof version === 'number' && version > VERSION) return 'newer';
  return version === VERSION && isFields(settings) && isFields(profile) ? { ...data, settings, profile } : 'damaged';
}

function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
