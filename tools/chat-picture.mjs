// Makes docs/chat.md's picture from the running app and a scripted model: `node tools/chat-picture.mjs [FILE]`, after
// `make build`. Both sides' lines are model-written.
import { fileURLToPath } from 'node:url';
import { launchBrowser, openPage, paint, simulate, untilPicture, untilText } from '../tests/browser/page.mjs';
import { startServer } from '../tests/support/server.mjs';
import { startMindModel } from '../tests/support/talk.mjs';

const path = process.argv[2] ?? fileURLToPath(new URL('../docs/images/chat.jpg', import.meta.url));
const TURNS = [
  ['Good morning! I’m back from the interview.', 'There you are! How did it go?', 'wave'],
  [
    'Better than I feared. They asked about the bridge.',
    'The footbridge that took up all of March? What did they want to know?',
    'none',
  ],
  [
    'Why it hums when the wind is in the west.',
    'Oh, that is my favourite part. I hope you told them that it hums in tune.',
    'nod',
  ],
];

const endings = [];
const model = await startMindModel({ after: (end) => endings.push(end) });
const [browser, server] = await Promise.all([launchBrowser(), startServer({ env: model.env })]);
try {
  const options = { pixels: true, viewport: { width: 1280, height: 720 }, reducedMotion: 'reduce' };
  const page = await openPage(browser, `${server.url}?quality=high#chat`, options);
  await untilText(page, '#chat-lines', 'Say hello');
  for (const [words, reply, action] of TURNS) {
    Object.assign(model, { main: reply, director: [{ json: { action } }, { json: { action: 'none' } }] });
    await page.locator('#message').fill(words);
    await page.keyboard.press('Enter');
    await untilText(page, '#chat-lines', reply);
    await simulate(page, 6);
  }
  // The robot's scarf.
  await untilPicture(page, (pixels) => pixels.filter(([red, , blue]) => red > 200 && blue < 70).length > 5000);
  await page.$$eval('header', (layers) => layers.forEach(({ style }) => (style.opacity = '')));
  await paint(page, 4);
  await page.screenshot({ path, quality: 88 });
} finally {
  await browser.close();
  await Promise.all([server.stop(), ...endings.map((end) => end())]);
}
