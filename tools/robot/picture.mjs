// Small textures, as PNG files. fflate gives the same bytes everywhere, which Node's own zlib doesn't.
import { gzipSync, zlibSync } from 'fflate';
import { mix } from './fields.mjs';

/** @type {(hex: string) => number[]} */
export const rgb = (hex) => [...Buffer.from(hex.slice(1), 'hex')];

/** @type {(a: number[], b: number[], t: number) => number[]} */
export const blend = (a, b, t) => a.map((value, i) => mix(value, b[i], t));

/** @type {(value: number) => Buffer} */
function word(value) {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

/** @type {(type: string, data: Uint8Array) => Buffer} */
function chunk(type, data) {
  const body = Buffer.concat([Buffer.from(type), data]);
  // A gzip stream ends with the same checksum as PNG's, and then a length.
  const zipped = Buffer.from(gzipSync(body, { level: 0 }));
  return Buffer.concat([word(data.length), body, word(zipped.readUInt32LE(zipped.length - 8))]);
}

/** @type {(width: number, height: number, paint: (u: number, v: number) => number[]) => Uint8Array} */
export function picture(width, height, paint) {
  const stride = 1 + 3 * width;
  const rows = new Uint8ClampedArray(stride * height);
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) rows.set(paint((x + 0.5) / width, (y + 0.5) / height), y * stride + 1 + 3 * x);
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    chunk('IHDR', Buffer.concat([word(width), word(height), Buffer.from([8, 2, 0, 0, 0])])),
    chunk('IDAT', zlibSync(new Uint8Array(rows.buffer))),
    chunk('IEND', new Uint8Array()),
  ]);
}
