import type { Camera, Scene, WebGLRenderer } from 'three';
import type { Avatar } from './avatar';

/** Gets an avatar onto the graphics card a piece at a time, so that the page goes on drawing meanwhile. */
export async function upload(avatar: Avatar, renderer: WebGLRenderer, camera: Camera, scene: Scene): Promise<void> {
  for (const texture of avatar.textures) {
    await new Promise((resolve) => setTimeout(resolve));
    renderer.initTexture(texture);
  }
  await renderer.compileAsync(avatar.armature, camera, scene);
}
