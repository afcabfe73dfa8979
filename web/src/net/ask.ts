// A request to one of the server's JSON routes.

export const MAIN_ROOM = 'main';

/** The server's reason, with the status that it came with. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly status: number,
    /** The body's key that was at fault. */
    readonly field?: string,
  ) {
    super(message);
  }
}

let onSignedOut = (): void => {};

/** Hears of each 401. */
export function whenSignedOut(listener: () => void): void {
  onSignedOut = listener;
}

/** The id of the room that this page shows. */
export function roomId(): string {
  return new URLSearchParams(globalThis.location?.search).get('room') || MAIN_ROOM;
}

/** Of a room's 3D page. */
export function pageOf(room: string): string {
  return room === MAIN_ROOM ? './' : `./?room=${encodeURIComponent(room)}`;
}

/** Makes a route's path be about this page's room. */
export function inRoom(path: string): string {
  const id = roomId();
  return id === MAIN_ROOM ? path : `${path}${path.includes('?') ? '&' : '?'}room=${encodeURIComponent(id)}`;
}

/** `path` is relative to the page. It rejects with the server's reason. */
export async function ask<Answer>(method: string, path: string, body?: object): Promise<Answer> {
  const response = await request(path, { method, body: body && JSON.stringify(body) });
  return (await response.json()) as Answer;
}

/** As `fetch`, but it rejects with the server's reason unless all went well. */
export async function request(path: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(path, init).catch(() => {
    throw new Error('the server can’t be reached');
  });
  if (!response.ok) throw refusalOf(await response.text(), response.headers.get('content-type'), response.status);
  return response;
}

/** The server refuses in JSON what it has worked on, and the rest in text. A proxy before it does so in HTML. */
export function refusalOf(body: string, type: string | null, status: number): Refusal {
  if (status === 401) onSignedOut();
  if (type === 'application/json') {
    const { error, field } = JSON.parse(body) as { error: string; field?: string };
    return new Refusal(error, status, field);
  }
  const vague = status === 413 ? 'it is too large for this server' : `the server gave no answer (${status})`;
  return new Refusal(type?.startsWith('text/html') ? vague : body.trim() || vague, status);
}
