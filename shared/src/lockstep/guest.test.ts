import { describe, expect, it } from 'vitest';
import { array, defineGame, flag, int } from '../index.ts';
import { encodeMessage } from '../protocol/messages.ts';
import { startFrom } from '../relay/start.ts';
import { companyOf } from '../saves/company.ts';
import { encodeSave } from '../saves/save-file.ts';
import { uploadOf } from '../saves/upload.ts';
import { FakeNetwork } from '../testing/fake-network.ts';
import { Guest } from './guest.ts';
import { NETWORK_PROFILES } from './network-profiles.ts';
import { Forecaster } from './prediction-forecast.ts';

const SEATS = [0, 1, 2, 3, 4];
const [ADA, BOB] = ['Ada', 'Bob'].map((name, at) => ({
  name,
  secret: 'ab'[at].repeat(32),
  drawsPerSecond: 10,
}));

const sofaGame = (sharesScreen = true) =>
  defineGame({
    id: 'sofa',
    seats: 5,
    sharesScreen,
    input: { push: int(0, 7) },
    state: {
      pushes: array(5, int(0)),
      waves: array(5, int(0)),
      isRemoved: array(5, flag),
      isLocked: flag,
      host: int(0),
    },
    commands: { wave: {}, lock: {}, remove: { target: int(0, 4) }, host: {} },
    room: ({ isLocked, isRemoved, host }) => ({
      isLocked,
      host,
      removedSeats: SEATS.filter((seat) => isRemoved[seat]),
    }),
    step(state, tick) {
      for (const seat of SEATS) state.pushes[seat] = tick.inputs[seat].push;
      for (const seat of tick.leaves) state.isRemoved[seat] = false;
      for (const command of tick.commands) {
        if (command.type === 'wave') state.waves[command.seat] += 1;
        if (command.type === 'lock') state.isLocked = true;
        if (command.type === 'host') state.host = command.seat;
        if (command.type === 'remove') state.isRemoved[command.target] = true;
      }
    },
  });

function setUp(options = {}, game = sofaGame()) {
  const network = new FakeNetwork(game, options);
  const { clock, relay } = network;
  const pass = (ms = 1000) => clock.pass(ms);
  const room = () => relay.rooms.get('TEST');
  return {
    network,
    pass,
    room,
    bring({ client }, number, name = `Guest ${number}`) {
      const guest = new Guest(client, number, name);
      clock.every(100, () => (guest.poll(clock.nowMs), true));
      pass();
      return guest;
    },
    push: (guest, push) => guest.setInput(game.inputCodec.pack({ push }), clock.nowMs),
    presences: ({ client }) => SEATS.map((seat) => client.playback.presenceOf(seat)[0]).join(''),
    people: ({ client }) => SEATS.map((seat) => client.playback.currentStore.personOf(seat)),
    /** Whoever dials from now on has signed in. */
    signIn(who) {
      const connect = Object.getPrototypeOf(relay).connect.bind(relay);
      relay.connect = (peer) => connect(Object.assign(peer, who));
    },
    takeOver() {
      const { log } = room();
      const frames = Array.from({ length: log.newestFrame }, (_, frame) => log.after(frame, frame + 1));
      const stored = { ...JSON.parse(JSON.stringify(room().save())), state: undefined, frames };
      relay.closeRoom(room());
      relay.restoreRoom(stored, clock.nowMs);
    },
  };
}

const stateOf = ({ client }) => client.playback.current;

describe.each([true, false])('with a referee: %s, guests', (hasReferee) => {
  it('each have a seat, a name, input and commands, in a hidden tab and through a takeover', () => {
    const { network, bring, push, pass, presences, people, takeOver } = setUp({ hasReferee });
    const ada = network.join(ADA);
    const guests = [2, 3, 4].map((number) => bring(ada, number));
    const bob = network.join(BOB);
    ada.isHidden = true;
    guests.forEach((guest, at) => push(guest, at + 1));
    guests[0].rename('Cy');
    guests[1].sendCommand('wave', {});
    takeOver();
    guests[1].sendCommand('wave', {});
    expect(guests[1].pendingCommands).toHaveLength(2);
    pass(15_000);
    expect(bob.client.playback.names).toEqual(['Ada', 'Cy', 'Guest 3', 'Guest 4', 'Bob']);
    expect([presences(bob), people(bob)]).toEqual(['ppppp', [1, 2, 3, 4, 5]]);
    expect([...stateOf(bob).pushes]).toEqual([0, 1, 2, 3, 0]);
    expect([...stateOf(bob).waves]).toEqual([0, 0, 2, 0, 0]);
    expect(guests[1].pendingCommands).toEqual([]);
    expect(ada.client.desyncs).toEqual([]);
  });

  it('are away while unplugged, and come back as the same people however long that was', () => {
    const { network, bring, pass, presences, people } = setUp({ hasReferee });
    const ada = network.join(ADA);
    const [second, third] = [bring(ada, 2), bring(ada, 3)];
    for (const [awayMs, meanwhile] of [
      [2000, 'paaee'],
      [61_000, 'peeee'],
    ]) {
      second.isAway = third.isAway = true;
      pass(awayMs);
      expect(presences(ada)).toBe(meanwhile);
      third.isAway = false;
      pass();
      second.isAway = false;
      pass();
      expect([second, third].map(({ seat }) => people(ada)[seat])).toEqual([2, 3]);
      expect(presences(ada)).toBe('pppee');
    }
  });
});

