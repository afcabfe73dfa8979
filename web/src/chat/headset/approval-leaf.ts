// A request for approval, on the panel in the menu's place. Lengths are in millimetres.
import { BODY, bottomRow, type Box, type Layout, Leaf, type Line, MARGIN, WIDTH } from '../../menu/leaf';
import type { Approval } from '../../net/protocol';
import { type Context, GUARD_SECONDS, VERDICTS } from '../context';
import { describeArguments, reveal } from '../wording';
import { rowsOf } from './wrapping';

const ROW = 12;
const ROWS = 13;
const COLUMNS = 55;
const TEXT: Box = { ...BODY, y: 33, height: ROWS * ROW };
const INSET = 5;

export class ApprovalLeaf extends Leaf {
  private readonly rows: string[];
  /** How many of them name the tool and its server. */
  private readonly named: number;
  private guardEnds = Infinity;

  constructor(
    private readonly context: Pick<Context, 'talk' | 'now'>,
    readonly approval: Approval,
  ) {
    super();
    const names = rowsOf(`Tool    ${reveal(approval.tool)}\nServer  ${reveal(approval.server)}`, COLUMNS, false);
    this.named = names.length;
    this.rows = [...names, ...rowsOf(describeArguments(approval.arguments), COLUMNS, false)];
  }

  /** The guard runs from when it can be answered, each time that it comes to be. */
  setAnswerable(answerable: boolean): void {
    this.guardEnds = answerable ? Math.min(this.guardEnds, this.context.now() + GUARD_SECONDS) : Infinity;
  }

  protected layOut(): Layout {
    const { approval, context, rows } = this;
    const { keys, thumb } = this.scrollWithin(TEXT, rows.length * ROW);
    const first = Math.round(this.offset / ROW);
    const below = rows.length - first - ROWS;
    const lines = rows.slice(first, first + ROWS).map((text, i): Line => {
      return { kind: first + i < this.named ? 'name' : 'code', text, x: TEXT.x + INSET, y: TEXT.y + (i + 0.5) * ROW };
    });
    lines.push({
      kind: 'title',
      text: `${context.talk.nameOf(approval.character)} asks to use a tool`,
      x: MARGIN + INSET,
      y: 17,
    });
    if (below > 0)
      lines.push({
        kind: 'warning',
        text: `${below} more ${below === 1 ? 'line' : 'lines'} below`,
        x: MARGIN + INSET,
        y: 200,
      });
    const answers = VERDICTS.map(({ verdict, label }) => ({
      label,
      run: () => context.talk.answer(approval, verdict),
      enabled: () => context.now() >= this.guardEnds,
    }));
    const patches = [
      { x: MARGIN, y: 5, width: WIDTH - 2 * MARGIN, height: 23, color: 'rgb(255 196 107 / 24%)' },
      { ...TEXT, y: TEXT.y - 2, height: TEXT.height + 4, color: 'rgb(0 0 0 / 35%)' },
    ];
    return { keys: [...keys, ...bottomRow('approval', answers)], lines, patches, thumb, hint: '' };
  }
}
