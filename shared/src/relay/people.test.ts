import { describe, expect, it } from 'vitest';
import { array, defineGame, int, pulse } from '../index.ts';
import { encodeReplay } from '../replay/encode.ts';
import { decodeReplay } from '../replay/replay-file.ts';
import { ReplayRun } from '../replay/replay-run.ts';
import { FakeNetwork } from '../testing/fake-network.ts';
import { ScriptedMatch } from '../testing/scripted-match.ts';
import { FOUNDERS, MAX_PEOPLE, NO_PEOPLE, personFor, withArrival } from './people.ts';

const [ADA, BOB, CY] = ['a', 'b', 'c'].map((digit) => ({ secret: digit.repeat(32), drawsPerSecond: 10 }));

/** It writes down whom it sees in each seat, and throws if it sees anyone twice. */
const game = defineGame({
  id: 'register',
  seats: 3,
  input: { tap: pulse },
  state: { seen: array(3, int(0)) },
  commands: { wave: {} },
  step(state, tick) {
    for (const seat of tick.seats.keys()) state.seen[seat] = tick.personOf(seat);
    const seated = state.seen.filter((person) => person !== 0);
    if (new Set(seated).size < seated.length) throw new Error('Someone has two seats.');
  },
});

function setUp(options = {}) {
  const network = new FakeNetwork(game, options);
  const { clock, relay } = network;
  const ada = network.join(ADA);
  return {
    network,
    ada,
    seen() {
      clock.pass(500);
      return [...ada.client.playback.current.seen];
    },
    leave(...tabs) {
      for (const tab of tabs) tab.client.close();
      clock.pass(300);
    },
    close(tab) {
      tab.kill();
      clock.pass(300);
    },
    takeOver() {
      const [room] = relay.rooms.values();
      const frames = Array.from({ length: room.log.newestFrame }, (_, frame) =>
        room.log.after(frame, frame + 1),
      );
      const stored = { ...JSON.parse(JSON.stringify(room.save())), state: undefined, frames };
      relay.closeRoom(room);
      relay.restoreRoom(stored, clock.nowMs);
      clock.pass(500);
    },
  };
}

describe.each([true, false])('with a referee: %s,', (hasReferee) => {
  it('a person has one number in any seat and tab, over a takeover too, and nobody else gets it', () => {
    const { network, seen, leave, takeOver } = setUp({ hasReferee });
    const bob = network.join(BOB);
    expect(seen()).toEqual([1, 2, 0]);
    leave(bob);
    expect(seen()).toEqual([1, 0, 0]);
    takeOver();
    network.join(CY);
    const { playback } = network.join(BOB).client;
    expect(seen()).toEqual([1, 3, 2]);
    expect([...playback.current.seen]).toEqual([1, 3, 2]);
  });

  it('a new tab gets the seat that a closed one holds in a full room, and a stranger does not', () => {
    const { network, seen, close } = setUp({ hasReferee });
    const [bob] = [network.join(BOB), network.join(CY)];
    close(bob);
    const stranger = network.openTab({ secret: 'd'.repeat(32) });
    expect(seen()).toEqual([1, 2, 3]);
    expect(stranger.client.problem?.code).toBe('ROOM_FULL');
    expect(network.join(BOB).client.welcome.stayId).toBe(bob.client.welcome.stayId);
  });
});

it('a tab that was closed just before a takeover leaves its seat to the next', () => {
  const { network, takeOver } = setUp();
  const bob = network.join(BOB);
  network.clock.pass(300);
  bob.kill();
  takeOver();
  expect(network.join(BOB).client.welcome.stayId).toBe(bob.client.welcome.stayId);
});

it('quick play leads a new tab back to its held seat, though the room is full', () => {
  const network = new FakeNetwork(game);
  const [ada] = [ADA, BOB, CY].map((each) => network.join({ ...each, roomCode: undefined }));
  ada.kill();
  network.clock.pass(300);
  expect(network.join({ ...ADA, roomCode: undefined }).client.welcome.stayId).toBe(ada.client.welcome.stayId);
});

