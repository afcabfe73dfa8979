// The conversation on the side panel: the last lines, the state, and the microphone. Lengths are in millimetres.
import { COLORS } from '../../menu/board';
import {
  BODY,
  bottomRow,
  type Key,
  KEY_SIZE,
  keyOf,
  type Layout,
  Leaf,
  type Line,
  MARGIN,
  TOP,
  WIDTH,
} from '../../menu/leaf';
import { type Button, cut } from '../../menu/rows';
import { here } from '../../net/me';
import type { Line as Said } from '../../net/protocol';
import { type Context, type MicrophoneSwitch, offersPeople, toggleMicrophone } from '../context';
import { GATES, isSpeech, listeningSign, markOf, moodOf, REMEDIES, speakerOf, statusOf } from '../wording';
import { rowsOf } from './wrapping';

type Row = Pick<Line, 'kind' | 'text'>;

const ROW = 14;
const ROWS = 12;
const COLUMNS = 54;
const SMALL_COLUMNS = 66;
const MOST_LINES = 60;
const MOST_STATE_ROWS = 4;
const LEFT = MARGIN + 3;
const CHOOSER_WIDTH = 70;
const NO_MODEL = 'Choose one on the chat page, outside the headset. Commands and plain requests still work.';

export class ChatLeaf extends Leaf {
  private readonly wrapped = new WeakMap<Said, Row[]>();
  /** It shows the newest lines, and goes on doing so as more come. */
  private following = true;

  constructor(
    private readonly context: Context,
    private readonly choose: () => void,
  ) {
    super();
  }

  override scroll(downward: number): void {
    super.scroll(downward);
    if (downward < 0) this.following = false;
  }

  showNewest(): void {
    this.following = true;
  }

  protected layOut(): Layout {
    const state = this.stateRows();
    const count = ROWS - state.length;
    const rows = this.context.talk.lines.slice(-MOST_LINES).flatMap((line) => this.rowsFor(line));
    const body = { ...BODY, y: 36, height: count * ROW };
    if (this.following) this.offset = Infinity;
    const bar = this.scrollWithin(body, rows.length * ROW);
    this.following = this.offset >= (rows.length - count) * ROW;

    const first = Math.round(this.offset / ROW);
    const at = (row: Row, i: number): Line => ({ ...row, x: LEFT, y: body.y + (i + 0.5) * ROW });
    const lines = [...rows.slice(first, first + count).map(at), ...state.map((row, i) => at(row, count + i))];
    const ground = { x: MARGIN, y: body.y + body.height, width: WIDTH - 2 * MARGIN, height: state.length * ROW };
    const top = this.heading();
    return {
      keys: [...top.keys, ...bar.keys, ...bottomRow('chat', this.buttons())],
      lines: [...top.lines, ...lines],
      patches: [...top.patches, ...(state.length > 0 ? [{ ...ground, color: 'rgb(0 0 0 / 30%)' }] : [])],
      thumb: bar.thumb,
      hint: '',
    };
  }

  private heading(): { keys: Key[] } & Required<Pick<Layout, 'lines' | 'patches'>> {
    const { talk, voice } = this.context;
    const { mind } = talk;
    const box = { x: WIDTH - MARGIN - CHOOSER_WIDTH, y: TOP, width: CHOOSER_WIDTH, height: KEY_SIZE };
    const chooser = {
      label: here.hosts ? 'Persona…' : 'Talk to…',
      run: this.choose,
      enabled: () => talk.online && mind !== undefined,
    };
    const sign = listeningSign(voice.mode === 'passive', voice.passive, talk.player);
    const about = sign ? `● ${sign}` : mind && mind.state !== 'dismissed' ? moodOf(mind) : '';
    const text = [cut(talk.nameOf(), 20) || 'Chat', about].filter(Boolean).join('  ·  ');
    const banner = { x: MARGIN, y: TOP, width: box.x - MARGIN - 3, height: KEY_SIZE };
    return {
      keys: [keyOf('chat', 'action', chooser, box)],
      lines: [{ kind: 'title', text, x: LEFT + 2, y: TOP + KEY_SIZE / 2, width: banner.width - 10 }],
      patches: sign ? [{ ...banner, color: COLORS.live }] : [],
    };
  }

  private buttons(): Button[] {
    const { context } = this;
    const { voice, services, talk } = context;
    const switchFor = (mode: MicrophoneSwitch, label: string): Button => ({
      label: `${label}: ${voice.mode === mode ? 'on' : 'off'}`,
      id: mode,
      run: () => toggleMicrophone(voice, mode),
      selected: () => voice.mode === mode,
    });
    const gate = GATES.findIndex((each) => each.gate === services.providers?.passive.gate);
    const asides = {
      label: `Asides: ${GATES[gate]?.gate ?? '…'}`,
      run: () => context.setGate(GATES[(gate + 1) % GATES.length].gate),
      enabled: () => voice.mode === 'passive' && gate >= 0,
    };
    const spare = offersPeople(voice) ? switchFor('people', 'People') : { ...asides, label: 'Asides' };
    const offered = statusOf(talk).remedy;
    const remedy = offered && offered !== 'set_model' ? offered : 'stop';
    const act = { label: REMEDIES[remedy], run: () => context.remedy(remedy), enabled: () => remedy === offered };
    return [
      switchFor('talk', 'Talk'),
      switchFor('passive', 'Passive'),
      voice.mode === 'passive' && here.hosts ? asides : spare,
      act,
    ];
  }

  private stateRows(): Row[] {
    const { talk, voice } = this.context;
    const { tone, title, detail, remedy } = statusOf(talk);
    const { phase, text } = voice.state;
    const told =
      tone === 'busy' ? `${title}…` : [title, remedy === 'set_model' ? NO_MODEL : detail].filter(Boolean).join('. ');
    const heard =
      phase === 'hearing' ? 'Hearing you…' : phase === 'listening' && voice.heard ? `Heard “${voice.heard}”` : text;
    const rows = (words: string, trouble: boolean, most: number): Row[] =>
      rowsOf(cut(words, most * SMALL_COLUMNS - 10), SMALL_COLUMNS)
        .slice(0, most)
        .map((each) => ({ kind: trouble ? 'warning' : 'quiet', text: each }));
    const failing = phase === 'failed' || phase === 'repairing';
    return [
      ...rows(told, tone !== 'busy', MOST_STATE_ROWS),
      ...(phase === 'off' ? [] : rows(heard, failing, failing ? 2 : 1)),
    ];
  }

  private rowsFor(line: Said): Row[] {
    const known = this.wrapped.get(line);
    if (known || !line.text) return known ?? [];
    const spoken = isSpeech(line) || line.kind === 'player';
    const speaker = spoken ? `${speakerOf(line, this.context.talk)}${line.kind === 'aside' ? ', aside' : ''}: ` : '';
    const text = `${speaker}${line.text}${markOf(line) && ` (${markOf(line)})`}`;
    const kind = line.kind === 'player' ? 'own' : spoken ? 'speech' : 'quiet';
    const rows = rowsOf(text, spoken ? COLUMNS : SMALL_COLUMNS).map((each): Row => ({ kind, text: each }));
    this.wrapped.set(line, rows);
    return rows;
  }
}
