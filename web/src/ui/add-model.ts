// Files that are dropped on the page, or picked with "Add a model", become props or avatars, and dropped scans become
// places. What happens is shown as text.
import type { Avatars } from '../net/avatars';
import { here } from '../net/me';
import { isModel, kindOf, selfContained, sendModel } from '../net/model-files';
import type { BodiesView } from '../view/bodies';
import type { AvatarPicker } from './avatar-picker';
import { describeProgress, describeRefusal, describeWarnings, droppedFiles, fileButton, reasonOf } from './files';
import { element } from './panel';
import type { PlacePicker } from './place-picker';

const SUCCESS_MS = 4000;
const TROUBLE_MS = 15_000;
const NOT_HOST = 'Only the room’s host can add props and scans to it.';
const NO_MODEL = 'A model is a .glb file, or a .gltf with its .bin and images. An avatar may also be a .vrm.';

export class ModelAdder {
  private readonly status = document.createElement('p');
  /** What has come of each model since the status was last cleared. */
  private lines: string[] = [];
  private troubled = false;
  private timer = 0;
  /** One at a time, so that each is put clear of the last. */
  private queue = Promise.resolve();

  constructor(
    private readonly bodies: BodiesView,
    private readonly avatars: Avatars,
    private readonly picker: AvatarPicker,
    private readonly places: PlacePicker,
  ) {
    Object.assign(this.status, { id: 'model-status', className: 'card', role: 'status' });
    this.status.style.whiteSpace = 'pre-line';
    element('toast').after(this.status);
    bodies.models.onFailure = ({ message }) => this.report(`A model is drawn as its colliders: ${message}`, true);
  }

  start(): void {
    const title = 'A .glb, or a .gltf with its .bin and images. You can also drop them on the page.';
    const onChosen = (files: File[]): void => this.add(Promise.resolve(files), false);
    if (here.hosts)
      element('reset').before(...fileButton({ id: 'add-model', textContent: 'Add a model', title }, onChosen));

    addEventListener('dragover', (event) => {
      if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
    });
    addEventListener('drop', (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      this.add(droppedFiles(event.dataTransfer), true);
    });
  }

  /** A drop doesn't say what its files are for, as the button does. */
  private add(chosen: Promise<File[]>, dropped: boolean): void {
    this.queue = this.queue
      .then(async () => {
        const files = await chosen;
        const models = files.filter(isModel);
        const scans = dropped && models.length === 0 ? files.filter(({ name }) => /\.json$/i.test(name)) : [];
        if (scans.length > 0 && !here.hosts) this.report(NOT_HOST, true);
        else if (scans.length > 0) await this.places.add(scans);
        else if (models.length === 0) this.report(NO_MODEL, true);
        for (const model of models) {
          const kind = await kindOf(model);
          if (kind === 'avatar' || (kind === 'rigged' && !here.hosts)) await this.picker.add(model, files);
          else if (!here.hosts) this.report(NOT_HOST, true);
          else await this.addOne(model, files, dropped && kind === 'rigged');
        }
      })
      .catch(({ message }: Error) => this.report(`The files could not be read: ${message}`, true));
  }

  private async addOne(model: File, files: readonly File[], mayBeAvatar: boolean): Promise<void> {
    try {
      this.show(`Reading ${model.name}…`);
      const whole = await selfContained(model, files);
      const doubts = mayBeAvatar ? await this.tryAsAvatar(model, whole, files) : [];
      if (!doubts) return;
      const { name, warnings } = await sendModel(whole, model.name, this.bodies.spotAhead(), (share) =>
        this.show(describeProgress(model, share, 'Shaping')),
      );
      const notes = describeWarnings([...doubts, ...warnings]);
      this.report([`Added ${name}.`, ...notes].join('\n'), notes.length > 0);
    } catch (error) {
      this.report(describeRefusal(model, error), true);
    }
  }

  /** Returns why it isn't one, or null if it is. A humanoid may be meant as a statue, so that is offered too. */
  private async tryAsAvatar(model: File, whole: Blob, files: readonly File[]): Promise<string[] | null> {
    const { avatars } = this;
    const { worn, list } = avatars;
    try {
      const added = await avatars.add(whole, model.name, (share) =>
        this.show(describeProgress(model, share, 'Measuring')),
      );
      const run = (): void => {
        avatars.wear(worn);
        if (!list.some(({ asset }) => asset === added.asset)) {
          avatars.remove(added.asset).catch(({ message }: Error) => this.report(message, true));
        }
        this.add(Promise.resolve([model, ...files.filter((file) => !isModel(file))]), false);
      };
      this.settle();
      this.picker.present(added, { label: 'Make it a prop instead', run });
      return null;
    } catch (error) {
      return [`it has a skeleton, but is a prop because it can't be an avatar: ${reasonOf(model, error)}`];
    }
  }

  private show(...progress: string[]): void {
    clearTimeout(this.timer);
    this.status.textContent = [...this.lines, ...progress].join('\n');
  }

  private report(line: string, trouble: boolean): void {
    this.lines.push(line);
    this.troubled ||= trouble;
    this.settle();
  }

  /** Shows what has come of the models, for a while. */
  private settle(): void {
    this.show();
    this.timer = setTimeout(() => this.clear(), this.troubled ? TROUBLE_MS : SUCCESS_MS);
  }

  private clear(): void {
    this.lines = [];
    this.troubled = false;
    this.show();
  }
}
