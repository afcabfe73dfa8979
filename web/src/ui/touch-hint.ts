// The hint while the mouse's hand is at a character.
import type { Handling } from '../input/desktop';

export function touchHint({ character, part, action }: Handling, carrying: boolean): string {
  const words = part.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`).replaceAll('_', ' ');
  const where = `${character}'s ${words.replace('lower arm', 'forearm').replace('upper leg', 'thigh')}`;
  const toLetGo = `${carrying ? 'Click' : 'Release'} to let go.`;
  if (action === 'pressing') return `Pressing on ${where}. The wheel sets how hard. ${toLetGo}`;
  if (action === 'may_press') return `Touching ${where}. Hold the button to push.`;
  if (action === 'may_hold') return `Touching ${where}. Drag or click to take hold; the wheel presses.`;
  const next = part === 'hips' ? 'Space for the other hand: two strong ones lift them' : 'Walk to lead them';
  return `Holding ${where}. ${next}. ${toLetGo}`;
}
