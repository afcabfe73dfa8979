// Turns the files that a person chose into one model that needs no other, and sends it to the room.
import type { Triple } from '../pose';
import { inRoom, refusalOf } from './ask';

/** The server's limit. A browser can't read a refusal that comes while it is still sending. */
const MAX_MIB = 64;

const GLB_MAGIC = 0x46546c67;
const GLB_JSON_SIZE_AT = 12;
const GLB_JSON_AT = 20;

export interface Added {
  name: string;
  warnings: readonly string[];
}

interface Gltf {
  buffers?: { uri?: unknown }[];
  images?: { uri?: unknown }[];
  skins?: unknown[];
  extensions?: Record<string, unknown>;
}

export function isModel(file: File): boolean {
  return /\.(glb|gltf|vrm)$/i.test(file.name);
}

/** Only the server can tell whether a rigged model is a humanoid, or what is wrong with a file. */
export async function kindOf(model: File): Promise<'avatar' | 'rigged' | 'prop'> {
  if (/\.vrm$/i.test(model.name)) return 'avatar';
  if (model.size > MAX_MIB * 2 ** 20) return 'prop';
  const head = new DataView(await model.slice(0, GLB_JSON_AT).arrayBuffer());
  const isGlb = head.byteLength === GLB_JSON_AT && head.getUint32(0, true) === GLB_MAGIC;
  const json = isGlb ? model.slice(GLB_JSON_AT, GLB_JSON_AT + head.getUint32(GLB_JSON_SIZE_AT, true)) : model;
  const gltf = parse(await json.text());
  if (gltf?.extensions?.VRM || gltf?.extensions?.VRMC_vrm) return 'avatar';
  return gltf?.skins?.length ? 'rigged' : 'prop';
}

/** Embeds the buffers and images that a .gltf names, which are looked for among `files` by their names alone. */
export async function selfContained(model: File, files: readonly File[]): Promise<Blob> {
  if (!/\.gltf$/i.test(model.name)) return model;
  checkSize(model.size);
  const gltf = parse(await model.text());
  // The server says best what is wrong with a file.
  if (!gltf) return model;

  const links = [gltf.buffers ?? [], gltf.images ?? []].flat().flatMap((item) => {
    if (typeof item?.uri !== 'string' || item.uri.startsWith('data:')) return [];
    const name = baseName(item.uri);
    const file =
      files.find((file) => file.name === name) ?? files.find((file) => file.name.toLowerCase() === name.toLowerCase());
    return [{ item, name, file }];
  });
  const missing = new Set(links.filter(({ file }) => !file).map(({ name }) => name));
  if (missing.size > 0) throw new Error(`it needs ${[...missing].join(', ')}. Add all of its files together.`);
  checkSize(links.reduce((sum, { file }) => sum + (file?.size ?? 0), 0));
  for (const { item, file } of links) if (file) item.uri = await dataUrl(file);
  return new Blob([JSON.stringify(gltf)]);
}

/** `at` is where the middle of its underside goes. `onProgress` gets the share that has been sent. */
export function sendModel(model: Blob, name: string, at: Triple, onProgress: (share: number) => void): Promise<Added> {
  const place = at.map((value) => value.toFixed(3)).join();
  return postFile(`models?name=${encodeURIComponent(name)}&at=${place}`, model, onProgress);
}

/** Resolves to the server's answer, and rejects with its reason. */
export function postFile<Answer>(
  url: string,
  file: Blob,
  onProgress: (share: number) => void,
  maxMib = MAX_MIB,
): Promise<Answer> {
  checkSize(file.size, maxMib);
  return new Promise((resolve, reject) => {
    // fetch can't tell how an upload is going.
    const request = new XMLHttpRequest();
    request.open('POST', inRoom(url));
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    request.onerror = () => reject(new Error('the connection to the server failed.'));
    request.onload = () => {
      const text = request.responseText;
      if (request.status < 300) resolve(JSON.parse(text) as Answer);
      else reject(refusalOf(text, request.getResponseHeader('content-type'), request.status));
    };
    request.send(file);
  });
}

function checkSize(bytes: number, maxMib = MAX_MIB): void {
  if (bytes <= maxMib * 2 ** 20) return;
  throw new Error(`it comes to ${Math.ceil(bytes / 2 ** 20)} MiB, and a file may have at most ${maxMib} MiB.`);
}

function parse(text: string): Gltf | null {
  try {
    return JSON.parse(text) as Gltf | null;
  } catch {
    return null;
  }
}

function baseName(uri: string): string {
  const name = uri.split(/[/\\]/).at(-1) ?? uri;
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

function dataUrl(file: File): Promise<string> {
  const type = file.type.startsWith('image/') ? file.type : 'application/octet-stream';
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new Error(`${file.name} can't be read.`));
    reader.readAsDataURL(new Blob([file], { type }));
  });
}
