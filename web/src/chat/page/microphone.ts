// What the microphone is doing, above the composer, and the sign that shows it in every view.
import { here } from '../../net/me';
import { make, update, type Widget } from '../../ui/dom';
import { element } from '../../ui/panel';
import type { Context } from '../context';
import { GATES, listeningSign } from '../wording';

const SIGNS = { off: '', passive: '', talk: 'Microphone on', people: 'Microphone on, for people only' };

export function microphoneStrip(context: Context): Widget {
  const { voice, services } = context;
  const level = make('meter', { ariaLabel: 'Microphone level' });
  const state = make('span', { className: 'state', role: 'status' });
  const heard = make('q', { dir: 'auto', title: 'What was last heard' });
  const gates = GATES.map(({ gate, label, hint }) =>
    make('button', { title: hint, onclick: () => context.setGate(gate) }, label),
  );
  const asides = make(
    'div',
    { className: 'gates', role: 'group', ariaLabel: 'Asides' },
    make('span', {}, 'Asides'),
    ...gates,
  );
  const node = make('div', { id: 'chat-microphone' }, make('div', {}, level, state, heard), asides);
  const refresh = (): void => {
    const { phase, text } = voice.state;
    update(node, 'className', `${phase} ${voice.mode}`);
    update(node, 'hidden', phase === 'off');
    update(level, 'value', Math.round(30 * voice.level) / 30);
    update(level, 'hidden', voice.mode === 'off');
    update(state, 'textContent', text);
    update(heard, 'textContent', phase === 'listening' || phase === 'hearing' ? voice.heard : '');
    update(asides, 'hidden', voice.mode !== 'passive' || !here.hosts);
    gates.forEach((button, i) =>
      update(button, 'ariaPressed', String(services.providers?.passive.gate === GATES[i].gate)),
    );
  };
  return { node, refresh };
}

export function listeningSignWidget({ talk, voice }: Context): Widget {
  const node = element('listening');
  const words = make('span', { role: 'status' });
  const off = make('button', { onclick: () => voice.setMode('off') }, 'Turn off');
  node.append(words, off);
  const refresh = (): void => {
    const sign = listeningSign(voice.mode === 'passive', voice.passive, talk.player);
    const text = sign || SIGNS[voice.mode];
    update(node, 'className', sign ? 'card passive' : 'card');
    update(node, 'hidden', !text);
    update(words, 'textContent', text);
    update(off, 'hidden', voice.mode === 'off');
  };
  return { node, refresh };
}
