// Turns the mouse and keyboard into what a Desktop is asked to do.
import type { Axes, Desktop } from './desktop';

const LEFT_BUTTON = 1;
const RIGHT_BUTTON = 2;
/** A press that is shorter and stiller than this is a click, which picks a prop up until the next one. */
const CLICK_MS = 300;
const CLICK_PIXELS = 6;
const LOOK_PER_PIXEL = 0.004;
/** Metres for each unit of WheelEvent.deltaMode: a pixel, a line and a page. */
const PUSH_PER_UNIT = [0.0005, 0.016, 0.2];

export class Controls {
  paused = !document.hasFocus();
  /** By KeyboardEvent.code, so that the keys keep their places on any layout. */
  private readonly keys = new Set<string>();
  private press: PointerEvent | undefined;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly desktop: Desktop,
  ) {
    // A second button that changes while the first is down comes as a move.
    for (const type of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel'] as const) {
      canvas.addEventListener(type, (event) => this.onPointer(event));
    }
    canvas.addEventListener('contextmenu', (event) => event.preventDefault());
    canvas.addEventListener('wheel', (event) => this.onWheel(event), { passive: false });
    addEventListener('keydown', (event) => this.onKey(event));
    addEventListener('keyup', (event) => this.keys.delete(event.code));
    addEventListener('blur', () => this.pause());
    addEventListener('focus', () => (this.paused = false));
  }

  get axes(): Axes {
    const down = (...codes: string[]): number => Number(codes.some((code) => this.keys.has(code)));
    return {
      right: down('KeyD', 'ArrowRight') - down('KeyA', 'ArrowLeft'),
      forward: down('KeyW', 'ArrowUp') - down('KeyS', 'ArrowDown'),
      pitch: down('KeyR') - down('KeyF'),
      roll: down('KeyQ') - down('KeyE'),
    };
  }

  /** Whatever is down now will come up unseen. */
  private pause(): void {
    this.paused = true;
    this.keys.clear();
    if (this.press) this.desktop.release(true);
    this.press = undefined;
  }

  private onPointer(event: PointerEvent): void {
    if (!event.isPrimary || this.desktop.chatting) return;
    if (event.type === 'pointerdown') this.canvas.setPointerCapture(event.pointerId);
    if (event.buttons & RIGHT_BUTTON) {
      this.desktop.look(-event.movementX * LOOK_PER_PIXEL, -event.movementY * LOOK_PER_PIXEL);
    }
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    this.desktop.point(
      (2 * (event.clientX - left)) / width - 1,
      1 - (2 * (event.clientY - top)) / height,
      width / height,
    );

    const down = (event.buttons & LEFT_BUTTON) !== 0;
    if (down && !this.press && event.button === 0) {
      this.press = event;
      this.desktop.press();
    } else if (!down && this.press) {
      const moved = Math.hypot(event.clientX - this.press.clientX, event.clientY - this.press.clientY);
      this.desktop.release(event.timeStamp - this.press.timeStamp < CLICK_MS && moved < CLICK_PIXELS);
      this.press = undefined;
    }
  }

  private onWheel(event: WheelEvent): void {
    if (event.ctrlKey || this.desktop.chatting) return;
    event.preventDefault();
    this.desktop.push(-event.deltaY * PUSH_PER_UNIT[event.deltaMode]);
  }

  private onKey(event: KeyboardEvent): void {
    const forPanel = this.desktop.chatting || (event.target !== this.canvas && event.target !== document.body);
    if (forPanel || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    this.keys.add(event.code);
    if (event.code === 'Space') this.desktop.swapHands();
    if (event.code === 'Escape') this.desktop.dropAll();
    if (event.code === 'KeyT') this.desktop.throw();
    if (event.code === 'KeyG') this.desktop.pullIn();
    if (event.code === 'KeyC') this.desktop.cycleTarget();
    if (event.code === 'KeyX') this.desktop.teleport();
    if (event.code === 'KeyZ') this.desktop.toggleCrouch();
    if (event.code === 'KeyB') this.desktop.toggleSitting();
    if (event.code === 'KeyP') this.desktop.togglePortrait();
    if (event.code === 'KeyV') this.desktop.togglePlacement();
  }
}
