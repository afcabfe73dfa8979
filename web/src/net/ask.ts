// A request to one of the server's JSON routes.
import { refusalOf } from './model-files';

/** `path` is relative to the page. It rejects with the server's reason. */
export async function ask<Answer>(method: string, path: string, body?: object): Promise<Answer> {
  const response = await fetch(path, { method, body: body && JSON.stringify(body) }).catch(() => {
    throw new Error('the server can’t be reached');
  });
  if (!response.ok) throw refusalOf(await response.text(), response.headers.get('content-type'));
  return (await response.json()) as Answer;
}
