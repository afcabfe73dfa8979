// Joins the chat's parts: one conversation, shown on the page and in the headset.
import type { Voice } from '../audio/voice';
import { here } from '../net/me';
import type { ServerMessage } from '../net/protocol';
import type { Context } from './context';
import { Conversation } from './conversation';
import { HeadsetChat, type HeadsetHost } from './headset/headset-chat';
import { ChatPage } from './page/chat-page';
import { Services } from './services';
import type { Gate, Remedy } from './wording';

export interface ChatHost extends HeadsetHost {
  toast(message: string): void;
  openStage(): void;
}

export class Chat implements Context {
  readonly talk: Conversation;
  readonly services = new Services();
  readonly headset: HeadsetChat;
  private readonly page: ChatPage;
  private wasPassive = false;

  constructor(
    private readonly host: ChatHost,
    readonly voice: Voice,
    readonly now: () => number,
  ) {
    this.talk = new Conversation(host.send, now);
    this.page = new ChatPage(this);
    this.headset = new HeadsetChat(this, host);
  }

  /** Whether the chat page has taken the place of the room's view. */
  get fillsPage(): boolean {
    return this.page.layout === 'page';
  }

  receive(message: ServerMessage): void {
    this.talk.receive(message);
  }

  /** Call it on a timer: a page's animation frames may stop while a headset is in use. */
  showStatus(online: boolean, immersed: boolean): void {
    if (!online && this.talk.online) this.talk.loseConnection();
    const passive = this.voice.mode === 'passive';
    if (passive && !this.wasPassive && here.hosts)
      this.services.loadProviders().catch(this.report('The gate could not be read'));
    this.wasPassive = passive;
    this.voice.address(this.fillsPage && !immersed ? this.talk.character : undefined);
    this.headset.immersed = immersed;
    this.page.refresh();
  }

  remedy(remedy: Remedy): void {
    if (remedy === 'set_model') this.page.openSetup('Models');
    else if (remedy === 'open_stage') this.host.openStage();
    else if (remedy === 'bring_back') this.talk.bringBack();
    else this.talk.tell(remedy);
  }

  setGate(gate: Gate): void {
    this.services.setManner({ gate }).catch(this.report('The gate was not changed'));
  }

  private report(what: string): (error: Error) => void {
    return ({ message }) => this.host.toast(`${what}: ${message}`);
  }
}
