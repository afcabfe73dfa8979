// The chat's icons, as strokes on a 24 by 24 grid.
import { make } from '../../ui/dom';

const STROKES = {
  back: 'M14.5 5.5L8 12l6.5 6.5',
  close: 'M6 6l12 12M18 6L6 18',
  down: 'M12 5v14M6 13l6 6 6-6',
  expand: 'M14 4h6v6M20 4l-6.5 6.5M10 20H4v-6M4 20l6.5-6.5',
  microphone: 'M9 6a3 3 0 016 0v5a3 3 0 01-6 0zM5.5 11a6.5 6.5 0 0013 0M12 17.5V21',
  passive: 'M4 10v4M8 7v10M12 4v16M16 8v8M20 10.5v3',
  people: 'M6 8a3 3 0 006 0 3 3 0 00-6 0M3 20a6 6 0 0112 0M15.5 5.3a3 3 0 010 5.4M17.5 14.6A6 6 0 0121 20',
  room: 'M12 3l8 4.5v9L12 21l-8-4.5v-9zM4 7.5l8 4.5 8-4.5M12 12v9',
  send: 'M12 19V5M6 11l6-6 6 6',
  setup: 'M4 7h9M17 7h3M15 4.5v5M4 17h3M11 17h9M9 14.5v5',
};
const SVG = 'http://www.w3.org/2000/svg';

export function icon(name: keyof typeof STROKES): SVGElement {
  const [picture, path] = [document.createElementNS(SVG, 'svg'), document.createElementNS(SVG, 'path')];
  picture.setAttribute('viewBox', '0 0 24 24');
  picture.setAttribute('class', 'icon');
  picture.ariaHidden = 'true';
  path.setAttribute('d', STROKES[name]);
  picture.append(path);
  return picture;
}

export function iconButton(name: keyof typeof STROKES, label: string, onclick: () => void): HTMLButtonElement {
  return make(
    'button',
    { type: 'button', className: `plain ${name}`, ariaLabel: label, title: label, onclick },
    icon(name),
  );
}
