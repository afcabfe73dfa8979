// Loads avatars in the background, for the characters and players who have them.
import type { Object3D } from 'three';
import type { Avatar } from './avatar';
import { AvatarFiles } from './files';

/** With three-vrm, which the first picture doesn't wait for. */
export function importAvatar(): Promise<{ Avatar: typeof Avatar }> {
  return import('./avatar');
}

export class Wardrobe {
  readonly files = new AvatarFiles();
  /** Rises when the picture changes though nothing has moved. */
  revision = 0;
  attempt = 0;
  onFailure: (message: string) => void = console.warn;

  /** `prepare` gets an avatar onto the graphics card, so that its first picture takes no longer than the next. */
  constructor(readonly prepare: (avatar: Avatar) => Promise<void>) {}

  /** Has each avatar that failed loaded again, as when the server has come back. */
  retry(): void {
    this.attempt++;
  }
}

/** One body's avatar, which may change at any time, even while it loads. */
export class Outfit {
  /** Undefined while there is none, while it loads, and if it couldn't be loaded. */
  avatar: Avatar | undefined;
  private wanted: { asset: string; failedAt?: number } | undefined;

  /** `whose` is for a notice, such as "Your avatar". */
  constructor(
    private readonly wardrobe: Wardrobe,
    private readonly parent: Object3D,
    private readonly whose: string,
  ) {}

  get loading(): boolean {
    return !this.avatar && this.wanted !== undefined && this.wanted.failedAt === undefined;
  }

  wear(asset: string | undefined): void {
    const { attempt } = this.wardrobe;
    if (asset === this.wanted?.asset && (this.wanted?.failedAt ?? attempt) === attempt) return;
    if (this.avatar && this.wanted) {
      this.avatar.dispose();
      this.wardrobe.files.release(this.wanted.asset);
    }
    this.avatar = undefined;
    this.wanted = asset === undefined ? undefined : { asset };
    this.wardrobe.revision++;
    if (this.wanted) void this.load(this.wanted);
  }

  private async load(wanted: NonNullable<Outfit['wanted']>): Promise<void> {
    const { wardrobe } = this;
    let avatar: Avatar | undefined;
    try {
      const [file, { Avatar }] = await Promise.all([wardrobe.files.acquire(wanted.asset), importAvatar()]);
      if (wanted === this.wanted) avatar = await Avatar.load(file);
      if (avatar && wanted === this.wanted) await wardrobe.prepare(avatar);
      if (avatar && wanted === this.wanted) {
        this.avatar = avatar;
        // Until it is posed.
        avatar.armature.visible = false;
        this.parent.add(avatar.armature);
        wardrobe.revision++;
        return;
      }
    } catch (error) {
      const cause = error instanceof Error ? error.message : String(error);
      wanted.failedAt = wardrobe.attempt;
      wardrobe.revision++;
      if (wanted === this.wanted)
        wardrobe.onFailure(`${this.whose} can't be drawn (${cause}), so a skeleton stands in.`);
    }
    avatar?.dispose();
    wardrobe.files.release(wanted.asset);
  }
}
