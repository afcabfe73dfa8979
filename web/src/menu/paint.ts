// Paints the panel's picture. Lengths are in millimetres.
import { type Brush, COLORS, fillRound, MONOSPACE, setType } from './board';
import { BODY, HEIGHT, type Key, type Line, MARGIN, type Picture, WIDTH } from './leaf';

const RADIUS = 5;
const PRESS_INSET = 0.8;

const TYPE: Record<Line['kind'], readonly [size: number, weight: number, color: string, family?: string]> = {
  label: [9, 500, COLORS.muted],
  reading: [9, 500, COLORS.ink],
  time: [7, 400, COLORS.muted],
  log: [7.5, 400, COLORS.ink],
  title: [11.5, 700, COLORS.ink],
  speech: [11, 400, COLORS.ink],
  own: [11, 400, '#a9c9f5'],
  quiet: [9, 400, COLORS.muted],
  warning: [9, 500, COLORS.accent],
  name: [9, 700, COLORS.accent, MONOSPACE],
  code: [9, 400, COLORS.ink, MONOSPACE],
};

/** Strokes, as points about a key's centre. */
const ICONS: Partial<Record<Key['kind'], string>> = {
  close: 'M-4 -4L4 4M4 -4L-4 4',
  up: 'M-5 2.5L0 -2.5L5 2.5',
  down: 'M-5 -2.5L0 2.5L5 -2.5',
};

export function paintPanel(brush: Brush, picture: Picture): void {
  const { keys, lines, patches = [], thumb, clip, hint } = picture;
  for (const patch of patches) fillRound(brush, patch, Math.min(RADIUS, patch.height / 2), patch.color);
  for (const key of keys) if (key.kind !== 'button') paintKey(brush, key, picture);
  if (thumb) fillRound(brush, thumb, thumb.width / 2, '#5b6575');
  setType(brush, 7, 400, COLORS.muted, 'center');
  brush.fillText(hint, WIDTH / 2, (BODY.y + BODY.height + HEIGHT) / 2, WIDTH - 2 * MARGIN);

  brush.save();
  if (clip) {
    brush.beginPath();
    brush.rect(0, clip.y - 1, WIDTH, clip.height + 2);
    brush.clip();
  }
  for (const key of keys) if (key.kind === 'button') paintKey(brush, key, picture);
  for (const { kind, text, x, y, width = BODY.x + BODY.width - x } of lines) {
    const [size, weight, color, family] = TYPE[kind];
    setType(brush, size, weight, color, 'left', family);
    brush.fillText(text, x, y, width);
  }
  brush.restore();
}

function paintKey(brush: Brush, key: Key, picture: Picture): void {
  const [hovered, pressed] = [picture.hovered === key.id, picture.pressed === key.id];
  const solid = pressed || (key.selected && key.kind === 'tab');
  const ink = solid ? COLORS.dark : key.selected ? COLORS.accent : COLORS.ink;
  const plain = key.selected ? 'rgb(255 196 107 / 20%)' : `rgb(255 255 255 / ${hovered ? 18 : 8}%)`;
  const inset = pressed ? PRESS_INSET : 0;
  const box = { x: key.x + inset, y: key.y + inset, width: key.width - 2 * inset, height: key.height - 2 * inset };

  brush.save();
  brush.globalAlpha = key.enabled ? 1 : 0.35;
  fillRound(brush, box, RADIUS, solid ? COLORS.accent : plain);
  if (hovered || key.selected) {
    brush.strokeStyle = hovered ? COLORS.ink : COLORS.accent;
    brush.lineWidth = hovered ? 1 : 0.6;
    brush.stroke();
  }
  brush.translate(key.x + key.width / 2, key.y + key.height / 2);
  const icon = ICONS[key.kind];
  if (icon) {
    Object.assign(brush, { strokeStyle: ink, lineWidth: 1.5, lineCap: 'round', lineJoin: 'round' });
    brush.stroke(new Path2D(icon));
  } else {
    setType(brush, key.kind === 'tab' ? 10.5 : 9, key.selected || key.kind === 'tab' ? 700 : 500, ink, 'center');
    brush.fillText(key.label, 0, 0.5, key.width - RADIUS);
  }
  brush.restore();
}
