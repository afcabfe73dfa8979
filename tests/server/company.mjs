// What the tests of shared rooms share.
import { once } from 'node:events';
import { connect, openSocket } from '../support/client.mjs';

export const enter = (person, room, query) => connect(person.server, person.socket(room, query));

/** The code with which the server closes their socket. */
export async function refusal(person, room, query) {
  const [code] = await once(openSocket(person.server, person.socket(room, query)), 'close');
  return code;
}

export const all = (client, type) => client.received.filter((message) => message.type === type);
export const ball = (name, more) => ({ name, shape: { sphere: 0.05 }, mass: 1, pose: [3, 0.05, 3], ...more });

/** Waits until the client's newest `people` passes the test, and gives its entries by player. */
export async function people(client, test = () => true) {
  const newest = () => Object.fromEntries((all(client, 'people').at(-1)?.people ?? []).map((one) => [one.player, one]));
  await client.frame(() => newest()[client.welcome.player] && test(newest()));
  return newest();
}

/** The last that the host's recording has. */
export async function lastConsent(host, query = '') {
  const { text } = await host.get(`/recording${query}`);
  return JSON.parse([...text.matchAll(/"do":"set_consent".*?"consent":(\{[^{}]*\})/g)].at(-1)[1]);
}

let keys = 0;

/** Gives the acknowledgement. */
export function tell(client, text, key = `key-${++keys}`) {
  client.send({ type: 'text', text, key });
  return client.next('text', (message) => message.key === key);
}

/** The errors that each batch of messages gets from the socket itself, which answers in order. */
export async function errorsByBatch(client, batches) {
  let first = client.received.length;
  for (const batch of batches) for (const message of [...batch, { type: 'end', version: 0 }]) client.send(message);
  const found = [];
  while (found.length < batches.length) {
    const end = client.received.indexOf(await client.next('error', ({ message }) => message.startsWith('"version"')));
    found.push(client.received.slice(first, end).filter(({ type }) => type === 'error'));
    first = end + 1;
  }
  return found;
}

export const errorsFor = async (client, ...messages) => (await errorsByBatch(client, [messages]))[0];

/** Until the room has acted on all that the client has sent. */
export async function settle(client) {
  const verb = `nothing-${++keys}`;
  client.command({ do: verb });
  await client.event({ type: 'refused', command: verb });
}
