// Metering, against a scripted model; and selling packs, with Stripe's own package and a stand-in for its API.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { test } from 'node:test';
import Stripe from 'stripe';
import { startWithAccounts } from '../support/accounts.mjs';
import { connect } from '../support/client.mjs';
import { startMindModel } from '../support/talk.mjs';

const KEY = 'sk_test_4e1f09ab37c2d5';
const SECRET = 'whsec_7d02c41be8';
const METRICS_TOKEN = 'm3tr1c5-70k3n';
const PACK = { id: 'small', name: 'Café & "more" = 手', credits: 500, amount: 250, currency: 'eur' };
const SCENE = { version: 1, characters: [{ name: 'kai', pose: [0, 0, -2] }] };

async function startStripe(t) {
  const stripe = { requests: [] };
  const server = createServer(async (request, response) => {
    const form = Object.fromEntries(new URLSearchParams(Buffer.concat(await request.toArray()).toString()));
    const { authorization, 'content-type': type } = request.headers;
    const id = `cs_${stripe.requests.push({ path: request.url, authorization, type, form })}`;
    response.writeHead(stripe.refuses ? 401 : 200, { 'content-type': 'application/json' });
    response.end(JSON.stringify(stripe.refuses ? { error: { message: `Bad key ${KEY}` } } : { id, url: `https://pay.test/${id}` }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => (server.close(), server.closeAllConnections()));
  stripe.port = server.address().port;
  return stripe;
}

const session = (id, more, type = 'checkout.session.completed') => ({
  type,
  data: { object: { id, payment_status: 'paid', payment_intent: `pi_${id}`, ...more } },
});

test('credits', async (t) => {
  const [stripe, model] = await Promise.all([startStripe(t), startMindModel(t)]);
  const env = {
    ...model.env,
    TACTUS_SPEECH_URL: model.url,
    STRIPE_SECRET_KEY: KEY,
    STRIPE_WEBHOOK_SECRET: SECRET,
    TACTUS_STRIPE_URL: `http://127.0.0.1:${stripe.port}`,
    TACTUS_METRICS_TOKEN: METRICS_TOKEN,
  };
  const { server, owner, ada, stranger } = await startWithAccounts({ scene: SCENE, people: ['ada'], env });
  t.after(() => server.stop());
  const credits = (person) => person.must('GET', '/credits');
  const buy = async () => (await ada.must('POST', '/credits/checkout', { pack: PACK.id })).url.split('/').at(-1);
  const sign = (payload, more) => Stripe.webhooks.generateTestHeaderString({ payload, secret: SECRET, ...more });
  const deliver = async (payload, header) =>
    (await stranger.post('/stripe/webhook', payload, header && { 'stripe-signature': header })).status;
  const send = (event) => {
    const payload = JSON.stringify(event, null, 2);
    return deliver(payload, sign(payload));
  };

  await t.test('nothing is metered or sold until an admin says so, and bad terms change nothing', async () => {
    await owner.must('POST', '/admin/credits', { packs: [PACK] });
    for (const wrong of [{ packs: [PACK, PACK] }, { packs: [{ ...PACK, amount: 0 }] }, { prices: { reply: -1 } }]) {
      assert.equal((await owner.post('/admin/credits', { on: true, ...wrong })).status, 400);
    }
    const { on, packs } = await credits(ada);
    assert.deepEqual([on, packs], [false, []]);
    assert.equal((await ada.post('/credits/checkout', { pack: PACK.id })).status, 409);
    await owner.must('POST', '/admin/credits', { on: true });
    assert.deepEqual((await credits(ada)).packs, [PACK]);
  });

  await t.test("a checkout asks for what Stripe's own package would, and its failure shows no key", async () => {
    await buy();
    await new Stripe(KEY, { host: '127.0.0.1', port: stripe.port, protocol: 'http' }).checkout.sessions.create({
      mode: 'payment',
      success_url: `${server.url}home?paid=1#credits`,
      cancel_url: `${server.url}home#credits`,
      client_reference_id: String(ada.id),
      line_items: [{ quantity: 1, price_data: { currency: 'eur', unit_amount: 250, product_data: { name: PACK.name } } }],
    });
    assert.deepEqual(...stripe.requests);

    stripe.refuses = true;
    const { status, text } = await ada.post('/credits/checkout', { pack: PACK.id });
    stripe.refuses = false;
    assert.equal(status, 502);
    assert.ok(!(text + server.output.stderr).includes(KEY));
  });

  await t.test('a bad or stale signature credits nothing, and a good one once, however often it comes', async () => {
    const id = await buy();
    const payload = JSON.stringify(session(id));
    const now = Math.floor(Date.now() / 1000);
    for (const header of [
      undefined,
      't=,v1=',
      sign(payload, { secret: 'whsec_other' }),
      sign(`${payload} `),
      sign(payload, { scheme: 'v0' }),
      sign(payload).slice(0, -1),
      sign(payload, { timestamp: now - 310 }),
      sign(payload, { timestamp: now + 3600 }),
      sign(payload, { timestamp: now - 3600 }).replace(/t=\d+/, `t=${now}`),
    ]) {
      assert.equal(await deliver(payload, header), 400, header);
    }
    assert.equal(await send(session('cs_of_another_shop')), 200);
    assert.equal((await credits(ada)).balance, 0);

    const whileRolling = sign(payload).replace(',', `,v1=${'0'.repeat(64)},`);
    assert.equal(await deliver(payload, whileRolling), 200);
    assert.equal((await credits(ada)).balance, 500);
    const again = [session(id), session(id, {}, 'checkout.session.async_payment_succeeded')];
    const statuses = await Promise.all(Array.from({ length: 20 }, (_, i) => send(again[i % 2])));
    assert.deepEqual(new Set(statuses), new Set([200]));
    const { balance, entries } = await credits(ada);
    assert.deepEqual([balance, entries.map(({ kind, note }) => [kind, note])], [500, [['purchase', PACK.name]]]);
  });

  await t.test("a bank's debit is credited when it is paid, and refunds in any order take their share", async () => {
    const id = await buy();
    await send(session(id, { payment_status: 'unpaid' }));
    assert.equal((await credits(ada)).balance, 500);
    await send(session(id, {}, 'checkout.session.async_payment_succeeded'));
    assert.equal((await credits(ada)).balance, 1000);
    for (const refunded of [100, 50, 100]) await send(session(id, { amount: 250, amount_refunded: refunded }, 'charge.refunded'));
    assert.equal((await credits(ada)).balance, 800);
  });

  await t.test("a visitor's talk is charged to the room's owner, and waits while they have no credit", async () => {
    const visitor = await connect(server, ada.socket());
    t.after(() => visitor.close());
    visitor.command({ do: 'say', player: 'ada', character: 'kai', text: 'How was your day?', typed: true });
    const { characters } = await visitor.next('minds', ({ characters: { kai } }) => kai?.state === 'failed');
    assert.match(characters.kai.detail, /too few credits/);
    assert.equal(model.chats.length, 0);

    await owner.must('POST', '/admin/credits/grant', { user: owner.id, amount: 1000 });
    visitor.send({ type: 'chat', do: 'retry' });
    await visitor.next('voice');
    await visitor.next('minds', ({ characters: { kai } }) => kai.state === 'idle');
    const { balance, entries } = await credits(owner);
    const { tokens } = model.turns()[0];
    const turn = entries.find(({ note }) => note.startsWith(`${tokens} tokens in`));
    assert.equal(turn.amount, -Math.ceil((10 * tokens + 30 * /(\d+) out/.exec(turn.note)[1]) / 1000));
    assert.equal(entries.find(({ kind }) => kind === 'speech').amount, -Math.ceil('Hello there.'.length / 10));
    assert.equal(
      balance,
      entries.reduce((sum, { amount }) => sum + amount, 0),
    );
    assert.equal((await credits(ada)).balance, 800);
  });

  await t.test('the metrics count what happened, for an admin or the token, and name nobody', async () => {
    const scrape = (token) => stranger.get('/metrics', { authorization: `Bearer ${token}` });
    assert.equal((await scrape(METRICS_TOKEN.slice(0, -1))).status, 401);
    assert.equal((await ada.get('/metrics')).status, 403);
    assert.equal((await owner.get('/metrics')).status, 200);
    const { text } = await scrape(METRICS_TOKEN);
    const samples = text.split('\n').filter((line) => line && !line.startsWith('#'));
    for (const line of samples) assert.match(line, /^[a-z_]+(\{[a-z]+="[^"]+"\})? [-+\de.]+$/);
    const figures = Object.fromEntries(samples.map((line) => line.split(' ')));
    assert.ok(figures.tactus_tick_seconds_count > 0);
    assert.equal(figures['tactus_tick_seconds_bucket{le="+Inf"}'], figures.tactus_tick_seconds_count);
    assert.equal(figures['tactus_http_replies_total{code="5xx"}'], '1');
    assert.doesNotMatch(text, /ada|olive|kai/);
  });
});
