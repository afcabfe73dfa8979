// The room's characters, each in their avatar, or as a skeleton until that has loaded.
import { Group } from 'three';
import type { PlacedCharacter } from '../state/timeline';
import type { Avatar } from './avatar/avatar';
import type { Surroundings } from './avatar/obstacles';
import { Outfit, type Wardrobe } from './avatar/wardrobe';
import { GhostSkeleton } from './skeleton';

interface CharacterView {
  figure: Group;
  outfit: Outfit;
  skeleton: GhostSkeleton;
}

export class CharactersView extends Group {
  /** By name, for those who aren't solid. */
  readonly opacities = new Map<string, number>();
  private readonly views = new Map<string, CharacterView>();

  constructor(private readonly wardrobe: Wardrobe) {
    super();
  }

  avatarOf(name: string): Avatar | undefined {
    return this.views.get(name)?.outfit.avatar;
  }

  /** For a close-up, which the skeleton would spoil while their avatar loads. Without a name, everybody shows. */
  showOnly(name: string | undefined): void {
    for (const [each, { figure, outfit }] of this.views) {
      figure.visible = name === undefined || (each === name && !outfit.loading);
    }
  }

  /** `embodied` is the one from whose eyes the player sees. */
  update(
    characters: ReadonlyMap<string, PlacedCharacter>,
    embodied: string | undefined,
    around: Surroundings,
    seconds: number,
  ): void {
    for (const [name, { figure, outfit, skeleton }] of this.views) {
      if (characters.has(name)) continue;
      outfit.wear(undefined);
      skeleton.dispose();
      figure.removeFromParent();
      this.views.delete(name);
    }
    for (const [name, { avatar, joints, expressions, jumps }] of characters) {
      const { outfit, skeleton } = this.views.get(name) ?? this.createView(name);
      outfit.wear(avatar);
      skeleton.update(outfit.avatar ? undefined : { joints }, true);
      const look = { worn: false, inhabited: name === embodied, opacity: this.opacities.get(name) ?? 1 };
      outfit.avatar?.update({ joints, expressions, jumps, scale: 1, ...look }, around, seconds);
    }
  }

  private createView(name: string): CharacterView {
    const [figure, skeleton] = [new Group(), new GhostSkeleton()];
    const view = { figure, skeleton, outfit: new Outfit(this.wardrobe, figure, `The avatar of ${name}`) };
    this.views.set(name, view);
    this.add(figure.add(skeleton));
    return view;
  }
}
