// The drawer of places. One is selected, and is then opened, renamed or deleted. Scans are added, and scenes saved.
import { here } from '../net/me';
import { addressOf, kindOf, type Listing, LONGEST_NAME, type Places, summaryOf } from '../net/places';
import { askingButton, make, update, type Widget } from './dom';
import { describeProgress, describeRefusal, describeWarnings, fileButton } from './files';
import { element } from './panel';
import { PickerDrawer } from './picker-drawer';
import { detailsOf, iconOf } from './place-card';

const HINT = 'A Quest scene capture or a RoomPlan export, as JSON. A headset adds your room in passthrough.';

export class PlacePicker {
  private readonly drawer = new PickerDrawer('places', (open) => this.onToggle(open));
  private readonly sceneName = nameField({ id: 'scene-name', placeholder: 'A name for the scene as it is now' });
  private readonly saveButton = make('button', { id: 'save-scene' });
  /** Undefined follows what is open. */
  private picked: string | undefined;
  private renaming = false;

  constructor(private readonly places: Places) {}

  start(): void {
    const chooser = fileButton({ id: 'add-scan', textContent: 'Add a scan' }, (files) => void this.add(files));
    const saving = form('adding', () => this.save(), this.saveButton, this.sceneName);
    this.sceneName.oninput = () => this.refresh();
    const adding = make('div', { className: 'adding' }, ...chooser, this.drawer.status);
    this.drawer.layOut('Places', 'place-status', saving, adding);
    this.places.onChange(() => this.refresh());
    element('open-places').hidden = !here.hosts;
  }

  /** A scan that comes alone is opened too. */
  async add(files: readonly File[]): Promise<void> {
    this.drawer.setOpen(true);
    const lines: string[] = [];
    let trouble = false;
    for (const file of files) {
      try {
        const added = await this.places.add(file, (share) =>
          this.drawer.say([...lines, describeProgress(file, share, 'Measuring')]),
        );
        lines.push(`${added.replaced ? 'Updated' : 'Added'} ${added.name}.`, ...describeWarnings(added.warnings));
        trouble ||= added.warnings.length > 0;
        this.pick(added.id);
        this.drawer.checked?.scrollIntoView({ block: 'nearest' });
        if (files.length === 1) this.places.open(added.id);
      } catch (error) {
        lines.push(describeRefusal(file, error));
        trouble = true;
      }
      this.drawer.say(lines, trouble);
    }
  }

  private get selected(): Listing | undefined {
    const { places } = this;
    return places.find(this.picked) ?? places.find(places.present.id) ?? places.list.at(0);
  }

  private onToggle(open: boolean): void {
    if (!open) return;
    this.pick(undefined);
    this.drawer.say([HINT]);
    this.drawer.checked?.focus();
    void this.places.refresh().then((ok) => ok || this.drawer.say(['The server did not list its places.'], true));
  }

  private pick(id: string | undefined): void {
    this.picked = id;
    this.setRenaming(false);
  }

  private setRenaming(renaming: boolean): void {
    this.renaming = renaming;
    this.refresh();
    if (!renaming) return;
    const field = this.drawer.actions.querySelector('input');
    field?.focus();
    field?.select();
  }

  private go({ id }: Listing): void {
    this.places.open(id);
    this.drawer.setOpen(false);
    element('view').focus();
  }

  private save(): void {
    this.places.save(this.sceneName.value);
    this.sceneName.value = '';
    this.refresh();
  }

  private refresh(): void {
    if (!this.drawer.open) return;
    const { places, selected } = this;
    this.drawer.show({
      list: places.list,
      rows: () => places.list.map((place) => this.rowOf(place)),
      subject: JSON.stringify([selected, this.renaming]),
      details: () => (selected ? detailsOf(selected) : []),
      buttons: () => (!selected ? [] : this.renaming ? [this.renameForm(selected)] : this.buttonsFor(selected)),
    });
    const taken = places.list.some((place) => kindOf(place) === 'saved' && place.name === this.sceneName.value.trim());
    update(this.saveButton, 'textContent', taken ? 'Replace it' : 'Save scene');
  }

  private rowOf(place: Listing): Widget {
    const radio = make('input', { type: 'radio', name: 'place', onchange: () => this.pick(place.id) });
    const text = make('span', { className: 'text' }, make('b', {}, place.name), make('small', {}, summaryOf(place)));
    const badge = make('span', { className: 'badge' });
    const refresh = (): void => {
      const { id, live } = this.places.present;
      update(badge, 'textContent', id !== place.id ? '' : live ? 'Live' : 'Here');
      update(radio, 'checked', this.selected === place);
    };
    const ondblclick = (): void => this.go(place);
    return { node: make('label', { ondblclick }, radio, iconOf(place), text, badge), refresh };
  }

  private buttonsFor(place: Listing): Widget[] {
    const { places } = this;
    const node = make('button', { id: 'open-place', className: 'main', onclick: () => this.go(place) });
    const refresh = (): void => {
      update(node, 'textContent', places.present.id === place.id ? 'Open afresh' : 'Open');
      node.classList.toggle('done', places.present.id === place.id);
    };
    const address = addressOf(place);
    if (!address) return [{ node, refresh }];
    const remove = (): void => this.report(places.remove(place), `Deleted ${place.name}.`, 'It was not deleted');
    const download = (): void => make('a', { href: address, download: '' }).click();
    const others = [
      make('button', { id: 'rename-place', onclick: () => this.setRenaming(true) }, 'Rename'),
      ...(kindOf(place) === 'scan' ? [make('button', { onclick: download }, 'Download')] : []),
      askingButton('delete-place', 'Delete', 'Delete for good?', remove),
    ];
    return [{ node, refresh }, ...others.map((other) => ({ node: other, refresh: () => {} }))];
  }

  private renameForm(place: Listing): Widget {
    const field = nameField({ id: 'place-name', value: place.name, required: true });
    const rename = (): void => {
      const renamed = this.places.rename(place, field.value).then(() => this.setRenaming(false));
      this.report(renamed, 'Renamed.', 'It was not renamed');
    };
    const cancel = make('button', { type: 'button', onclick: () => this.setRenaming(false) }, 'Cancel');
    const node = form('renaming', rename, field, make('button', { className: 'main' }, 'Rename'), cancel);
    return { node, refresh: () => {} };
  }

  private report(work: Promise<void>, success: string, failure: string): void {
    work.then(
      () => this.drawer.say([success]),
      ({ message }: Error) => this.drawer.say([`${failure}: ${message}`], true),
    );
  }
}

function nameField(properties: Partial<HTMLInputElement>): HTMLInputElement {
  return make('input', { ariaLabel: 'Name', autocomplete: 'off', maxLength: LONGEST_NAME, ...properties });
}

function form(className: string, run: () => void, ...children: Node[]): HTMLElement {
  const onsubmit = (event: Event): void => {
    event.preventDefault();
    run();
  };
  return make('form', { className, onsubmit }, ...children);
}
