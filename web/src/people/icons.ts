// Strokes in a box of 24, for the page and for name tags.
export const MICROPHONE = 'M12 3a3 3 0 0 1 3 3v5a3 3 0 0 1-6 0V6a3 3 0 0 1 3-3zM6 11a6 6 0 0 0 12 0M12 17v4';
export const STRUCK_OUT = 'M4 3l16 18';
export const SOUND = 'M5 10v4M9.7 5v14M14.3 8v8M19 10.5v3';

export function icon(className: string, ...strokes: string[]): SVGElement {
  const node = (tag: string): SVGElement => document.createElementNS('http://www.w3.org/2000/svg', tag);
  const svg = node('svg');
  svg.setAttribute('viewBox', '0 0 24 24');
  svg.setAttribute('class', `icon ${className}`);
  svg.ariaHidden = 'true';
  for (const stroke of strokes) svg.appendChild(node('path')).setAttribute('d', stroke);
  return svg;
}
