// Asks whether a tool may run. It never takes the focus, so that keys meant for a message can't answer it.
import type { Approval, Verdict } from '../../net/protocol';
import { make, update, type Widget } from '../../ui/dom';
import { element } from '../../ui/panel';
import { type Context, GUARD_SECONDS, VERDICTS } from '../context';
import { describeArguments, reveal } from '../wording';

export class ApprovalCard implements Widget {
  readonly node = element('approval');
  private readonly others = make('small', {});
  private shown: Approval | undefined;
  private guardEnds = 0;

  /** `refocus` finds the keyboard a place when the card goes from under it. */
  constructor(
    private readonly context: Context,
    private readonly refocus: () => void,
  ) {}

  refresh(): void {
    const { approvals } = this.context.talk;
    const approval = approvals.at(0);
    if (approval !== this.shown) this.show(approval);
    if (!approval) return;
    // The guard runs from when it can be seen.
    if (document.hidden) this.guardEnds = this.context.now() + GUARD_SECONDS;
    update(this.others, 'textContent', approvals.length > 1 ? `${approvals.length - 1} more waiting` : '');
    for (const button of this.node.querySelectorAll('button')) update(button, 'ariaDisabled', String(this.guarded));
  }

  private get guarded(): boolean {
    return this.context.now() < this.guardEnds;
  }

  /** Each request has buttons of its own, so neither the focus nor a press carries over from the last. */
  private show(approval: Approval | undefined): void {
    if (this.node.contains(document.activeElement)) this.refocus();
    this.shown = approval;
    this.guardEnds = this.context.now() + GUARD_SECONDS;
    this.node.hidden = !approval;
    if (!approval) return this.node.replaceChildren();

    const fact = (name: string, text: string): HTMLElement[] => [make('dt', {}, name), make('dd', {}, reveal(text))];
    const given = {
      role: 'region',
      ariaLabel: 'Arguments',
      tabIndex: 0,
      textContent: describeArguments(approval.arguments),
    };
    const buttons = VERDICTS.map(({ verdict, label }) => this.buttonFor(approval, verdict, label));
    this.node.replaceChildren(
      make('h2', { role: 'alert' }, `${this.context.talk.nameOf(approval.character)} asks to use a tool`),
      make('dl', {}, ...fact('Tool', approval.tool), ...fact('Server', approval.server)),
      make('pre', given),
      make('div', { className: 'answers' }, this.others, ...buttons),
    );
  }

  private buttonFor(approval: Approval, verdict: Verdict, label: string): HTMLElement {
    const button = make('button', { className: verdict === 'once' ? 'main' : '' }, label);
    if (verdict === 'always') button.title = 'This tool then runs without asking, whatever its arguments';
    let early = false;
    button.onpointerdown = () => (early = this.guarded);
    button.onkeydown = (event) => {
      if (!event.repeat) early = this.guarded;
      else if (event.key === 'Enter' || event.key === ' ') event.preventDefault();
    };
    button.onclick = () => {
      if (!early && !this.guarded) this.context.talk.answer(approval, verdict);
      early = false;
    };
    return button;
  }
}
