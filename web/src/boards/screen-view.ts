// The video in the world: as large as fits on its screen, with any notice under it.
import { Group, Mesh, MeshBasicMaterial, PlaneGeometry, SRGBColorSpace, VideoTexture } from 'three';
import { place } from '../pose';
import { Label } from '../view/label';
import type { Face } from './faces';

const HAVE_CURRENT_DATA = 2;
/** Seconds of the video between pictures that are fetched unasked. */
const PICTURE_PERIOD = 1 / 40;
/** Of the screen's width. */
const NOTICE_HEIGHT = 0.04;

export class ScreenView extends Group {
  private readonly picture = new Mesh(
    new PlaneGeometry(),
    new MeshBasicMaterial({ toneMapped: false, fog: false, polygonOffset: true, polygonOffsetUnits: -4 }),
  );
  private element: HTMLVideoElement | undefined;
  private label: Label | undefined;
  /** The video's time in the last picture. */
  private shownAt = NaN;

  constructor() {
    super();
    this.picture.position.z = 0.001;
    this.add(this.picture);
  }

  /** Returns whether the picture has changed. */
  show(element: HTMLVideoElement | undefined, face: Face | undefined, notice: string): boolean {
    const before = [this.visible, this.element, this.label, this.shownAt];
    if (element !== this.element) this.load(element);
    this.visible = Boolean(element && face);
    if (element && face) {
      place(this, face.pose);
      this.fit(element, face);
      this.announce(notice, face);
    }
    return [this.visible, this.element, this.label, this.shownAt].some((now, i) => !Object.is(now, before[i]));
  }

  private load(element: HTMLVideoElement | undefined): void {
    const { material } = this.picture;
    material.map?.dispose();
    material.map = element ? Object.assign(new VideoTexture(element), { colorSpace: SRGBColorSpace }) : null;
    material.needsUpdate = true;
    this.element = element;
    this.shownAt = NaN;
    this.picture.visible = false;
  }

  /** The texture asks the page to tell it of new pictures, which a headset's browser may not do during a session. */
  private fit(element: HTMLVideoElement, { width, height }: Face): void {
    const { videoWidth, videoHeight, currentTime, readyState, seeking } = element;
    const { map } = this.picture.material;
    if (!map || readyState < HAVE_CURRENT_DATA || seeking || videoWidth === 0) return;
    const scale = Math.min(width / videoWidth, height / videoHeight);
    this.picture.scale.set(scale * videoWidth, scale * videoHeight, 1);
    this.picture.visible = true;
    if (Math.abs(currentTime - this.shownAt) < PICTURE_PERIOD) return;
    this.shownAt = currentTime;
    map.needsUpdate = true;
  }

  private announce(text: string, { width, height }: Face): void {
    if (text === (this.label?.name ?? '')) return;
    this.label?.dispose();
    this.label = text ? Object.assign(new Label(text, '', NOTICE_HEIGHT * width), { name: text }) : undefined;
    if (this.label) this.add(this.label.translateY(-0.45 * height).translateZ(0.01));
  }
}
