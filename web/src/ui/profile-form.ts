// The profile's measurements on the page, in centimetres, to read, type or clear.
import type { MenuModel } from '../menu/model';
import { MEASUREMENTS } from '../menu/settings';
import type { Profile } from '../menu/wire';
import { make, update, type Widget } from './dom';

export function profileForm(model: MenuModel): Widget {
  const fields = MEASUREMENTS.map(({ key, label, least, most }) => {
    const input = make('input', { type: 'number', min: centimetres(least), max: centimetres(most), step: 'any' });
    input.onchange = () => {
      if (!input.reportValidity()) return;
      const others = Object.entries(model.profile).filter(([name]) => name !== key);
      model.setProfile(Object.fromEntries(input.value ? [...others, [key, input.valueAsNumber / 100]] : others));
    };
    return { key, input, node: make('label', {}, `${label}, cm`, input) };
  });
  const clear = make('button', { onclick: () => model.setProfile({}) }, 'Clear profile');
  const help = make('p', {}, 'Grey figures are guesses. Calibrate in a headset, or type your own.');

  let shown: Profile | undefined;
  const refresh = (): void => {
    for (const { key, input } of fields) {
      update(input, 'placeholder', centimetres(model.state.profile?.[key]));
      // Not on every refresh, which would undo typing.
      if (shown !== model.profile) input.value = centimetres(model.profile[key]);
    }
    shown = model.profile;
  };
  return { node: make('div', { className: 'profile' }, ...fields.map(({ node }) => node), help, clear), refresh };
}

function centimetres(metres: number | undefined): string {
  return metres ? String(Math.round(1000 * metres) / 10) : '';
}
