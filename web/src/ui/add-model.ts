// Files that are dropped on the page, or picked with "Add a model", become props. What happens is shown as text.
import { isModel, selfContained, sendModel } from '../net/model-files';
import type { BodiesView } from '../view/bodies';
import { element } from './panel';

const SUCCESS_MS = 4000;
const TROUBLE_MS = 15_000;
const SHOWN_WARNINGS = 3;

export class ModelAdder {
  private readonly status = document.createElement('p');
  /** What has come of each model since the status was last cleared. */
  private lines: string[] = [];
  private troubled = false;
  private timer = 0;
  /** One at a time, so that each is put clear of the last. */
  private queue = Promise.resolve();

  constructor(private readonly bodies: BodiesView) {
    Object.assign(this.status, { id: 'model-status', className: 'card', role: 'status' });
    this.status.style.whiteSpace = 'pre-line';
    element('toast').after(this.status);
    bodies.models.onFailure = ({ message }) => this.report(`A model is drawn as its colliders: ${message}`, true);
  }

  start(): void {
    const picker = Object.assign(document.createElement('input'), { type: 'file', multiple: true, hidden: true });
    picker.onchange = () => {
      this.add(Promise.resolve(Array.from(picker.files ?? [])));
      picker.value = '';
    };
    const button = Object.assign(document.createElement('button'), {
      id: 'add-model',
      textContent: 'Add a model',
      title: 'A .glb, or a .gltf with its .bin and images. You can also drop them on the page.',
      onclick: () => picker.click(),
    });
    element('reset').before(button, picker);

    addEventListener('dragover', (event) => {
      if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
    });
    addEventListener('drop', (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      this.add(droppedFiles(event.dataTransfer));
    });
  }

  private add(chosen: Promise<File[]>): void {
    this.queue = this.queue
      .then(async () => {
        const files = await chosen;
        const models = files.filter(isModel);
        if (models.length === 0) this.report('A model is a .glb file, or a .gltf with its .bin and images.', true);
        for (const model of models) await this.addOne(model, files);
      })
      .catch(({ message }: Error) => this.report(`The files could not be read: ${message}`, true));
  }

  private async addOne(model: File, files: readonly File[]): Promise<void> {
    try {
      this.show(`Reading ${model.name}…`);
      const whole = await selfContained(model, files);
      const { name, warnings } = await sendModel(whole, model.name, this.bodies.spotAhead(), (share) =>
        this.show(share < 1 ? `Sending ${model.name}: ${Math.floor(100 * share)}%` : `Shaping ${model.name}…`),
      );
      const more = warnings.length > SHOWN_WARNINGS ? [`and ${warnings.length - SHOWN_WARNINGS} more`] : [];
      const notes = [...warnings.slice(0, SHOWN_WARNINGS), ...more].map((warning) => `Note: ${warning}`);
      this.report([`Added ${name}.`, ...notes].join('\n'), notes.length > 0);
    } catch (error) {
      this.report(`${model.name} was not added: ${(error as Error).message.replace(`${model.name}: `, '')}`, true);
    }
  }

  private show(...progress: string[]): void {
    clearTimeout(this.timer);
    this.status.textContent = [...this.lines, ...progress].join('\n');
  }

  private report(line: string, trouble: boolean): void {
    this.lines.push(line);
    this.troubled ||= trouble;
    this.show();
    this.timer = setTimeout(() => this.clear(), this.troubled ? TROUBLE_MS : SUCCESS_MS);
  }

  private clear(): void {
    this.lines = [];
    this.troubled = false;
    this.show();
  }
}

/** With those inside dropped folders. The items can be read only during the event, so nothing is awaited first. */
async function droppedFiles({ items }: DataTransfer): Promise<File[]> {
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
