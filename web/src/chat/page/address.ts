// The chat page's address, which is `#chat`, or `#chat/NAME` for one character.

/** Undefined for any other address. */
export function readAddress(hash: string): { character: string | undefined } | undefined {
  const found = /^#chat(?:\/(.*))?$/.exec(hash);
  if (!found) return undefined;
  try {
    return { character: found[1] ? decodeURIComponent(found[1]) : undefined };
  } catch {
    return { character: undefined };
  }
}

export function addressOf(character: string | undefined): string {
  return character === undefined ? '#chat' : `#chat/${encodeURIComponent(character)}`;
}
