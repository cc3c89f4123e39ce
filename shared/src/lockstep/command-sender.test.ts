import { describe, expect, test } from 'vitest';
import { Random } from '../math/random.ts';
import { decodeServerMessage, encodeMessage } from '../protocol/messages.ts';
import { FakeNetwork } from '../testing/fake-network.ts';
import { makeHeavyGame, padding } from '../testing/heavy-game.ts';
import { NETWORK_PROFILES } from './network-profiles.ts';

const game = makeHeavyGame(1);
const upTo = (count) => Array.from({ length: count }, (_, index) => index + 1);

/** `heard()` is what the other player's rules have had from `tab`. */
function twoPlayers(options = {}) {
  const network = new FakeNetwork(game, options);
  const [tab, other] = [network.join({ profile: NETWORK_PROFILES.broadband }), network.join()];
  const { client } = tab;
  const lost = [];
  let lastMark = 0;
  client.events.on('commandLost', ({ mark }) => lost.push(mark));
  const say = (count = 1, words = 0) => {
    for (let left = count; left > 0; left--)
      client.sendCommand('say', { mark: ++lastMark, padding: padding(words) });
  };
  const heard = () => other.events.map(({ mark }) => mark);
  network.clock.pass(2000);
  return { network, clock: network.clock, tab, client, other, say, heard, lost };
}

describe('a command', () => {
  test.each([true, false])(
    'is pending until the very draw that runs its frame (referee: %s)',
    (hasReferee) => {
      const { clock, tab, client, say } = twoPlayers({ hasReferee });
      say();
      expect(client.pendingCommands).toEqual([{ type: 'say', mark: 1, padding: [] }]);
      const draws = [];
      tab.onDraw = () => draws.push({ frame: client.playback.frame, count: client.pendingCommands.length });
      clock.pass(500);
      const landedFrame = Math.ceil(tab.events[0].tick / game.ticksPerFrame);
      expect(draws).toEqual(draws.map(({ frame }) => ({ frame, count: frame < landedFrame ? 1 : 0 })));
    },
  );

  test('with a wrong value throws at once, and the next lands', () => {
    const { clock, client, say, heard } = twoPlayers();
    expect(() => client.sendCommand('say', { mark: -1, padding: [] })).toThrow('say.mark');
    say();
    clock.pass(500);
    expect(heard()).toEqual([1]);
  });

  test.each([0, 10, 30, 60, 90])('lands once when the network is cut %i ms after it was given', (afterMs) => {
    const { clock, tab, client, say, heard, lost } = twoPlayers();
    say(2);
    clock.pass(afterMs);
    // So long that a state is loaded, which skips any frame that took them.
    tab.wire.cut(50_000);
    say();
    clock.pass(54_000);
    expect(client.playback.loadCount).toBe(1);
    expect([heard(), client.pendingCommands, lost]).toEqual([[1, 2, 3], [], []]);
  });

  test('is reported as lost, and never doubled, once the seat has been given up', () => {
    const { clock, tab, client, say, heard, lost } = twoPlayers();
    tab.wire.tamper = (packet) => (decodeServerMessage(packet).type === 'tally' ? undefined : packet);
    say();
    clock.pass(200);
    tab.wire.tamper = (packet) => packet;
    tab.wire.cut(65_000);
    say();
    clock.pass(69_000);
    say();
    clock.pass(500);
    expect([heard(), lost, client.pendingCommands]).toEqual([[1, 3], [1, 2], []]);
  });

  test('of a reloaded page follows those of the page before', () => {
    const { network, clock, tab, say, heard } = twoPlayers();
    say(2);
    clock.pass(100);
    tab.kill();
    network.join({ token: tab.token }).client.sendCommand('say', { mark: 3, padding: [] });
    clock.pass(500);
    expect(heard()).toEqual([1, 2, 3]);
  });

  test('given just before leaving lands while the seat is still taken', () => {
    const { clock, client, other, say } = twoPlayers();
    say();
    client.close();
    clock.pass(1000);
    const { frames } = other.client.recording();
    const saidAt = frames.findIndex(({ commands }) => commands);
    expect(frames[saidAt + 1].changes).toEqual([{ seat: 0, kind: 'leave' }]);
  });

  test('of a spectator, or of a client that has stopped, is lost', () => {
    const { network, client, say, lost } = twoPlayers();
    const spectator = network.join({ spectate: true }).client;
    spectator.events.on('commandLost', ({ mark }) => lost.push(mark));
    spectator.sendCommand('say', { mark: 9, padding: [] });
    say();
    client.close();
    say();
    expect([lost, client.pendingCommands]).toEqual([[9, 1, 2], []]);
  });
});

