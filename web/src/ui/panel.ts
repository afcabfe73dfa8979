// The page around the view: buttons, notices and the hint. Whatever comes from the server is set as text.
import type { Activity } from '../input/desktop';
import type { Availability, Mode } from '../input/headset';
import { buttonStroke, railOf } from '../input/solids';
import { formatMass } from '../mass';
import { inRoom } from '../net/ask';
import type { Link } from '../net/connection';
import type { Body } from '../net/protocol';
import { accountButton } from '../site/account-button';
import { touchHint } from './touch-hint';

export interface Actions {
  toggleHeadset(mode: Mode): Promise<void>;
  reset(): void;
  onToast(message: string): void;
}

export interface Status {
  link: Link;
  paused: boolean;
  hosting: boolean;
  /** Undefined on a monitor. */
  mode: Mode | undefined;
  /** Undefined while the mouse drives no hand. */
  activity: Activity | undefined;
}

export const LINK_NOTICES: Record<Link, string> = {
  connecting: '',
  connected: '',
  lost: 'The connection to the server is lost. Reconnecting…',
  ended: 'The server has closed the connection.',
  incompatible: 'This page and the server are different versions of Tactus. Reload the page, or rebuild both.',
};

const LINK_NAMES: Record<Link, string> = {
  connecting: 'Connecting',
  connected: 'Connected',
  lost: 'Offline',
  ended: 'Offline',
  incompatible: 'Offline',
};

const HEADSET_NOTES: Record<Availability, string> = {
  ready: '',
  insecure: 'VR needs HTTPS. Start the server with --lan, and open the address that it prints.',
  'no-webxr': 'This browser has no WebXR. The mouse and keyboard do everything here.',
  'no-headset': 'No headset found. For a standalone one, start the server with --lan.',
};

const TOAST_MS = 5000;
const KEEPS_FOCUS = 'label, #chat, #talk, #people form, #people .lines, [data-chat="page"]';

export function element<T extends HTMLElement>(id: string): T {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found as T;
}

/** Replaces the page's controls with a message, for a failure that nothing but a reload mends. */
export function showFailure(message: string): void {
  document.body.classList.add('failed');
  setText('notice', message);
}

export class Panel {
  private toastTimer = 0;

  constructor(private readonly actions: Actions) {
    element('enter-vr').onclick = () => actions.toggleHeadset('vr').catch(this.report('VR could not start'));
    element('enter-passthrough').onclick = () =>
      actions.toggleHeadset('passthrough').catch(this.report('Passthrough could not start'));
    element('save').onclick = () => saveRecording().catch(this.report('The recording could not be saved'));
    element('reset').onclick = () => actions.reset();
    element('open-settings').after(accountButton() ?? '');
    // After a click with the mouse, the keys go back to driving the hands. A keyboard's click has no detail.
    addEventListener('click', (event) => {
      // By its path, since a button may have left the page when it was clicked.
      const kept = event.composedPath().some((node) => node instanceof Element && node.matches(KEEPS_FOCUS));
      const typing = kept || document.activeElement?.matches('input:not([type])');
      if (event.detail > 0 && !typing) setTimeout(() => element('view').focus());
    });
  }

  showHeadset(availability: Availability, passthrough: Availability): void {
    element('enter-passthrough').hidden = passthrough !== 'ready';
    element<HTMLButtonElement>('enter-vr').disabled = availability !== 'ready';
    setText('headset-note', HEADSET_NOTES[availability]);
  }

  show({ link, paused, hosting, mode, activity }: Status): void {
    setData('link', link);
    document.body.classList.toggle('visiting', !hosting);
    setData('cursor', activity?.dragged ? 'grabbing' : (activity?.pointedAt ?? activity?.handling) ? 'grab' : 'none');
    setText('link', LINK_NAMES[link]);
    setText('notice', LINK_NOTICES[link] || (paused ? 'Paused. Click to carry on.' : ''));
    setText('enter-vr', mode === 'vr' ? 'Leave VR' : 'Enter VR');
    setText('enter-passthrough', mode === 'passthrough' ? 'Leave passthrough' : 'Enter passthrough');
    setData('mode', mode ?? (activity?.portrait ? 'portrait' : 'monitor'));
    setText('hint-hand', activity && !activity.portrait ? `${activity.side} hand` : '');
    setText('hint-text', activity ? hint(activity) : '');
    for (const id of ['save', 'reset']) element(id).toggleAttribute('disabled', link !== 'connected');
  }

  toast(message: string): void {
    setText('toast', message);
    this.actions.onToast(message);
    clearTimeout(this.toastTimer);
    this.toastTimer = setTimeout(() => setText('toast', ''), TOAST_MS);
  }

  private report(what: string): (error: Error) => void {
    return (error) => this.toast(`${what}: ${error.message}`);
  }
}

function hint(activity: Activity): string {
  const { pointedAt, distant, placing, holding, carrying, dragged, straining, handling, portrait } = activity;
  if (portrait) return 'Press P to step onto the stage.';
  if (handling) return touchHint(handling, carrying);
  if (activity.writingHint) return activity.writingHint;
  if (holding && distant) {
    const keys = placing ? 'V stops placing' : 'G pulls it in, T throws, V places it on a surface';
    return `${placing ? 'Placing' : 'Holding'} ${describe(holding)} at a distance. ${keys}.`;
  }
  const toLetGo = `${carrying ? 'Click' : 'Release'} to let go.`;
  if (holding && railOf(holding)) return `Drag to move ${nameOf(holding)}. ${toLetGo}`;
  if (holding && straining) return `${describe(holding)} is holding you back. Try both hands, or more strength.`;
  if (holding) return `Holding ${describe(holding)}. ${toLetGo}`;
  if (dragged) return 'Drag, or turn the wheel, to push.';
  if (pointedAt && distant) return `Drag or click to lift ${describe(pointedAt)} from here. G pulls it in.`;
  if (pointedAt && buttonStroke(pointedAt)) return `Click to press ${nameOf(pointedAt)}.`;
  if (pointedAt && railOf(pointedAt)) return `Drag to move ${nameOf(pointedAt)}.`;
  if (pointedAt) return `Drag or click to pick up ${describe(pointedAt)}.`;
  if (portrait === false) return 'Press P for the portrait.';
  return 'Point at a prop, and drag to pick it up.';
}

function nameOf({ name, caption }: Body): string {
  return caption ?? name;
}

function describe(body: Body): string {
  return `${nameOf(body)}${body.mass ? ` (${formatMass(body.mass)})` : ''}`;
}

/** Fetched first, so that a failure is reported instead of being saved. */
async function saveRecording(): Promise<void> {
  const response = await fetch(inRoom('recording'));
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const link = document.createElement('a');
  link.href = URL.createObjectURL(await response.blob());
  link.download =
    /filename="([^"]+)"/.exec(response.headers.get('content-disposition') ?? '')?.[1] ?? 'recording.jsonl';
  link.click();
  // The browser reads the blob some time after the click.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Only on a change, or a screen reader would repeat it. */
function setText(id: string, text: string): void {
  const target = element(id);
  if (target.textContent !== text) target.textContent = text;
}

function setData(key: string, value: string): void {
  if (document.body.dataset[key] !== value) document.body.dataset[key] = value;
}
