import { describe, expect, it } from 'vitest';
import { hasFreeSeat } from '../lockstep/room-facts.ts';
// oxlint-disable-next-line lockstep/no-module-import -- Only tests load this file.
import { raceGame } from '../modules/lobby/test-race.ts';
import { clubGame } from '../testing/club-game.ts';
import { FakeNetwork, type NetworkOptions, type TabOptions } from '../testing/fake-network.ts';

/** Longer than the referee takes to tell the room. */
const HEARD_MS = 1000;
const QUICK_PLAY = { roomCode: undefined };
const BROWSER = { secret: 'e'.repeat(32) };

function setUp(options?: NetworkOptions, game = clubGame) {
  const network = new FakeNetwork(game, options);
  const { clock, relay } = network;
  return {
    network,
    clock,
    command({ client }, type, fields) {
      client.sendCommand(type, fields);
      clock.pass(HEARD_MS);
    },
    knock(tab?: TabOptions) {
      const { client } = network.openTab(tab);
      clock.passUntil(() => client.status === 'playing' || client.status === 'stopped', 5000);
      return client.problem?.code ?? client.status;
    },
    /** With a state that is past all that the door has heard, so that the referee repeats none of it. */
    takeOver() {
      clock.pass(11_000);
      const [room] = relay.rooms.values();
      const frames = Array.from({ length: room.log.newestFrame }, (_, frame) =>
        room.log.after(frame, frame + 1),
      );
      const stored = { ...room.save(), door: JSON.parse(JSON.stringify(room.door.save())), frames };
      relay.closeRoom(room);
      relay.restoreRoom(stored, clock.nowMs);
      clock.pass(HEARD_MS);
    },
  };
}

describe.each(['where it began', 'after a takeover'])('a room, %s,', (when) => {
  const isTakenOver = when === 'after a takeover';

  it("remembers a round's leavers until its result, and then lets them go", () => {
    const named = [];
    const onReport = (_room, { record }, stayLog) => {
      for (const { seat, fromTick, isBot } of record.participants)
        if (!isBot) named.push(stayLog.find(seat, fromTick)?.name);
    };
    const { network, clock, command, takeOver } = setUp({ onReport }, raceGame);
    const visit = (name) => {
      network.join({ name }).client.close();
      clock.pass(HEARD_MS);
    };
    const ada = network.join({ name: 'Ada' });
    ['Bob', 'Cy'].forEach(visit);
    if (isTakenOver) takeOver();
    clock.passUntil(() => ada.client.status === 'playing', 20_000);
    command(ada, 'whistle', {});
    expect(named).toEqual(['Ada', 'Bob', 'Cy']);

    command(ada, 'lobbyReady', { isReady: true });
    visit('Di');
    const { stays } = network.relay.rooms.get('TEST').door.save();
    expect(stays.map(({ name }) => name)).toEqual(['Ada', 'Di']);
  });

  it('keeps newcomers out while it is locked, but lets those inside return', () => {
    const { network, command, knock, takeOver } = setUp();
    const ada = network.join(QUICK_PLAY);
    const { roomCode } = ada.client.welcome;
    const bob = network.join({ roomCode });
    const watcher = network.join({ roomCode, spectate: true });
    expect(hasFreeSeat(watcher.client)).toBe(true);
    command(ada, 'lock', { isLocked: true });
    expect(hasFreeSeat(watcher.client)).toBe(false);
    watcher.kill();
    if (isTakenOver) takeOver();

    expect([knock({ roomCode }), knock({ roomCode, spectate: true })]).toEqual([
      'ROOM_LOCKED',
      'ROOM_LOCKED',
    ]);
    expect(network.join(QUICK_PLAY).client.welcome.isNewMatch).toBe(true);
    expect(network.join({ roomCode, token: bob.token }).client.seat).toBe(1);
    expect(knock({ roomCode, token: watcher.token, spectate: true })).toBe('playing');
    command(ada, 'lock', { isLocked: false });
    expect(knock({ roomCode })).toBe('playing');
  });

  it('keeps a removed player out, and gives their seat to the next', () => {
    const { network, command, knock, takeOver } = setUp();
    const [ada, { client, token }] = [network.join(), network.join()];
    command(ada, 'remove', { target: 1 });
    expect(client.problem?.code).toBe('REMOVED');
    if (isTakenOver) takeOver();
    expect([knock({ token }), knock({ token, spectate: true })]).toEqual(['REMOVED', 'REMOVED']);
    expect(network.join().client.seat).toBe(1);
  });

  it("keeps a removed player's browser out, but for a tab of it that has a seat", () => {
    const { network, clock, command, knock, takeOver } = setUp();
    const [host, guest] = [network.join(BROWSER), network.join(BROWSER)];
    command(host, 'remove', { target: 1 });
    if (isTakenOver) takeOver();
    expect([host.client.status, guest.client.problem?.code]).toEqual(['playing', 'REMOVED']);
    expect([knock(BROWSER), knock({ ...BROWSER, spectate: true })]).toEqual(['REMOVED', 'REMOVED']);
    host.kill();
    clock.pass(200);
    expect([knock({ ...BROWSER, token: guest.token }), knock(BROWSER)]).toEqual(['REMOVED', 'playing']);
  });
});