it('two live tabs of one browser are two people, and each tab is the same one when it comes back', () => {
  const { network, seen, leave } = setUp();
  const [first, second] = [network.join(BOB), network.join(BOB)];
  expect(seen()).toEqual([1, 2, 3]);
  leave(first, second);
  const secondAgain = network.join({ ...BOB, token: second.token });
  expect(seen()).toEqual([1, 3, 0]);
  leave(secondAgain);
  network.join(BOB);
  expect(seen()).toEqual([1, 2, 0]);
});

it('a tab that was cut off while another took its seat comes back as a second player', () => {
  const { network, seen } = setUp();
  const old = network.join(BOB);
  old.wire.cut(13_000);
  network.clock.pass(12_000);
  const fresh = network.join(BOB);
  network.clock.pass(6000);
  expect([fresh.client.seat, old.client.seat, old.client.status]).toEqual([1, 2, 'playing']);
  expect(seen()).toEqual([1, 2, 3]);
});

it('a signed-in id is one person on any device, and two ids in one browser are two', () => {
  const { network, seen, leave, close } = setUp();
  const connect = network.relay.connect.bind(network.relay);
  const joinAs = (playerId, browser) => {
    network.relay.connect = (peer) => connect(Object.assign(peer, { playerId }));
    return network.join(browser);
  };
  leave(joinAs('bob', BOB));
  close(joinAs('sister', BOB));
  leave(joinAs(undefined, BOB));
  joinAs('bob', CY);
  expect(seen()).toEqual([1, 3, 2]);
});

it('whoever leaves with commands still to land, and is back at once, is never in two seats', () => {
  const { network, seen } = setUp();
  const bob = network.join(BOB);
  for (let count = 0; count < 80; count++) bob.client.sendCommand('wave', {});
  network.clock.pass(200);
  bob.client.close();
  network.clock.pass(50);
  network.join(BOB);
  expect(seen()).toEqual([1, 2, 0]);
  network.clock.pass(2000);
  expect(seen()).toEqual([1, 0, 2]);
});

it("a late joiner's replay knows the people, and neither it nor any packet has a secret", () => {
  const { network, ada, leave } = setUp();
  const heard = [];
  ada.wire.tamper = (packet) => (heard.push(packet), packet);
  const bob = network.join(BOB);
  bob.client.sendChat('Hello', 'everyone');
  leave(bob);
  network.clock.pass(2000);
  const { client } = network.join(CY);
  network.join(BOB);
  network.clock.pass(500);
  const file = encodeReplay(client.recording());
  const run = new ReplayRun(decodeReplay(file, [game]));
  expect(run.simulation.store.personOf(0)).toBe(1);
  while (!run.isDone) run.step();
  expect([run.fault, ...run.simulation.state.seen]).toEqual([undefined, 1, 3, 2]);
  const shown = Buffer.concat([...heard, file]);
  expect([shown.includes('Hello'), shown.includes(BOB.secret)]).toEqual([true, false]);
});

it('a room forgets only so many: never its first people or a seated one, and it gives no number twice', () => {
  let people = NO_PEOPLE;
  const seated = [FOUNDERS + 1];
  for (let count = 1; count <= 2 * MAX_PEOPLE; count++) {
    const identity = { token: `tab ${count}` };
    people = withArrival(people, { ...identity, person: personFor(people, identity, seated) }, seated);
  }
  expect(people.known).toHaveLength(MAX_PEOPLE);
  const counts = [1, FOUNDERS + 1, FOUNDERS + 2, 2 * MAX_PEOPLE];
  const numbers = counts.map((count) => personFor(people, { token: `tab ${count}` }, []));
  expect(numbers).toEqual([1, FOUNDERS + 1, 2 * MAX_PEOPLE + 1, 2 * MAX_PEOPLE]);
});

it('a scripted match seats the usual person, or the one that the test names', () => {
  const match = new ScriptedMatch(game).join(1).joinAs(0, 7).run();
  expect([...match.state.seen]).toEqual([7, 2, 0]);
  match.change(0, 'away').change(1, 'leave').run().joinAs(2, 2).run();
  expect([...match.state.seen]).toEqual([7, 0, 2]);
  expect([-1, 3].map((seat) => match.simulation.store.personOf(seat))).toEqual([0, 0]);
  expect(() => match.joinAs(0, 0)).toThrow('from 1 up');
});
