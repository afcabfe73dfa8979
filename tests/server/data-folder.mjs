// What the tests of the data folder share.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** A scene that is quick to start: it has no character. */
export const scene = { version: 1, tick_rate: 30, players: [{ name: 'ada' }] };

/** Every file's bytes, by its path in the folder. One that goes while it is listed is left out. */
export function readFolder(folder) {
  const files = {};
  for (const name of readdirSync(folder, { recursive: true }).sort()) {
    try {
      if (statSync(join(folder, name)).isFile()) files[name] = readFileSync(join(folder, name));
    } catch (error) {
      if (error.code !== 'ENOENT') throw error;
    }
  }
  return files;
}

let keys = 0;

/** Resolves to the sender's copy of the message, or to the error that refuses it. */
export function sendText(client, text, key = `key-${keys++}`) {
  const answered = new Promise((resolve, reject) => {
    const listen = (data, isBinary) => {
      const message = isBinary ? {} : JSON.parse(data);
      if (message.key !== key) return;
      client.socket.off('message', listen).off('close', leave);
      resolve(message);
    };
    const leave = () => reject(new Error('the socket closed'));
    client.socket.on('message', listen).once('close', leave);
    client.closed.then(leave);
  });
  client.send({ type: 'text', text, key });
  return answered;
}
