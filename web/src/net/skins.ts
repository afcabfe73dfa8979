// Each character's shell, fetched when the mouse's hands first come near them.
import { type Skin, SkinLoader } from '../study/skin';
import type { Character } from './protocol';

export class Skins {
  private readonly loaders = new Map<string, SkinLoader>();

  constructor(private readonly onFailure: (message: string) => void) {}

  /** Undefined until it has come. */
  of(name: string, { avatar, skin }: Character): Skin | undefined {
    const loader = this.loaders.get(name) ?? new SkinLoader(this.onFailure);
    this.loaders.set(name, loader);
    loader.follow(avatar, skin, performance.now() / 1000);
    return loader.skin;
  }

  keepOnly(present: ReadonlyMap<string, unknown>): void {
    for (const name of this.loaders.keys()) if (!present.has(name)) this.loaders.delete(name);
  }
}