describe('a burst of commands', () => {
  test('is paced at 20 a second, and what is past 256 is lost at once', () => {
    const { clock, tab, say, heard, lost } = twoPlayers();
    say(258);
    expect(lost).toEqual([257, 258]);
    clock.pass(5000);
    // The first 40 go at once.
    expect(heard().length).toBeGreaterThan(130);
    expect(heard().length).toBeLessThanOrEqual(140);
    clock.pass(7000);
    expect([heard(), tab.wire.dialCount]).toEqual([upTo(256), 1]);
  });

  test('of nearly 10 kB each is paced at 8 kB a second', () => {
    const { clock, say, heard } = twoPlayers();
    say(10, 2200);
    clock.pass(5000);
    expect(heard().length).toBeLessThanOrEqual(6);
    clock.pass(7000);
    expect(heard()).toEqual(upTo(10));
  });

  test.each([1, 2, 3, 4])(
    'lands once and in order, as relays die with frames not yet stored (seed %i)',
    (seed) => {
      const random = Random.fromSeed(seed);
      const store = { frames: [], saved: undefined, room: undefined, clock: undefined };
      // Each frame takes a while to reach the store, and is lost if its relay dies first.
      const holdFrame = (room, { frame, bytes }, publish) => {
        const saved = room.seats.changedFrame === frame.number ? room.save() : undefined;
        const write = () => {
          if (room === store.room) return;
          store.frames.push(bytes);
          store.saved = saved ?? store.saved;
          publish();
        };
        if (store.clock) store.clock.at(store.clock.nowMs + 100, write);
        else write();
      };
      const match = twoPlayers({ holdFrame });
      const { relay, clock } = match.network;
      store.clock = clock;
      for (let death = 0; death < 10; death++) {
        for (let step = 0; step < 10; step++) {
          match.say();
          clock.pass(random.between(10, 150));
        }
        store.room = relay.rooms.get('TEST');
        relay.closeRoom(store.room);
        relay.restoreRoom({ ...store.saved, baseFrame: 0, frames: [...store.frames] }, clock.nowMs);
      }
      clock.pass(3000);
      expect([match.heard(), match.lost, match.client.pendingCommands]).toEqual([upTo(100), [], []]);
    },
  );
});

describe('a modified client', () => {
  const packed = game.commandCodec.pack('say', { mark: 0, padding: [] });
  const large = game.commandCodec.pack('say', { mark: 0, padding: padding(2200) });

  test.each([
    ['an undeclared command', [{ number: 1, packed: Uint8Array.of(9) }], 'BAD_MESSAGE'],
    ['one number twice', [1, 1].map((number) => ({ number, packed })), 'BAD_MESSAGE'],
    ['a flood', upTo(500).map((number) => ({ number, packed })), 'TOO_MANY_COMMANDS'],
    ['a flood of large ones', upTo(10).map((number) => ({ number, packed: large })), 'TOO_MANY_COMMANDS'],
  ])('that sends %s is refused by name, and the room plays on', (_, messages, code) => {
    const { network, clock, client, other } = twoPlayers();
    for (const message of messages) client.connection.send(encodeMessage({ type: 'command', ...message }));
    clock.pass(3000);
    expect([client.problem.code, other.client.status]).toEqual([code, 'playing']);
    expect(network.relay.rooms.get('TEST').log.sizeBytes).toBeLessThan(40_000);
  });
});