it("keeps a removed player's id out, whatever their tab", () => {
  const { network, command, knock } = setUp();
  const ada = network.join();
  const connect = network.relay.connect.bind(network.relay);
  network.relay.connect = (peer) => connect(Object.assign(peer, { playerId: 'eve' }));
  network.join();
  command(ada, 'remove', { target: 1 });
  expect(knock()).toBe('REMOVED');
});

it('lets a new tab into a locked room for its held seat, and removes that tab when the host says so', () => {
  const { network, command } = setUp();
  const [ada, eve] = [network.join(), network.join(BROWSER)];
  eve.kill();
  command(ada, 'lock', { isLocked: true });
  const { client } = network.join(BROWSER);
  expect(client.seat).toBe(1);
  command(ada, 'remove', { target: 1 });
  expect(client.problem?.code).toBe('REMOVED');
  expect(network.relay.rooms.get('TEST').seats.occupiedCount).toBe(1);
});

it('tells whoever comes back to a locked room that their seat was given up, and lets them watch', () => {
  const { network, clock, command, knock } = setUp();
  const [ada] = [network.join(), network.join()];
  const tab = { stayId: ada.client.welcome.stayId, token: ada.token };
  command(ada, 'lock', { isLocked: true });
  ada.client.close();
  clock.pass(200);
  expect([knock(tab), knock({ ...tab, spectate: true })]).toEqual(['SEAT_GIVEN_UP', 'playing']);
});

it('removes and reports whoever sat there when the referee is behind, once, and spares who sits there now', () => {
  const reported: string[][] = [];
  const { network, clock, command } = setUp({
    onReport: (_room, { frame }, stayLog) => reported.push(stayLog.at(frame).map(({ name }) => name)),
  });
  const [ada, eve] = [network.join({ name: 'Ada' }), network.join({ name: 'Eve' })];
  network.refereeDelayMs = Infinity;
  ada.client.sendCommand('wave', {});
  command(ada, 'remove', { target: 1 });
  eve.client.close();
  clock.pass(200);
  const [bob, eveAgain] = [network.join({ name: 'Bob' }), network.join({ name: 'Eve', token: eve.token })];
  expect([bob.client.seat, eveAgain.client.seat]).toEqual([1, 2]);

  network.refereeDelayMs = 5;
  // Each starts from the first frame.
  for (const _ of ['first', 'second']) {
    network.restartReferee();
    clock.pass(HEARD_MS);
  }
  expect(reported).toEqual([['Ada', 'Eve']]);
  expect([bob.client.status, eveAgain.client.problem?.code]).toEqual(['playing', 'REMOVED']);
  expect(network.relay.rooms.get('TEST').seats.names).toEqual(['Ada', 'Bob', '', '']);
});
