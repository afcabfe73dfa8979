// Getting files from a person, and telling them what came of each.
import { make } from './dom';

const SHOWN_WARNINGS = 3;
const DOWNLOAD_MS = 60_000;

/** The button, and the hidden chooser that it opens. */
export function fileButton(properties: Partial<HTMLButtonElement>, onChosen: (files: File[]) => void): HTMLElement[] {
  const chooser = make('input', { type: 'file', multiple: true, hidden: true });
  chooser.onchange = () => {
    onChosen(Array.from(chooser.files ?? []));
    chooser.value = '';
  };
  return [make('button', { ...properties, onclick: () => chooser.click() }), chooser];
}

export function saveAs(content: Blob, name: string): void {
  const href = URL.createObjectURL(content);
  make('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

/** `work` is what the server does once it has it all. */
export function describeProgress({ name }: File, share: number, work: string): string {
  return share < 1 ? `Sending ${name}: ${Math.floor(100 * share)}%` : `${work} ${name}…`;
}

export function describeWarnings(warnings: readonly string[]): string[] {
  const more = warnings.length > SHOWN_WARNINGS ? [`and ${warnings.length - SHOWN_WARNINGS} more`] : [];
  return [...warnings.slice(0, SHOWN_WARNINGS), ...more].map((warning) => `Note: ${warning}`);
}

export function describeRefusal(file: File, error: unknown): string {
  return `${file.name} was not added: ${reasonOf(file, error)}`;
}

export function reasonOf({ name }: File, error: unknown): string {
  return (error as Error).message.replace(`${name}: `, '');
}

/** With those inside dropped folders. The items can be read only during the event, so nothing is awaited first. */
export async function droppedFiles({ items }: DataTransfer): Promise<File[]> {
  const found = Array.from(items, async (item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesIn(entry) : (item.getAsFile() ?? []);
  });
  return (await Promise.all(found)).flat();
}

async function filesIn(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) return [await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle))];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  // A folder is read in batches, until an empty one.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
    if (batch.length === 0) return files;
    for (const child of batch) files.push(...(await filesIn(child)));
  }
}
