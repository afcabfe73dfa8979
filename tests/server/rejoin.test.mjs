// Clients that vanish, and come back. The speech is synthesised, and its words are a scripted model's.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { makeOwner, Person } from '../support/accounts.mjs';
import { sayAloud } from '../support/speech.mjs';
import { startMindModel } from '../support/talk.mjs';
import { all, enter, errorsFor, lastConsent, people, settle, tell } from './company.mjs';
import { liftCube, serve } from './fixture.mjs';

const rejoin = (person, { welcome }) => enter(person, 'main', `rejoin=${welcome.rejoin}`);

/** As when the network has gone: nothing is sent or read, and nothing closes. */
function fallSilent(client) {
  client.stopTracking();
  client.socket.pause();
}

describe('a client that vanishes', { concurrency: true }, () => {
  test('lets go when it falls silent, and comes back to its seat while the dead socket is open', async (t) => {
    const anybody = new Person(await serve(t));
    const [ada, guest] = [await enter(anybody), await enter(anybody)];
    await liftCube(ada);
    const { id } = await tell(ada, 'Once.', 'first');
    fallSilent(ada);
    await guest.event({ type: 'released', body: 'cube' });
    assert.ok((await guest.frame()).players.ada, 'they let go before the socket was closed');

    const back = await rejoin(anybody, ada);
    assert.equal(back.welcome.player, 'ada');
    assert.ok((await people(back)).ada.host);
    assert.equal((await tell(back, 'Once.', 'first')).id, id);
    await tell(guest, 'Twice.', 'first');
    assert.deepEqual(all(guest, 'text').map(({ text }) => text), ['Once.', 'Twice.']);
    ada.socket.resume();
    assert.equal(await ada.closed, 4409);
  });

  test('comes back where it was and as muted as it was, and only with its own key', async (t) => {
    const anybody = new Person(await serve(t));
    const [ada, guest] = [await enter(anybody), await enter(anybody)];
    assert.ok((await errorsFor(guest, { type: 'moderate', do: 'mute', who: 'ada' }))[0].denied);
    await errorsFor(ada, { type: 'moderate', do: 'mute', who: 'guest-1' });
    await errorsFor(guest, { type: 'command', command: { do: 'set_origin', player: 'guest-1', pose: [5, 0, 6] } });
    guest.socket.terminate();
    await ada.close();
    const back = await rejoin(anybody, guest);
    assert.deepEqual([back.welcome.player, back.welcome.origin.slice(0, 3)], ['guest-1', [5, 0, 6]]);
    assert.ok((await people(back))['guest-1'].muted);
    const other = await rejoin(anybody, { welcome: { rejoin: '0'.repeat(32) } });
    assert.deepEqual([other.welcome.player, all(other, 'rejoined')], ['ada', []]);

    other.command({ do: 'set_consent', player: 'ada', consent: { push: ['guest-1'] } });
    await settle(other);
    const again = await rejoin(anybody, back);
    const { id } = (await people(back))['guest-1'];
    assert.deepEqual([(await people(again))['guest-1'].id, (await lastConsent(anybody)).push], [id, ['guest-1']]);
    await again.close();
    await people(other, (here) => !here['guest-1']);
    assert.notEqual((await people(await enter(anybody)))['guest-1'].id, id);
    assert.equal((await lastConsent(anybody)).push, 'nobody', "the seat's next person gets no consent");
  });

  test('is known by its account, and learns which of its words were carried out', async (t) => {
    const model = await startMindModel(t);
    model.transcription = () => 'Computer, make it rain.';
    const server = await serve(t);
    const alone = await enter(new Person(server));
    const owner = await makeOwner(server, 'ada');
    assert.equal(await alone.closed, 4401);
    await owner.must('POST', '/providers/transcription', { url: model.url, model: 'scripted' });

    const first = await enter(owner);
    await liftCube(first);
    first.send({ type: 'microphone', mode: 'talk', answers: false });
    const { settled } = await sayAloud(first, 'Words.');
    fallSilent(first);
    const second = await rejoin(owner, first);
    const [rejoined, welcome] = second.received;
    assert.deepEqual([rejoined.type, rejoined.settled, welcome.type], ['rejoined', settled, 'welcome']);
    assert.equal((await second.event({ type: 'released', body: 'cube' })).reason, 'holder_removed');

    await errorsFor(second, { type: 'command', command: { do: 'set_origin', player: 'ada', pose: [5, 0, 6] } });
    second.socket.terminate();
    const third = await enter(owner);
    assert.deepEqual([third.welcome.player, third.welcome.origin.slice(0, 3)], ['ada', [5, 0, 6]]);
    assert.ok((await people(third)).ada.host);
    first.socket.terminate();
  });
});
