// The mind's routes, as a program would use them.

/** `ask(method, path, body)` resolves to the status and the reply, parsed if it is JSON. A string is sent as it is. */
export function asker(server) {
  return async (method, path, body, options) => {
    const sent = typeof body === 'string' || Buffer.isBuffer(body) ? body : JSON.stringify(body);
    const response = await fetch(new URL(path, server.url), { method, body: sent, ...options });
    const text = await response.text();
    const isJson = response.headers.get('content-type') === 'application/json';
    return { status: response.status, text, ...(isJson ? JSON.parse(text) : { error: text }) };
  };
}

export const NOD = [{ time: 0.6, degrees: { head: { bend: 20 } } }];

/** An export with something in every list. */
export function exportedWren(more) {
  const kept = { locked: false, uses: 0, time: 1700000000, used: 0 };
  const said = { status: 'done', time: 1700000000 };
  return {
    format: 'tactus-persona',
    version: 1,
    persona: { name: 'Wren', pronouns: 'she/her', voice: 'soft', personality: 'You love birds.\nAnd puns.' },
    mood: { valence: -0.25, energy: 0.5, time: 1700000000 },
    memories: [{ ...kept, text: 'We built a tower of six cubes.', locked: true, uses: 3, used: 1700000500 }],
    facts: [
      { ...kept, about: '', text: 'Ada’s dog is called Biscuit.' },
      { ...kept, about: 'Zoë', text: 'Zoë lives in Kraków.' },
    ],
    journal: [{ ...kept, text: 'A quiet day.' }],
    habits: [{ name: 'draw_up_knee', weight: 4 }],
    animations: [{ name: 'Nod', keyframes: NOD, time: 1700000000 }],
    conversation: [
      { ...said, kind: 'player', speaker: 'Ada', text: 'Shall we go to the café?' },
      { ...said, kind: 'character', speaker: 'Wren', text: 'Gladly.', detail: '{}' },
    ],
    ...more,
  };
}
