// The shell, editing and anatomy mode, with the built-in robot facing the player.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { startServer } from '../support/server.mjs';
import { enterVr, moveGrip } from './headset.mjs';
import { placeOf, pressA, setButton, shoot } from './menu.mjs';
import { launchBrowser, openPage, pointAt, simulate, until } from './page.mjs';

const scene = { characters: [{ name: 'kai', pose: [0, 0, -0.75, 0, 1, 0, 0] }] };

let browser, server;
before(async () => ([browser, server] = await Promise.all([launchBrowser(), startServer({ scene })])));
after(() => Promise.all([browser.close(), server.stop()]));

/** In the page, `sent` has its commands, and `command` sends one. */
async function open(t, options) {
  const prepare = async (blank) => {
    await blank.addInitScript(() => {
      const { send } = WebSocket.prototype;
      window.sent = [];
      WebSocket.prototype.send = function (text) {
        if (typeof text !== 'string') return send.call(this, text);
        const message = JSON.parse(text);
        if (message.command) window.sent.push(message.command);
        const { version, room, player } = message;
        window.command = (command) =>
          send.call(this, JSON.stringify({ type: 'command', version, room, player, command }));
        send.call(this, text);
      };
    });
  };
  const page = await openPage(browser, server.url, { prepare, ...options });
  t.after(() => page.close());
  await until(page, ({ frame }) => frame.characters.kai);
  await page.getByRole('button', { name: 'Settings' }).click();
  await fetchedSkin(page, () => press(page, 'Character'));
  return page;
}

/** By an event, because a headset's canvas covers the page. */
function press(page, name, row) {
  const settings = page.getByRole('region', { name: 'Settings' });
  const within = row ? settings.getByRole('group', { name: row, exact: true }) : settings;
  return within.getByRole('button', { name, exact: true, disabled: false }).dispatchEvent('click');
}

const kai = (page) => page.evaluate(() => window.seen.frame.characters.kai);
const sent = (page, verb) => page.evaluate((wanted) => window.sent.filter((command) => command.do === wanted), verb);
const near = (page) => page.evaluate(() => window.seen.self.right.skin);
const untilSkin = (page, skin) => until(page, ({ frame }, wanted) => frame.characters.kai.skin === wanted, skin);