it('a guest cannot confirm the checksums of its own page, nor ask for a state', () => {
  const { network, bring, pass, room } = setUp({ hasReferee: false });
  const ada = network.join(ADA);
  const guest = bring(ada, 2);
  const { peer } = [...room().members.values()][1];
  const checksums = [1, 2, 3].map((frame) => ada.client.playback.checksumAt(frame));
  room().receive(peer, { type: 'checksums', roundTripMs: 0, firstFrame: 1, checksums });
  pass(2000);
  expect(ada.client.reporter.verifiedFrame).toBe(0);
  guest.connection.send(encodeMessage({ type: 'repair', atLeastFrame: 1 }));
  pass();
  expect(guest.problem.code).toBe('BAD_MESSAGE');
});

it('a reload keeps every seat of a full and locked room, and nobody else gets in', () => {
  const { network, bring, pass, people } = setUp();
  const ada = network.join(ADA);
  const guests = [bring(ada, 2), bring(ada, 3)];
  const bob = network.join(BOB);
  bring(bob, 2);
  expect(bring(ada, 4)).toMatchObject({ isStopped: true, problem: { code: 'ROOM_FULL' } });
  bob.client.sendCommand('lock', {});
  pass();
  expect(bring(bob, 3).problem.code).toBe('ROOM_LOCKED');
  ada.kill();
  for (const guest of guests) guest.isAway = true;
  pass();
  const again = network.join({ ...ADA, token: ada.token });
  expect([bring(again, 3).seat, bring(again, 2).seat, again.client.seat]).toEqual([2, 1, 0]);
  expect(people(bob)).toEqual([1, 2, 3, 4, 5]);
});

it('a page that leaves or is removed takes its guests with it, even one who is away', () => {
  for (const end of [
    (ada) => ada.client.close(),
    (_, bob) => bob.client.sendCommand('remove', { target: 1 }),
  ]) {
    const { network, bring, pass, presences } = setUp();
    const [bob, ada] = [network.join(BOB), network.join(ADA)];
    bring(ada, 2);
    bring(ada, 3).isAway = true;
    bring(bob, 2);
    end(ada, bob);
    pass(3000);
    expect(presences(bob)).toBe('peeep');
  }
});

it("a removed guest comes back under no number and in no tab, and the page's others play on", () => {
  const { network, bring, pass, presences } = setUp();
  const [bob, ada] = [network.join(BOB), network.join(ADA)];
  const [second] = [bring(ada, 2), bring(ada, 3)];
  bob.client.sendCommand('remove', { target: second.seat });
  pass(2000);
  ada.wire.cut(100);
  pass(2000);
  const refused = [second, bring(ada, 2), bring(ada, 4), bring(network.join(ADA), 4)];
  expect(refused.map(({ problem }) => problem.code)).toEqual(Array(4).fill('REMOVED'));
  expect(presences(bob)).toBe('ppppe');
  expect(bring(bob, 2).seat).toBe(4);
});

it("a guest has no id, and follows the page's account to another device", () => {
  const { network, bring, room, signIn, people } = setUp();
  signIn({ playerId: 'ada', fixedName: 'Ada' });
  const ada = network.join(ADA);
  bring(ada, 2, 'Rude');
  expect(room().door.save().stays).toMatchObject([
    { playerId: 'ada', name: 'Ada' },
    { playerId: undefined, name: 'Ada (2)' },
  ]);
  const elsewhere = network.join(BOB);
  expect(bring(elsewhere, 2).seat).toBe(1);
  expect(people(elsewhere)).toEqual([1, 2, 0, 0, 0]);
});

