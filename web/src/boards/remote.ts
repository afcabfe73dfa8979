// The screen's controls on the page. They are there only while a video is shown or sent.
import { make, update } from '../ui/dom';
import { element } from '../ui/panel';
import { describeTime, type Screening } from './screening';
import './remote.css';

const DRAG_ENDINGS = ['change', 'pointerup', 'blur'];

export class Remote {
  private readonly title = make('b', {});
  private readonly notice = make('p', { role: 'status' });
  private readonly time = make('span', {});
  private readonly toggle = make('button', { onclick: () => this.screening.toggle() });
  private readonly slider = make('input', { type: 'range', min: '0', step: 'any', ariaLabel: 'Position' });
  private readonly stop = make('button', { onclick: () => this.screening.stop(), title: 'For everybody' }, 'Stop');
  private readonly controls = make('div', {}, this.toggle, this.slider, this.time, this.stop);
  private readonly node = make('section', { id: 'remote', className: 'card', ariaLabel: 'Video', hidden: true });
  private dragged = false;

  constructor(private readonly screening: Screening) {
    this.node.append(this.title, this.controls, this.notice);
    this.slider.oninput = () => (this.dragged = true);
    this.slider.onchange = () => screening.seek(this.slider.valueAsNumber);
    for (const type of DRAG_ENDINGS) this.slider.addEventListener(type, () => (this.dragged = false));
    element('view').after(this.node);
  }

  /** With `inline` the video is shown here, for want of a screen. `progress` is an upload's. */
  refresh(inline: boolean, progress: string): void {
    const { screening } = this;
    const { projection, duration, position } = screening;
    update(this.node, 'hidden', !projection && !progress);
    update(this.controls, 'hidden', !projection);
    update(this.title, 'textContent', projection?.video.name ?? '');
    update(this.notice, 'textContent', progress || screening.notice);
    if (!projection) return;
    if (!projection.element.parentNode) this.node.prepend(projection.element);
    this.node.classList.toggle('inline', inline);
    update(this.toggle, 'textContent', screening.playing ? 'Pause' : 'Play');
    update(this.time, 'textContent', describeTime(screening));
    // A recorder's file may not say how long it is, and then one can seek as far as it has come.
    update(this.slider, 'max', String(Number.isFinite(duration) ? duration : position));
    if (!this.dragged) this.slider.valueAsNumber = position;
  }
}
