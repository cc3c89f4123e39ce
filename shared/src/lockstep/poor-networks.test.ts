import { expect, test } from 'vitest';
import { PIECE_BYTES } from '../protocol/messages.ts';
import { FakeNetwork } from '../testing/fake-network.ts';
import { testGame } from '../testing/test-game.ts';
import { NETWORK_PROFILES } from './network-profiles.ts';

test('on a round trip of over a second a player stands still and is told, until the network recovers', () => {
  const network = new FakeNetwork(testGame);
  const profile = { ...NETWORK_PROFILES.lan };
  const [tab, other] = [network.join({ profile }), network.join()];
  const x = () => other.client.playback.current.walkers.find(({ seat }) => seat === 0).x;
  const wayAfter = (ms) => {
    network.clock.pass(ms);
    const before = x();
    network.clock.pass(500);
    return Math.sign(x() - before);
  };
  tab.input({ move: 7 });
  expect(wayAfter(1000)).toBe(1);
  profile.delayMs = 600;
  network.clock.pass(3000);
  tab.input({ move: -7 });
  expect([wayAfter(5000), tab.client.reporter.isNetworkTooSlow]).toEqual([0, true]);
  profile.delayMs = 1;
  expect([wayAfter(5000), tab.client.reporter.isNetworkTooSlow]).toEqual([-1, false]);
});

test('a late hello from a connection that the page gave up on does not cost it the seat', () => {
  const network = new FakeNetwork(testGame);
  const { client, wire } = network.join();
  const abandoned = network.relay.connect({ send: () => {}, close: () => {} });
  abandoned.receive(wire.sent[0], network.clock.nowMs);
  network.clock.pass(3000);
  expect([client.status, client.seat, wire.dialCount]).toEqual(['playing', 0, 2]);
});

/** A match with no referee, so that a joiner must play all of it. */
function longMatch(minutes) {
  const network = new FakeNetwork(testGame, { hasReferee: false });
  const first = network.join({ drawsPerSecond: 1 });
  first.isHidden = true;
  let mark = 0;
  network.clock.every(66, () => (first.input({ mark: ++mark % 250 }), true));
  network.clock.pass(minutes * 60_000);
  return { network, first };
}

test('a long log comes in pieces that a slow network can deliver', () => {
  const { network, first } = longMatch(40);
  const { client, wire } = network.openTab();
  const sizes = [];
  wire.tamper = (packet) => (sizes.push(packet.length), packet);
  wire.bottleneck.bitsPerSecond = 100_000;
  network.clock.passUntil(() => client.status === 'playing', 120_000);
  expect(client.connection.receivedBytes).toBeGreaterThan(200_000);
  expect(Math.max(...sizes)).toBeLessThanOrEqual(PIECE_BYTES + 1);
  expect(wire.dialCount).toBe(1);
  const frame = client.playback.frame - 5;
  expect(client.playback.checksumAt(frame)).toBe(first.client.playback.checksumAt(frame));
});

test('a cut while catching up is not blamed on the device', () => {
  const { network } = longMatch(10);
  const joiner = network.openTab();
  joiner.framesPerSlice = 10;
  network.clock.pass(2000);
  joiner.wire.cut(8000);
  joiner.onDraw = () => expect(joiner.client.queue.isTooSlow).toBe(false);
  network.clock.passUntil(() => joiner.client.status === 'playing', 60_000);
});

test('without a referee, nobody counts as repaired, not even the first to report', () => {
  const network = new FakeNetwork(testGame, { hasReferee: false });
  const tabs = [network.join(), network.join()];
  network.clock.pass(3000);
  tabs[0].client.playback.simulation.state.ticks += 1000;
  network.clock.pass(10_000);
  expect(tabs.map(({ client }) => client.isDiverged)).toEqual([true, true]);
});
