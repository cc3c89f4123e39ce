import { describe, expect, test } from 'vitest';
import { Refusal } from '../protocol/problems.ts';
import { FakeNetwork } from '../testing/fake-network.ts';
import { testGame } from '../testing/test-game.ts';

/** By default each of these rooms costs 4% of the referee's time, as a full horde does. */
function openDearRooms(network, count, frameCostMs = 40 / 15) {
  return Array.from({ length: count }, (_, index) => {
    const roomCode = `DEAR${index}`;
    network.frameCostsMs.set(roomCode, frameCostMs);
    return network.openTab({ roomCode, drawsPerSecond: 1 });
  });
}

const lagOf = (network, code) => network.relay.rooms.get(code).refereeLagSeconds;

describe('an overloaded referee', () => {
  test('keeps a cheap room under 2 s behind, and repairs it within 2 s, beside 190 dear ones', () => {
    const network = new FakeNetwork(testGame, { maxLogBytes: 20_000 });
    const { clock } = network;
    network.frameCostsMs.set('TEST', 0.2);
    const { client } = network.join();
    const dear = openDearRooms(network, 190);
    const lags = [];
    clock.every(100, () => void lags.push(lagOf(network, 'TEST')));
    clock.pass(12_000);
    client.playback.simulation.state.ticks += 1000;
    clock.passUntil(() => client.status === 'repairing', 2000);
    clock.passUntil(() => client.status === 'playing', 2000);
    expect(Math.max(...lags)).toBeLessThan(2);
    const dearLags = dear.map((tab) => lagOf(network, tab.client.welcome.roomCode));
    expect(dearLags.filter((lag) => lag > 5).length).toBeGreaterThan(150);
    // None is starved: each has had its first batch run.
    const rooms = [...network.relay.rooms.values()];
    expect(Math.min(...rooms.map(({ referee }) => referee.frame))).toBeGreaterThan(0);
  });

  test('keeps a cheap room ahead of 190 new ones whose first turns are long', () => {
    const network = new FakeNetwork(testGame);
    network.frameCostsMs.set('TEST', 0.2);
    network.join();
    network.clock.pass(3000);
    openDearRooms(network, 190, 20);
    const lags = [];
    network.clock.every(100, () => void lags.push(lagOf(network, 'TEST')));
    network.clock.pass(5000);
    expect(Math.max(...lags)).toBeLessThan(1);
  });

  test('does not hold one long pause against the cheap room in whose turn it fell', () => {
    const network = new FakeNetwork(testGame);
    network.frameCostsMs.set('TEST', 0.2);
    network.join();
    openDearRooms(network, 60);
    network.clock.pass(3000);
    const { referee } = network.relay.rooms.get('TEST');
    const { frame } = referee;
    network.frameCostsMs.set('TEST', 200);
    network.clock.passUntil(() => referee.phase === 'running' || referee.frame > frame, 1000);
    network.clock.pass(30);
    network.frameCostsMs.set('TEST', 0.2);
    const lags = [];
    network.clock.every(100, () => void lags.push(lagOf(network, 'TEST')));
    network.clock.pass(3000);
    expect(Math.max(...lags)).toBeLessThan(1);
  });

  test('runs nothing for a room that nobody is connected to, and catches up when its player returns', () => {
    const network = new FakeNetwork(testGame, { maxLogBytes: 5000 });
    const tab = network.join();
    network.clock.pass(3000);
    tab.kill();
    network.clock.pass(55_000);
    expect(lagOf(network, 'TEST')).toBeGreaterThan(54);
    expect(network.join({ token: tab.token }).client.seat).toBe(0);
    expect(lagOf(network, 'TEST')).toBeLessThan(1);
  });

  test('recovers from a lag that took the log past its cap, and the lag is true meanwhile', () => {
    const network = new FakeNetwork(testGame, { maxLogBytes: 20_000 });
    network.frameCostsMs.set('TEST', 1000);
    const { client } = network.join({ drawsPerSecond: 2 });
    network.clock.pass(300_000);
    expect(lagOf(network, 'TEST')).toBeGreaterThan(275);
    network.frameCostsMs.clear();
    network.clock.pass(45_000);
    expect(lagOf(network, 'TEST')).toBeLessThan(1);
    expect(network.relay.rooms.get('TEST').log.sizeBytes).toBeLessThan(20_000);
    expect(network.join().client.playback.loadCount).toBe(1);
    expect(client.reporter.verifiedFrame).toBeGreaterThan(340 * 15);
  });

  test('is given up after ten minutes past the cap, which is reported, and the match goes on', () => {
    const network = new FakeNetwork(testGame, { maxLogBytes: 20_000 });
    network.refereeDelayMs = Infinity;
    const { client } = network.join({ drawsPerSecond: 10 });
    network.clock.pass(700_000);
    expect(network.relay.rooms.get('TEST').log.sizeBytes).toBeLessThan(20_000);
    expect(network.events.map(({ type }) => type)).toEqual(['opened', 'referee-lost']);
    expect(lagOf(network, 'TEST')).toBeGreaterThan(699);
    expect(client.status).toBe('playing');
  });

  test('has the relay refuse new rooms by name, while old ones still take players', () => {
    let isBusy = false;
    const network = new FakeNetwork(testGame, {
      findRoomRefusal: () => (isBusy ? new Refusal('RELAY_BUSY') : undefined),
    });
    network.join({ roomCode: undefined });
    isBusy = true;
    const { client } = network.openTab({ roomCode: 'MORE' });
    expect(network.join({ roomCode: undefined }).client.seat).toBe(1);
    expect(client.problem.code).toBe('RELAY_BUSY');
  });
});
