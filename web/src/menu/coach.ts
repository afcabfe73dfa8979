// The card that guides a calibration. It drifts after the gaze, since both hands are busy.
import { blend, compose, ease, place, type Pose } from '../pose';
import { Board, type Brush, COLORS, fillRound, setType } from './board';
import type { Outcome } from './model';
import { wrap } from './sheet';
import type { Calibration } from './wire';

/** In millimetres, before it is enlarged. */
const WIDTH = 300;
const HEIGHT = 124;
const MARGIN = 16;
const COLUMNS = 46;
const ENLARGEMENT = 2.2;
/** Near eye level, because the first step needs a level gaze. */
const FROM_HEAD: Pose = [0, -0.05, -1.1, 0, 0, 0, 1];
const FOLLOW_SECONDS = 0.35;
const OUTCOME_SECONDS = 8;
/** Each one is a repaint. */
const BAR_STEPS = 40;

const STEPS = {
  straight: { title: '1 of 2: keep still', text: 'Stand or sit up straight, and look ahead with your head level.' },
  circles: {
    title: '2 of 2: draw circles',
    text: 'With both arms straight, draw big circles: ahead, out to the sides, up and down.',
  },
};

interface Card {
  title: string;
  text: string;
  color: string;
  footer: string;
  progress?: number;
}

/** Belongs in the tracking space. */
export class Coach extends Board {
  private pose: Pose | undefined;
  private outcome: Outcome | undefined;
  private secondsLeft = 0;

  constructor() {
    super(WIDTH, HEIGHT);
    this.scale.setScalar(ENLARGEMENT);
    this.material.depthTest = this.visible = false;
    this.renderOrder = 4;
  }

  /** Without a head it is put away, along with any outcome that it was showing. */
  update(head: Pose | null, calibration: Calibration | undefined, outcome: Outcome | undefined, seconds: number): void {
    this.secondsLeft = outcome === this.outcome ? this.secondsLeft - seconds : OUTCOME_SECONDS;
    this.outcome = outcome;
    if (!head || calibration) this.secondsLeft = 0;

    const card = calibration ? stepCard(calibration) : outcome && this.secondsLeft > 0 && outcomeCard(outcome);
    this.visible = Boolean(head && card);
    if (!head || !card) {
      this.pose = undefined;
      return;
    }
    const goal = compose(head, FROM_HEAD);
    this.pose = blend(this.pose ?? goal, goal, ease(seconds, FOLLOW_SECONDS));
    place(this, this.pose);
    this.show(card, paintCard);
  }
}

function stepCard({ step, progress }: Calibration): Card {
  const footer = 'To cancel, press A or X, or touch your wrist';
  return { ...STEPS[step], color: COLORS.accent, footer, progress: Math.round(BAR_STEPS * progress) / BAR_STEPS };
}

function outcomeCard({ title, text, good }: Outcome): Card {
  const footer = good ? 'This is now your profile' : 'Open the menu to try again';
  return { title, text, footer, color: good ? COLORS.good : '#f0836e' };
}

function paintCard(brush: Brush, { title, text, color, footer, progress }: Card): void {
  const width = WIDTH - 2 * MARGIN;
  setType(brush, 15, 700, color, 'center');
  brush.fillText(title, WIDTH / 2, 22, width);
  setType(brush, 11, 400, COLORS.ink, 'center');
  wrap(text, COLUMNS).forEach((line, i) => brush.fillText(line, WIDTH / 2, 47 + 15 * i, width));
  setType(brush, 8.5, 400, COLORS.muted, 'center');
  brush.fillText(footer, WIDTH / 2, HEIGHT - 14, width);
  if (progress === undefined) return;
  const bar = { x: MARGIN, y: 84, width, height: 9 };
  fillRound(brush, bar, bar.height / 2, 'rgb(255 255 255 / 12%)');
  fillRound(brush, { ...bar, width: Math.max(progress * width, bar.height) }, bar.height / 2, color);
}
