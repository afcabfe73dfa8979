// Where a message is written, with the microphone's switches. What isn't sent yet outlasts a reload.
import { ownKey } from '../../net/me';
import { make, update, type Widget } from '../../ui/dom';
import { withSession } from '../../ui/session';
import { type Context, type MicrophoneSwitch, offersPeople, toggleMicrophone } from '../context';
import { iconButton } from './icons';

/** Bytes of UTF-8: the server's limit. */
const LONGEST = 16383;
const DRAFT = 'tactus.draft';
/** Safari's Enter that ends a composition comes after it has ended, and has only this to tell it by. */
const COMPOSING_KEY_CODE = 229;

export class Composer implements Widget {
  readonly node: HTMLElement;
  private readonly field = make('textarea', { id: 'message', rows: 1, dir: 'auto', enterKeyHint: 'send' });
  private readonly problem = make('p', { className: 'problem', role: 'alert' });
  private readonly sender = iconButton('send', 'Send', () => this.send());
  private readonly switches: Record<MicrophoneSwitch, HTMLButtonElement>;

  constructor(
    private readonly context: Context,
    private readonly onSend: () => void,
  ) {
    const { voice } = context;
    this.switches = {
      people: iconButton('people', 'Microphone, for people only', () => toggleMicrophone(voice, 'people')),
      talk: iconButton('microphone', 'Microphone', () => toggleMicrophone(voice, 'talk')),
      passive: iconButton('passive', 'Passive listening', () => toggleMicrophone(voice, 'passive')),
    };
    this.switches.passive.title =
      'Passive listening: they follow the talk in your room, and now and then type an aside';
    const { people, passive, talk } = this.switches;
    const box = make('div', { className: 'box' }, this.field, people, passive, talk, this.sender);
    this.node = make('div', { className: 'composer' }, this.problem, box);
    this.field.onkeydown = (event) => this.onKey(event);
    this.field.oninput = () => this.fit();
    this.field.value = withSession((storage) => storage.getItem(ownKey(DRAFT))) ?? '';
    addEventListener('pagehide', () => this.keepDraft());
    addEventListener('resize', () => this.fit());
  }

  focus(): void {
    this.field.focus();
    this.fit();
  }

  /** Puts text back, ahead of what is being written. */
  restore(text: string): void {
    this.field.value = [text, this.field.value].filter(Boolean).join('\n');
    this.focus();
  }

  refresh(): void {
    const { talk, voice } = this.context;
    const prompt = talk.character === undefined ? 'Message' : `Message ${talk.nameOf()}`;
    update(this.field, 'placeholder', prompt);
    update(this.field, 'ariaLabel', prompt);
    update(this.sender, 'disabled', !/\S/.test(this.field.value));
    update(this.switches.people, 'hidden', !offersPeople(voice));
    for (const [mode, button] of Object.entries(this.switches))
      update(button, 'ariaPressed', String(voice.mode === mode));
  }

  private onKey(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.shiftKey || event.isComposing || event.keyCode === COMPOSING_KEY_CODE) return;
    event.preventDefault();
    this.send();
  }

  private send(): void {
    // Half of a surrogate pair isn't text, and the server would refuse all of it.
    const text = this.field.value.trim().replace(/\p{Surrogate}|\0/gu, '\uFFFD');
    const excess = new TextEncoder().encode(text).length - LONGEST;
    if (excess > 0) {
      this.problem.textContent = `This is ${excess.toLocaleString()} bytes too long for one message. Send it in parts.`;
    } else if (text) {
      this.context.talk.say(text);
      this.field.value = '';
      this.focus();
      this.onSend();
    }
  }

  private fit(): void {
    const { style } = this.field;
    this.problem.textContent = '';
    style.height = '';
    if (this.field.value && this.field.scrollHeight > 0) style.height = `${this.field.scrollHeight}px`;
  }

  private keepDraft(): void {
    const unsent = this.context.talk.outbox.letters.filter(({ state }) => state !== 'sent').map(({ text }) => text);
    const draft = [...unsent, this.field.value].filter(Boolean).join('\n');
    withSession((storage) => (draft ? storage.setItem(ownKey(DRAFT), draft) : storage.removeItem(ownKey(DRAFT))));
  }
}
