// Avatars' files. Each is fetched once by its hash, and freed when nobody has it.
import type { Texture } from 'three';
import { inRoom } from '../../net/ask';
import type { AvatarDescription } from '../../net/protocol';

export interface AvatarFile {
  glb: ArrayBuffer;
  description: AvatarDescription;
  /** By their indices in the file. They are most of an avatar's memory, so its instances share them. */
  textures: Map<number, Promise<Texture | null>>;
}

export class AvatarFiles {
  private readonly entries = new Map<string, { users: number; file: Promise<AvatarFile> }>();

  /** Each call needs a release, even if it fails. */
  acquire(asset: string): Promise<AvatarFile> {
    const entry = this.entries.get(asset) ?? { users: 0, file: fetchFile(asset) };
    this.entries.set(asset, entry);
    entry.users++;
    return entry.file;
  }

  release(asset: string): void {
    const entry = this.entries.get(asset);
    if (!entry || --entry.users > 0) return;
    this.entries.delete(asset);
    // Whoever acquired it has reported a failure.
    entry.file.then(freeTextures).catch(() => undefined);
  }
}

async function fetchFile(asset: string): Promise<AvatarFile> {
  const path = `avatars/${encodeURIComponent(asset)}`;
  const [glb, description] = await Promise.all([
    get(path).then((response) => response.arrayBuffer()),
    get(`${path}.json`).then((response) => response.json() as Promise<AvatarDescription>),
  ]);
  return { glb, description, textures: new Map() };
}

async function get(path: string): Promise<Response> {
  const response = await fetch(inRoom(path));
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response;
}

async function freeTextures({ textures }: AvatarFile): Promise<void> {
  for (const texture of await Promise.all(textures.values())) {
    texture?.dispose();
    if (texture?.image instanceof ImageBitmap) texture.image.close();
  }
}
