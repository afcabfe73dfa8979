// A WebXR session: the head and controllers as input, and haptic pulses back.
import type { WebXRManager } from 'three';
import { type Button, type HandInput, type Input, type Side, SIDES, UNTRACKED } from '../net/protocol';
import { type Pose, toPose } from '../pose';

export type Availability = 'ready' | 'insecure' | 'no-webxr' | 'no-headset';

/** The "xr-standard" mapping fixes 0 to 3. The rest are where Touch controllers, and those like them, put theirs. */
const TRIGGER = 0;
const SQUEEZE = 1;
const BUTTONS: readonly (readonly [Button, number])[] = [
  ['stick', 3],
  ['primary', 4],
  ['secondary', 5],
  ['menu', 7],
];

export async function findHeadset(): Promise<Availability> {
  if (!isSecureContext) return 'insecure';
  if (!navigator.xr) return 'no-webxr';
  return (await navigator.xr.isSessionSupported('immersive-vr').catch(() => false)) ? 'ready' : 'no-headset';
}

export class Headset {
  private session: XRSession | undefined;
  private newest: Input = UNTRACKED;

  constructor(private readonly xr: WebXRManager) {
    xr.enabled = true;
    xr.setReferenceSpaceType('local-floor');
  }

  get active(): boolean {
    return this.session !== undefined;
  }

  /** A hidden session gets no frames, and a blurred one no input, so the last poses would be stale. */
  get input(): Input {
    return this.session?.visibilityState === 'visible' ? this.newest : UNTRACKED;
  }

  async toggle(): Promise<void> {
    if (this.session) return this.session.end();
    const session = await navigator.xr?.requestSession('immersive-vr', { requiredFeatures: ['local-floor'] });
    if (!session) return;
    this.newest = UNTRACKED;
    this.session = session;
    session.addEventListener('end', () => (this.session = undefined));
    try {
      await this.xr.setSession(session);
    } catch (error) {
      await session.end();
      throw error;
    }
  }

  /** Poses can be read only while their frame's callback runs. */
  read(frame: XRFrame): void {
    const space = this.xr.getReferenceSpace();
    if (!space) return;
    const [left, right] = SIDES.map((side) => readController(this.controller(side), frame, space));
    this.newest = { head: poseOf(frame.getViewerPose(space)), left, right };
  }

  pulse(side: Side, strength: number, seconds: number): void {
    const gamepad = this.controller(side)?.gamepad;
    const duration = 1000 * seconds;
    // Browsers differ in which of the two they offer, and a refused pulse is no reason to stop.
    const played =
      gamepad?.hapticActuators?.[0]?.pulse?.(strength, duration) ??
      gamepad?.vibrationActuator?.playEffect('dual-rumble', {
        duration,
        strongMagnitude: strength,
        weakMagnitude: strength,
      });
    played?.catch(() => undefined);
  }

  private controller(side: Side): XRInputSource | undefined {
    return Array.from(this.session?.inputSources ?? []).find(
      (source) => source.handedness === side && source.gripSpace,
    );
  }
}

function readController(source: XRInputSource | undefined, frame: XRFrame, space: XRReferenceSpace): HandInput | null {
  const pose = source?.gripSpace && poseOf(frame.getPose(source.gripSpace, space));
  if (!source?.gamepad || !pose) return null;
  const { buttons, axes } = source.gamepad;
  // Axes 2 and 3 are the stick; a wand has only its touchpad, at 0 and 1. Forward is negative on both.
  const [right = 0, back = 0] = axes.length >= 4 ? axes.slice(2) : axes;
  return {
    pose,
    aim: poseOf(frame.getPose(source.targetRaySpace, space)) ?? undefined,
    grip: buttons[SQUEEZE]?.value ?? 0,
    trigger: buttons[TRIGGER]?.value ?? 0,
    stick: [right, -back],
    buttons: BUTTONS.filter(([, index]) => buttons[index]?.pressed).map(([name]) => name),
  };
}

function poseOf(pose: XRPose | null | undefined): Pose | null {
  return pose ? toPose(pose.transform.position, pose.transform.orientation) : null;
}
