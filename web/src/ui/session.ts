// This tab's storage. It may be blocked or full, and what would go there then lasts only as long as the page.
export function withSession<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}
