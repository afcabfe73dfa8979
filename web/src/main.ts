import { App } from './app';
import { arrive } from './site/arrival';
import { ModelAdder } from './ui/add-model';
import { AvatarPicker } from './ui/avatar-picker';
import { element, showFailure } from './ui/panel';
import { PlacePicker } from './ui/place-picker';
import { loadHandModels } from './view/hand';
import { detectQuality, View } from './view/view';

async function main(): Promise<void> {
  const detected = detectQuality();
  if (!detected) {
    showFailure(
      'Tactus needs WebGL 2, which this browser lacks or has turned off. Turn on graphics acceleration, or try another browser.',
    );
    return;
  }
  const asked = new URLSearchParams(location.search).get('quality');
  const quality = asked === 'low' || asked === 'high' ? asked : detected;
  const [admitted, hands] = await Promise.all([arrive(), loadHandModels()]);
  if (!admitted) return;
  const view = new View(element('view'), quality, hands);
  const app = new App(view);
  const picker = new AvatarPicker(app.avatars);
  const places = new PlacePicker(app.places);
  app.start();
  places.start();
  picker.start();
  new ModelAdder(view.bodies, app.avatars, picker, places).start();
}

main().catch((error: Error) => showFailure(`Tactus could not start: ${error.message}. Reload the page to try again.`));