it("a guest cannot chat, and one whom the relay takes for another account's stops dialling", () => {
  const { network, bring, pass, signIn } = setUp();
  const ada = network.join(ADA);
  pass();
  const talker = bring(ada, 2);
  talker.connection.send(encodeMessage({ type: 'say', text: 'Hello', number: 1 }));
  signIn({ playerId: 'ada/3' });
  const stranger = bring(ada, 3);
  pass(15_000);
  expect([talker, stranger].map(({ isStopped, problem }) => isStopped && problem.code)).toEqual([
    'BAD_MESSAGE',
    'NOT_CONNECTED',
  ]);
});

it('a guest who leaves while unplugged frees the seat at once', () => {
  const { network, bring, pass, presences } = setUp();
  const ada = network.join(ADA);
  pass();
  const guest = Object.assign(bring(ada, 2), { isAway: true });
  pass();
  expect(presences(ada)).toBe('paeee');
  guest.leave();
  pass();
  expect([presences(ada), guest.isStopped]).toEqual(['peeee', true]);
});

it('without open chat, a guest has no name of their own', () => {
  const { network, bring, pass } = setUp({ chatMode: 'phrases' });
  const ada = network.join(ADA);
  const [guest, declined] = [bring(ada, 2, 'Rude'), []];
  guest.events.on('declined', ({ code }) => declined.push(code));
  guest.rename('Ruder');
  pass();
  expect([ada.client.playback.names[1], ...declined]).toEqual(['Player 2', 'NAME_FIXED']);
});

it('the relay seats no guest in a game that takes none, or for a page without a seat', () => {
  const closed = setUp({}, sofaGame(false));
  expect(closed.bring(closed.network.join(ADA), 2).problem.code).toBe('BAD_MESSAGE');
  const { network, pass, presences } = setUp();
  const bob = network.join(BOB);
  const alone = network.openTab({ ...ADA, guest: 2 });
  pass();
  expect([alone.client.problem.code, presences(bob)]).toEqual(['NOT_CONNECTED', 'peeee']);
});

it('a page may pause for its guest who is the host, and what a guest holds by the end counts', () => {
  const { network, bring, push, pass, presences } = setUp();
  const [bob, ada] = [network.join(BOB), network.join(ADA)];
  const guest = bring(ada, 2);
  guest.sendCommand('host', {});
  pass(3000);
  expect([bob, ada].map(({ client }) => client.pace.maySet)).toEqual([false, true]);
  ada.client.askPace(1, true);
  pass();
  push(guest, 5);
  pass(15_000);
  expect([bob.client.isPaused, ada.wire.dialCount]).toEqual([true, 2]);
  ada.client.askPace(1, false);
  pass();
  expect([presences(bob), stateOf(bob).pushes[2]]).toEqual(['pppee', 5]);
});

it('each player at a screen has a forecast of their own', () => {
  const { network, bring, push, pass } = setUp();
  const ada = network.join({ ...ADA, profile: NETWORK_PROFILES.far });
  const guest = bring(ada, 2);
  pass(2000);
  const forecasters = [new Forecaster(ada.client), new Forecaster(ada.client, guest)];
  const forecasts = () => forecasters.map((each) => each.at(network.clock.nowMs));
  forecasts();
  ada.input({ push: 1 });
  push(guest, 6);
  pass(50);
  expect(forecasts().map(({ seat, tick, inputAt }) => [seat, inputAt(Math.ceil(tick)).push])).toEqual([
    [0, 1],
    [1, 6],
  ]);
  expect([...stateOf(ada).pushes]).toEqual([0, 0, 0, 0, 0]);
});

it("offline, a save keeps the seats of the page's own guests, and no other", async () => {
  const first = setUp();
  const ada = first.network.join(ADA);
  first.network.join(BOB);
  first.bring(ada, 3);
  const file = encodeSave(ada.client.playback.simulation, companyOf(ada.client));
  const loadStart = async (game, bytes) => startFrom(game, bytes, 'trusted');
  const { network, bring, pass, presences, people } = setUp({
    isOffline: true,
    hasReferee: false,
    loadStart,
  });
  const later = network.openTab({ ...ADA, upload: uploadOf(file, ['mine', 'open', 'open'], true) });
  while (later.client.status !== 'playing' && !later.client.problem) {
    pass(50);
    await new Promise(setImmediate);
  }
  pass();
  expect(presences(later)).toBe('peaee');
  expect(bring(later, 3).seat).toBe(2);
  expect(people(later)).toEqual([1, 0, 3, 0, 0]);
});
