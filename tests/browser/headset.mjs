// Drives the emulated headset that openPage installs.
import { Quaternion, Vector3 } from 'three';
import { until } from './page.mjs';

/** Enters VR with both controllers held clear of the table. */
export async function enterVr(page) {
  await page.evaluate(() => {
    const { device } = window;
    device.position.set(0, 1.55, 0.1);
    device.quaternion.set(Math.sin(-0.35), 0, 0, Math.cos(-0.35));
    device.controllers.left.position.set(-0.25, 1.2, -0.35);
    device.controllers.right.position.set(0.25, 1.2, -0.35);
  });
  await page.getByText('Enter VR').click();
  await until(page, ({ self }) => self.right?.tracked && Math.abs(self.head[2] - 0.1) < 0.001);
}

/** Moves the right controller, or bare hand, until its grip is at `goal`, and waits for the hand to follow. */
export async function moveGrip(page, goal) {
  await page.evaluate(async ([x, y, z]) => {
    const { activeSession: session, controllers, hands, primaryInputMode } = window.device;
    const space = await session.requestReferenceSpace('local-floor');
    const { position, inputSource } = (primaryInputMode === 'hand' ? hands : controllers).right;
    const grip = await new Promise((resolve) =>
      session.requestAnimationFrame((_, frame) =>
        resolve(frame.getPose(inputSource.gripSpace, space).transform.position),
      ),
    );
    position.set(position.x + x - grip.x, position.y + y - grip.y, position.z + z - grip.z);
  }, goal);
  await until(page, ({ self }, point) => Math.hypot(...point.map((x, i) => x - self.right.target[i])) < 0.002, goal);
}

/** Turns the right controller so that it aims at a point. */
export async function aimAt(page, point) {
  const from = await page.evaluate(() => Array.from(window.device.controllers.right.position.vec3));
  const way = new Vector3(...point).sub(new Vector3(...from)).normalize();
  const turn = new Quaternion().setFromUnitVectors(new Vector3(0, 0, -1), way).toArray();
  await page.evaluate((to) => window.device.controllers.right.quaternion.set(...to), turn);
}

export function squeeze(page, value) {
  return page.evaluate((to) => window.device.controllers.right.updateButtonValue('squeeze', to), value);
}
