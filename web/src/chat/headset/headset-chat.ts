// The chat in the headset: a panel at the menu's side, signs while that is closed, and requests for approval.
import type { Leaf } from '../../menu/leaf';
import type { Guest } from '../../menu/menu';
import { menuStateOf } from '../../menu/wire';
import type { ClientMessage, Player } from '../../net/protocol';
import type { Pose } from '../../pose';
import { Caption } from '../caption';
import type { Context } from '../context';
import { listeningSign } from '../wording';
import { ApprovalLeaf } from './approval-leaf';
import { ChatLeaf } from './chat-leaf';
import { ChooserLeaf } from './chooser-leaf';
import { type Banner, Signs } from './signs';

export interface HeadsetHost {
  send(message: ClientMessage): void;
  /** A chime, and a pulse in both hands. */
  alert(): void;
}

export class HeadsetChat implements Guest {
  /** Belongs in the tracking space. */
  readonly object = new Signs();
  immersed = false;
  front: ApprovalLeaf | undefined;
  private readonly lines: ChatLeaf;
  private readonly caption: Caption;
  private chooser: ChooserLeaf | undefined;
  /** The panel was opened for an approval, and goes with the last of them. */
  private summoned = false;

  constructor(
    private readonly context: Context,
    private readonly host: HeadsetHost,
  ) {
    this.caption = new Caption(context);
    this.lines = new ChatLeaf(
      context,
      () => (this.chooser = new ChooserLeaf(context, () => (this.chooser = undefined))),
    );
  }

  get side(): Leaf {
    return this.chooser ?? this.lines;
  }

  /** Call it before each picture is drawn. The caption makes way while the computer is `answering` in the same place. */
  update(head: Pose | null, self: Player | undefined, answering: boolean, seconds: number): void {
    const { panel, calibration } = menuStateOf(this.context.talk.online ? self : undefined);
    // Opening the panel would cancel a calibration, which is soon over.
    if (!calibration) this.ask(panel !== undefined);
    // The panel may open where a hand is stroking somebody, and that hand isn't answering.
    const brushing = panel?.pointer === 'touch' && panel.hand && self?.[panel.hand]?.touching;
    this.front?.setAnswerable(panel !== undefined && head !== null && !brushing);
    if (!panel) {
      this.chooser = undefined;
      this.lines.showNewest();
    }
    if (!this.immersed) return this.object.update(null, undefined, [], seconds);
    const caption = this.caption.current;
    this.object.update(
      head,
      panel || calibration || answering ? undefined : caption,
      this.banners(panel !== undefined),
      seconds,
    );
  }

  private ask(open: boolean): void {
    const { approvals, player } = this.context.talk;
    const approval = this.immersed ? approvals.at(0) : undefined;
    if (approval === this.front?.approval) return;
    this.front = approval && new ApprovalLeaf(this.context, approval);
    if (approval) this.host.alert();
    if (player && approval && !open)
      this.host.send({ type: 'command', command: { do: 'open_panel', player, hand: 'head' } });
    if (player && !approval && this.summoned)
      this.host.send({ type: 'command', command: { do: 'close_panel', player } });
    this.summoned = approval !== undefined && (this.summoned || !open);
  }

  private banners(open: boolean): Banner[] {
    const { talk, voice } = this.context;
    const sign = listeningSign(voice.mode === 'passive', voice.passive, talk.player);
    const banners: Banner[] = sign ? [{ text: `● ${sign}`, tone: 'live' }] : [];
    const { phase } = voice.state;
    if (phase === 'hearing' && !sign) banners.push({ text: 'Hearing you…', tone: 'dark' });
    if (phase === 'repairing') banners.push({ text: 'The microphone is reconnecting…', tone: 'dark' });
    if (phase === 'failed' && voice.mode !== 'off')
      banners.push({ text: 'Not heard: the menu says why', tone: 'dark' });
    if (this.front)
      banners.push({ text: open ? 'A tool waits for your answer' : 'A tool waits: open the menu', tone: 'accent' });
    return banners;
  }
}