/** Resolves to the new skin's hash, once the page has fetched it. */
async function fetchedSkin(page, gesture) {
  const fetched = page.waitForResponse(/skins\//);
  await gesture();
  return (await fetched).url().split('/').at(-1);
}

async function distanceAt(page, point) {
  const count = await page.evaluate((at) => {
    window.command({ do: 'probe', character: 'kai', points: [at] });
    return window.seen.events.length;
  }, point);
  await until(page, ({ events }, from) => events.slice(from).some(({ type }) => type === 'probed'), count);
  return page.evaluate(() => window.seen.events.findLast(({ type }) => type === 'probed').distances[0]);
}

/** Brings the right fingertip to `gap` in front of the chest, and resolves to where the grip then is. */
async function hover(page, x, gap) {
  const grip = [x, 1.25, -0.45];
  for (let pass = 0; pass < 3; pass++) {
    await moveGrip(page, grip);
    await simulate(page, 0.25);
    if (pass < 2) grip[2] -= ((await near(page))?.distance ?? 0.15) - gap;
  }
  return grip;
}

test('editing the skin in an emulated headset', async (t) => {
  const page = await open(t, { headset: true, viewport: { width: 360, height: 260 } });
  await enterVr(page);
  const { skin: measured } = await kai(page);
  const hold = async (value) => {
    await setButton(page, 'trigger', value);
    await simulate(page, 0.3);
  };
  const choose = (id) => shoot(page, placeOf('Character', id));
  let pinned;

  await t.test('a pull of the trigger pins the skin to the fingertip, while they hold still', async () => {
    await press(page, 'Pin');
    await until(page, ({ frame }) => frame.characters.kai.stasis);
    await hover(page, 0.05, 0.025);
    const { fingertip, distance } = await near(page);
    assert.ok(distance > 0.015, `${distance}`);
    await hold(1);
    pinned = await fetchedSkin(page, () => hold(0));
    assert.ok(Math.abs(await distanceAt(page, fingertip)) < 0.002);
  });

  await t.test('a drag is one stroke, and moves the skin as far as the hand', async () => {
    await press(page, 'Drag');
    const [x, y, z] = await hover(page, -0.05, 0.01);
    const { fingertip, distance } = await near(page);
    await hold(1);
    for (const out of [0.01, 0.02, 0.03]) await moveGrip(page, [x, y, z + out]);
    await simulate(page, 0.3);
    assert.equal((await kai(page)).skin, pinned);
    await fetchedSkin(page, () => hold(0));
    const [, { points, to }, ...more] = await sent(page, 'edit_skin');
    assert.deepEqual(more, []);
    assert.ok(Math.abs(Math.hypot(...to.map((value, i) => value - points[0][i])) - 0.03) < 0.005);
    assert.ok(Math.abs(await distanceAt(page, to)) < 0.002);
    assert.ok((await distanceAt(page, fingertip)) < distance - 0.01);
  });

  await t.test("the panel's undo takes back one gesture, and a pull of the trigger there makes no stroke", async () => {
    await moveGrip(page, [0.2, 1.25, -0.1]);
    await pressA(page, ({ self }) => self.panel);
    await choose('tab/Character');
    await choose('Edits/Undo');
    await untilSkin(page, pinned);
    assert.equal((await sent(page, 'edit_skin')).length, 2);
  });

  await t.test('the panel ends and begins a stasis', async () => {
    await choose('Stasis/Off');
    await until(page, ({ frame }) => !frame.characters.kai.stasis);
    await choose('Stasis/On');
    await until(page, ({ frame }) => frame.characters.kai.stasis);
    await choose('Stasis/Off');
    await until(page, ({ frame }) => !frame.characters.kai.stasis);
  });

  await t.test('the panel embodies them, and can still be worked to leave them', async () => {
    await choose('View/Embody');
    await until(page, ({ self }) => self.embodied?.character === 'kai');
    await choose('View/Your own');
    await until(page, ({ self }) => !self.embodied);
    await pressA(page, ({ self }) => !self.panel);
    await page.evaluate(() => window.device.controllers.right.quaternion.set(0, 0, 0, 1));
  });

  await t.test('a stroke whose controller is lost is abandoned', async () => {
    await press(page, 'Pin');
    await hover(page, 0.05, 0.02);
    await hold(1);
    await page.evaluate(() => (window.device.controllers.right.connected = false));
    await until(page, ({ input }) => !input.right);
    await hold(0);
    await page.evaluate(() => (window.device.controllers.right.connected = true));
    await until(page, ({ self }) => self.right.tracked);
    assert.equal((await sent(page, 'edit_skin')).length, 2);
  });

  await t.test("a bare hand's pinch pins the skin to the other forefinger", async () => {
    await page.evaluate(() => {
      window.device.primaryInputMode = 'hand';
      window.device.hands.left.position.set(-0.4, 1.2, -0.1);
    });
    await until(page, ({ self }) => self.left?.bare && self.right?.bare);
    await hover(page, -0.08, 0.02);
    const { fingertip } = await near(page);
    await fetchedSkin(page, async () => {
      for (const value of [1, 0]) {
        await page.evaluate((to) => window.device.hands.left.updatePinchValue(to), value);
        await simulate(page, 0.3);
      }
    });
    assert.ok(Math.abs(await distanceAt(page, fingertip)) < 0.002);
  });

  await t.test('undoing all gives the measured skin back, and putting the tool down frees them', async () => {
    await press(page, 'Undo all');
    await untilSkin(page, measured);
    await press(page, 'Off', 'Edit skin');
    await until(page, ({ frame }) => !frame.characters.kai.stasis);
    // The server would keep it on for the next page.
    await press(page, 'Off', 'Shell');
    await simulate(page, 0.1);
    assert.deepEqual(page.errors, []);
  });
});

test('studying a character on a monitor', async (t) => {
  const page = await open(t, { viewport: { width: 1280, height: 640 } });
  const { skin: measured, joints } = await kai(page);
  // High on the chest, where outward is up the screen, and clear of the scarf.
  const [x, y, z] = [-0.06, 0.03, 0.1].map((offset, i) => joints.upperChest[i] + offset);

  await t.test("the mouse's hand keeps out of the way of the shell", async () => {
    await pointAt(page, [x, y, z]);
    await until(page, ({ self }) => Math.abs(self.right.pose[0]) < 0.2);
    await press(page, 'On', 'Shell');
    await until(page, ({ self }) => self.right.pose[0] > 0.3);
  });

  await t.test('the mouse drags the skin outward, and a click pins it back to the avatar', async () => {
    await press(page, 'Drag');
    await until(page, ({ frame }) => frame.characters.kai.stasis);
    await pointAt(page, [x, y, z]);
    await simulate(page, 0.3);
    await page.mouse.down();
    await pointAt(page, [x, y + 0.03, z]);
    await fetchedSkin(page, () => page.mouse.up());
    const [{ points }] = await sent(page, 'edit_skin');
    assert.ok((await distanceAt(page, points[0])) < -0.01);

    await press(page, 'Pin');
    await pointAt(page, points[0]);
    await fetchedSkin(page, () => page.mouse.down());
    await page.mouse.up();
    assert.ok(Math.abs(await distanceAt(page, points[0])) < 0.003);
    await press(page, 'Undo all');
    await untilSkin(page, measured);
  });

  await t.test('they point to the organ that is chosen', async () => {
    await press(page, 'Anatomy');
    const sculpted = page.waitForEvent('worker').then((worker) => new Promise((done) => worker.on('close', done)));
    await press(page, 'Heart');
    await until(page, ({ frame: { characters } }) => {
      const { chest, leftIndexDistal, rightIndexDistal } = characters.kai.joints;
      const fromChest = (tip) => Math.hypot(...[0, 1, 2].map((i) => tip[i] - chest[i]));
      return Math.min(fromChest(leftIndexDistal), fromChest(rightIndexDistal)) < 0.25;
    });
    await sculpted;
    await simulate(page, 0.3);
    assert.deepEqual(page.errors, []);
  });

  await t.test('they are freed when the page that edits them goes', async () => {
    await press(page, 'Character');
    await press(page, 'Pin');
    await until(page, ({ frame }) => frame.characters.kai.stasis);
    await page.reload();
    await until(page, ({ frame }) => !frame.characters.kai.stasis);
  });
});
