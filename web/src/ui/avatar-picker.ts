// The drawer of avatars. One is selected, which shows its terms, and is then worn, given to a character or removed.
import type { AddedAvatar, Avatar, Avatars } from '../net/avatars';
import { here, isAtLeast } from '../net/me';
import { isModel, selfContained } from '../net/model-files';
import { bylineOf, detailsOf, nameOf, portraitOf } from './avatar-card';
import { askingButton, make, update, type Widget } from './dom';
import { describeProgress, describeRefusal, describeWarnings, fileButton } from './files';
import { PickerDrawer } from './picker-drawer';

const HINT = 'Or drop a .vrm, or a glTF humanoid, anywhere on the page.';
const GUEST_HINT = 'A guest wears one of these. Members can add their own.';
const NOT_AN_AVATAR = 'An avatar is a .vrm or .glb file, or a .gltf with its .bin and images.';

export class AvatarPicker {
  private readonly drawer = new PickerDrawer('avatars', (open) => this.onToggle(open));
  /** Undefined follows what is worn. */
  private picked: string | null | undefined;

  constructor(private readonly avatars: Avatars) {}

  start(): void {
    const chooser = fileButton({ id: 'add-avatar', textContent: 'Add an avatar' }, (files) => void this.addAll(files));
    const adding = make('div', { className: 'adding' }, ...(isAtLeast('member') ? chooser : []), this.drawer.status);
    this.drawer.layOut('Avatars', 'avatar-status', adding);
    this.avatars.onChange(() => this.refresh());
  }

  /** `files` are those that came with it, which a .gltf may need. */
  async add(model: File, files: readonly File[]): Promise<void> {
    this.drawer.setOpen(true);
    if (!isAtLeast('member')) return this.drawer.say([GUEST_HINT], true);
    try {
      this.drawer.say([`Reading ${model.name}…`]);
      const whole = await selfContained(model, files);
      const onProgress = (share: number): void => this.drawer.say([describeProgress(model, share, 'Measuring')]);
      this.present(await this.avatars.add(whole, model.name, onProgress));
    } catch (error) {
      this.drawer.say([describeRefusal(model, error)], true);
    }
  }

  /** Wears one that has just been added, and shows its terms. `instead` is what else its file could have been for. */
  present(added: AddedAvatar, instead?: { label: string; run(): void }): void {
    this.drawer.setOpen(true);
    this.avatars.wear(added.asset);
    this.pick(added.asset);
    this.drawer.checked?.scrollIntoView({ block: 'nearest' });
    this.drawer.say([`Added ${nameOf(added)}.`, ...describeWarnings(added.warnings)], added.warnings.length > 0);
    if (!instead) return;
    const onclick = (): void => {
      this.drawer.setOpen(false);
      instead.run();
    };
    this.drawer.status.append(make('button', { onclick }, instead.label));
  }

  private get selected(): Avatar | undefined {
    const { picked, avatars } = this;
    return picked === null ? undefined : (avatars.find(picked) ?? avatars.find(avatars.worn));
  }

  private async addAll(files: readonly File[]): Promise<void> {
    const models = files.filter(isModel);
    if (models.length === 0) this.drawer.say([NOT_AN_AVATAR], true);
    for (const model of models) await this.add(model, files);
  }

  private onToggle(open: boolean): void {
    if (!open) return;
    this.pick(undefined);
    this.drawer.say([isAtLeast('member') ? HINT : GUEST_HINT]);
    this.drawer.checked?.focus();
    void this.avatars.refresh().then((ok) => ok || this.drawer.say(['The server did not list its avatars.'], true));
  }

  private pick(asset: string | null | undefined): void {
    this.picked = asset;
    this.refresh();
  }

  private refresh(): void {
    if (!this.drawer.open) return;
    const { avatars, selected } = this;
    this.drawer.show({
      list: avatars.list,
      rows: () => [undefined, ...avatars.list].map((avatar) => this.rowOf(avatar)),
      subject: JSON.stringify([selected?.asset, ...avatars.characters.keys()]),
      details: () => detailsOf(selected),
      buttons: () => this.buttonsFor(selected),
    });
  }

  private rowOf(avatar: Avatar | undefined): Widget {
    const { avatars } = this;
    const asset = avatar?.asset ?? null;
    const radio = make('input', { type: 'radio', name: 'avatar', onchange: () => this.pick(asset) });
    const lines = [make('b', {}, nameOf(avatar)), make('small', {}, bylineOf(avatar))];
    const text = make('span', { className: 'text' }, ...lines);
    const wearers = make('span', { className: 'badge' });
    const refresh = (): void => {
      const characters = [...avatars.characters].flatMap(([name, has]) => (has === asset ? name : []));
      update(wearers, 'textContent', [...(avatars.worn === asset ? ['You'] : []), ...characters].join(', '));
      update(radio, 'checked', this.selected === avatar);
    };
    return { node: make('label', {}, radio, portraitOf(avatar), text, wearers), refresh };
  }

  private buttonsFor(avatar: Avatar | undefined): Widget[] {
    const { avatars } = this;
    const asset = avatar?.asset ?? null;
    const wear = toggle(
      () => avatars.worn === asset && avatars.dressed,
      avatar ? ['Wear', 'Wearing'] : ['Wear none', 'Wearing none'],
      () => avatars.wear(asset),
    );
    Object.assign(wear.node, { id: 'wear-avatar', className: 'main' });
    if (!avatar) return [wear];
    const gifts = (here.hosts ? [...avatars.characters.keys()] : []).map((name) =>
      toggle(
        () => avatars.characters.get(name) === asset,
        [`Give to ${name}`, `${name} has it`],
        () => avatars.give(name, avatar.asset),
      ),
    );
    return [wear, ...gifts, ...(avatar.removable ? [this.removeButton(avatar)] : [])];
  }

  /** It asks first, since the avatar goes for everybody. */
  private removeButton(avatar: Avatar): Widget {
    const node = askingButton('remove-avatar', 'Remove', 'Remove for everyone?', () => {
      this.avatars.remove(avatar.asset).then(
        () => this.drawer.say([`Removed ${nameOf(avatar)}.`]),
        ({ message }: Error) => this.drawer.say([`${nameOf(avatar)} was not removed: ${message}`], true),
      );
    });
    return { node, refresh: () => {} };
  }
}

function toggle(isOn: () => boolean, labels: readonly [off: string, on: string], run: () => void): Widget {
  const node = make('button', { onclick: () => run() });
  const refresh = (): void => {
    update(node, 'textContent', labels[Number(isOn())]);
    node.classList.toggle('done', isOn());
  };
  return { node, refresh };
}
