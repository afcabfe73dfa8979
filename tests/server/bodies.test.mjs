// The room's bodies through resets, commands and odd states.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { connect } from '../support/client.mjs';
import { liftCube, scene, serve } from './fixture.mjs';

test('a reset brings back joints, and props in their sockets', async (t) => {
  const box = { box: [0.1, 0.1, 0.1] };
  const bodies = [
    { name: 'gem', shape: { sphere: 0.03 }, mass: 0.1, pose: [0, 1.3, -2] },
    { name: 'post', shape: box, pose: [0, 1, -2], sockets: [{ name: 'top', pose: [0, 0.3, 0], holds: 'gem' }] },
    { name: 'flap', shape: box, mass: 1, pose: [0.3, 1, -2], joints: [{ kind: 'hinge', to: 'post' }] },
  ];
  const client = await connect(await serve(t, { scene: { ...scene, bodies } }));
  for (let round = 0; round < 2; round++) {
    client.send({ type: 'reset' });
    assert.equal((await client.next('entities')).added.length, bodies.length);
    const { time } = await client.frame();
    const { gem, flap } = (await client.frame((frame) => frame.time > time + 0.5)).bodies;
    assert.ok(Math.abs(gem.pose[1] - 1.3) < 0.01 && Math.abs(flap.pose[1] - 1) < 0.01, `${gem.pose} ${flap.pose}`);
  }
  assert.deepEqual(client.errors, []);
});

test("a client works its own interactors, and nobody else's", async (t) => {
  const server = await serve(t);
  const ada = await connect(server);
  const guest = await connect(server);
  await liftCube(ada);
  for (const verb of ['acquire', 'set_target', 'cycle_target', 'drop', 'throw', 'toggle_placement']) {
    guest.command({ do: verb, player: 'ada', hand: 'right' });
    assert.match((await guest.next('error')).message, /only for your own player/, verb);
  }
  ada.command({ do: 'drop', player: 'ada', hand: 'right' });
  assert.equal((await ada.event({ type: 'released', body: 'cube' })).reason, 'dropped');
});

test('a body that has gone further than a scene can say is still in a welcome', async (t) => {
  const rocket = { name: 'rocket', shape: { sphere: 0.1 }, mass: 1, pose: [0, 99_990, 0], velocity: [0, 400, 0] };
  const server = await serve(t, { scene: { ...scene, bodies: [rocket] } });
  await (await connect(server)).frame((frame) => frame.bodies.rocket.pose[1] > 100_001);
  assert.equal((await connect(server)).welcome.bodies[0].body.name, 'rocket');
});
