import { describe, expect, test } from 'vitest';
import { decodeServerMessage } from '../protocol/messages.ts';
import { decodeClientMessage } from '../protocol/read-client.ts';
import { FakeNetwork } from '../testing/fake-network.ts';
import { testGame } from '../testing/test-game.ts';
import { NETWORK_PROFILES } from './network-profiles.ts';

/** `tab` is the one to mistreat. `walker()` is how the `other` player sees it. */
function twoPlayers(options) {
  const network = new FakeNetwork(testGame);
  const [tab, other] = [network.join(options), network.join()];
  network.clock.pass(3000);
  const walker = () => other.client.playback.current.walkers.find(({ seat }) => seat === tab.client.seat);
  return { network, clock: network.clock, tab, client: tab.client, other, walker };
}

function expectInSync({ client }, other) {
  const frame = Math.min(client.playback.frame, other.client.playback.frame);
  expect(client.status).toBe('playing');
  expect(other.client.playback.frame - frame).toBeLessThan(8);
  expect(client.playback.checksumAt(frame)).toBe(other.client.playback.checksumAt(frame));
}

const inputsSent = (tab) => tab.wire.sent.map(decodeClientMessage).filter(({ type }) => type === 'input');

describe('input', () => {
  test.each([
    ['at normal speed', 0],
    ['during fast-forward', 2000],
  ])('a 5 ms tap acts exactly once %s', (_, stallMs) => {
    const { clock, tab, client, walker } = twoPlayers();
    tab.wire.stall(stallMs);
    clock.pass(stallMs + 100);
    expect(client.queue.pacer.speed > 2).toBe(stallMs > 0);
    tab.input({ tap: true });
    clock.pass(5);
    tab.input({});
    clock.pass(3000);
    expect(walker().taps).toBe(1);
  });

  test('game speed and send rate are the same at 10, 30, 60 and 240 draws a second', () => {
    const results = [10, 30, 60, 240].map((drawsPerSecond) => {
      const { clock, tab, client } = twoPlayers({ drawsPerSecond });
      const [playhead, sent] = [client.playback.playhead, inputsSent(tab).length];
      clock.every(4, () => tab.input({ mark: Math.floor(clock.nowMs / 4) % 251 }));
      clock.pass(20_000);
      return [client.playback.playhead - playhead, inputsSent(tab).length - sent].map((count) =>
        Math.round(count / 20),
      );
    });
    expect(results).toEqual(Array(4).fill([15, 15]));
  });

  test('a press goes at once, and its sender learns which frame took it', () => {
    const { clock, tab, client } = twoPlayers();
    const takenBy = [];
    client.inputs.onTaken = (_, frame) => takenBy.push(frame);
    tab.input({ tap: true });
    expect(inputsSent(tab).at(-1).packed).toBe(testGame.inputCodec.pack({ tap: true }));
    clock.pass(500);
    expect(takenBy).toEqual([Math.ceil(tab.events[0].tick / 2)]);
    expect(client.inputs.unconfirmed).toEqual([]);
  });

  test.each([
    ['stall', 2000],
    ['stall', 5000],
    ['cut', 5000],
  ])(
    'nothing mashed through a %s of %i ms applies afterwards, but what is still held does',
    (fault, lengthMs) => {
      const { clock, tab, walker } = twoPlayers();
      const { x } = walker();
      tab.wire[fault](lengthMs);
      for (let press = 0; press < lengthMs / 100 - 1; press++) {
        tab.input({ move: 7, tap: true });
        clock.pass(100);
      }
      tab.input({ run: true });
      clock.pass(6000);
      expect([walker().taps, walker().x, walker().gait]).toEqual([0, x, 'run']);
    },
  );
});

describe('falling behind', () => {
  test('after a 2 s stall every frame is shown, at up to 4 times speed, with its events', () => {
    const { clock, tab, client, other } = twoPlayers();
    const playheads = [];
    tab.onDraw = () => playheads.push(client.playback.playhead);
    tab.wire.stall(2000);
    clock.pass(1000);
    other.input({ tap: true });
    clock.pass(5000);
    const steps = playheads.slice(1).map((playhead, draw) => playhead - playheads[draw]);
    expect(Math.min(...steps)).toBe(0);
    expect(Math.max(...steps)).toBeCloseTo(1, 3);
    expect(tab.events).toMatchObject([{ type: 'tapped', isMuted: false }]);
    expect([client.playback.loadCount, tab.wire.dialCount]).toEqual([0, 1]);
    expectInSync(tab, other);
  });

  test('after a 29 s cut every frame is simulated in slices, muted, and no state is loaded', () => {
    const { clock, tab, client, other } = twoPlayers();
    const progress = [];
    tab.framesPerSlice = 10;
    tab.onDraw = () => client.queue.isCatchingUp && progress.push(client.progress);
    tab.wire.cut(29_000);
    clock.pass(1000);
    other.input({ tap: true });
    expect(client.status).toBe('reconnecting');
    clock.pass(32_000);
    expect(progress.length).toBeGreaterThan(30);
    expect(progress[0]).toBeLessThan(0.1);
    expect(progress.at(-1)).toBeGreaterThan(0.9);
    expect(tab.events).toMatchObject([{ type: 'tapped', isMuted: true }]);
    expect([client.playback.loadCount, client.seat]).toEqual([0, 0]);
    expectInSync(tab, other);
  });

  test('after 50 s away a state is loaded, and the seat is still there', () => {
    const { clock, tab, client, other, walker } = twoPlayers();
    tab.wire.cut(50_000);
    clock.pass(54_000);
    expect([client.playback.loadCount, walker().id]).toEqual([1, 1]);
    expectInSync(tab, other);
  });

  test('a lost frame is asked for again', () => {
    const { clock, tab, client, other } = twoPlayers();
    let losses = 1;
    tab.wire.tamper = (packet) =>
      decodeServerMessage(packet).type === 'frames' && losses-- > 0 ? undefined : packet;
    clock.pass(1000);
    expect(tab.wire.sent.map(decodeClientMessage).filter(({ type }) => type === 'resend')).toHaveLength(1);
    expect(client.playback.loadCount).toBe(0);
    expectInSync(tab, other);
  });

  test('a client 100 frames behind raises no false alarm', () => {
    const { network, clock, tab, client, other } = twoPlayers();
    tab.isStalled = true;
    clock.pass(7000);
    Object.assign(tab, { isHidden: true, framesPerSlice: 1 });
    clock.pass(10_000);
    expect(other.client.playback.frame - client.playback.frame).toBeGreaterThanOrEqual(100);
    expect(client.reporter.verifiedFrame).toBeGreaterThan(client.playback.frame - 45);
    expect(network.events.filter(({ type }) => type === 'desync')).toEqual([]);
  });

  test('a display of 3 draws a second still catches up', () => {
    const { clock, tab, other } = twoPlayers({ drawsPerSecond: 3 });
    tab.wire.stall(2000);
    clock.pass(8000);
    expectInSync(tab, other);
  });

  test('a device too slow for the rules says so, and then gives up', () => {
    const { clock, tab, client } = twoPlayers({ drawsPerSecond: 5 });
    tab.framesPerSlice = 1;
    clock.passUntil(() => client.queue.isTooSlow, 15_000);
    clock.pass(120_000);
    expect(client.problem.code).toBe('DEVICE_TOO_SLOW');
  });

  test('a hidden tab keeps its seat and returns with no backlog', () => {
    const { clock, tab, client, other, walker } = twoPlayers();
    tab.isHidden = true;
    clock.pass(90_000);
    expect([walker().isAway, client.newestFrame - client.playback.frame]).toEqual([false, 0]);
    tab.isHidden = false;
    clock.pass(1000);
    expectInSync(tab, other);
  });

  test('400 ms more on one network slows nobody else, and everyone can see whose it is', () => {
    const { clock, other } = twoPlayers({ profile: NETWORK_PROFILES.far });
    const { client } = other;
    const lags = [];
    other.onDraw = () => lags.push(client.newestFrame - client.playback.playhead);
    clock.pass(10_000);
    expect(Math.max(...lags)).toBeLessThan(2);
    expect(client.reporter.roundTripsMs.map((ms) => Math.floor(ms / 100))).toEqual([4, 0, 0, 0]);
  });
});

describe('seats', () => {
  test('a network that dies silently is noticed on both sides within 3 s, and its player stops', () => {
    const { clock, tab, client, walker } = twoPlayers();
    tab.input({ move: 7, run: true });
    clock.pass(500);
    tab.wire.stall(100_000);
    clock.pass(3000);
    expect([client.status, walker().isAway, walker().gait]).toEqual(['reconnecting', true, 'walk']);
    clock.pass(56_000);
    expect(walker()).toBeDefined();
    clock.pass(12_000);
    expect(walker()).toBeUndefined();
  });

  test('a reload keeps the seat and the score', () => {
    const { network, clock, tab, other, walker } = twoPlayers();
    tab.input({ tap: true });
    clock.pass(500);
    tab.kill();
    clock.pass(5000);
    const reloaded = network.join({ token: tab.token });
    clock.pass(500);
    expect([reloaded.client.seat, walker().taps, walker().isAway]).toEqual([0, 1, false]);
    expectInSync(reloaded, other);
  });

  test('a duplicated tab takes the seat, and the first says so and stays stopped', () => {
    const { network, clock, tab, client, other } = twoPlayers();
    const duplicate = network.join({ token: tab.token });
    clock.pass(30_000);
    expect([client.problem.code, tab.wire.dialCount, duplicate.client.seat]).toEqual(['SEAT_TAKEN', 1, 0]);
    expectInSync(duplicate, other);
  });

  test('a spectator takes no seat, gets into a full room, and sees the same world', () => {
    const { network, clock, other } = twoPlayers();
    network.join();
    network.join();
    const spectator = network.join({ spectate: true });
    spectator.input({ tap: true });
    clock.pass(2000);
    expect([spectator.client.seat, spectator.client.playback.current.walkers.count, other.events]).toEqual([
      undefined,
      4,
      [],
    ]);
    expectInSync(spectator, other);
  });

  test('a client that returns to a new match under the old code is told that its match is gone', () => {
    const network = new FakeNetwork(testGame);
    const tab = network.join();
    tab.wire.cut(70_000);
    network.clock.pass(65_000);
    network.join();
    network.clock.pass(10_000);
    expect(tab.client.problem.code).toBe('MATCH_GONE');
  });
});

describe('desyncs', () => {
  const corrupt = ({ playback }) => (playback.simulation.state.ticks += 1000);

  test('a client that differs is repaired, moving forward only, and the other never notices', () => {
    const { clock, tab, client, other } = twoPlayers();
    const [playheads, statuses] = [[], new Set()];
    tab.onDraw = () => playheads.push(client.playback.playhead);
    other.onDraw = () => statuses.add(other.client.status);
    corrupt(client);
    const badFrame = client.playback.frame + 1;
    clock.pass(5000);
    expect(client.desyncs).toMatchObject([
      { frame: badFrame, evidence: { frameSent: { number: badFrame } } },
    ]);
    expect(playheads).toEqual(playheads.toSorted((a, b) => a - b));
    expect([client.playback.loadCount, [...statuses], other.client.desyncs]).toEqual([1, ['playing'], []]);
    expectInSync(tab, other);
  });

  test('a repair survives a cut in the middle', () => {
    const { clock, tab, client, other } = twoPlayers({ profile: NETWORK_PROFILES.broadband });
    corrupt(client);
    clock.passUntil(() => client.status === 'repairing', 3000);
    tab.wire.cut(2000);
    clock.pass(6000);
    expect(client.desyncs).toHaveLength(1);
    expectInSync(tab, other);
  });

  test('repeated desyncs end in a message, not a loop', () => {
    const { clock, tab, client } = twoPlayers();
    tab.onDraw = () => corrupt(client);
    clock.pass(30_000);
    expect([client.problem.code, client.playback.loadCount, tab.wire.dialCount]).toEqual([
      'REPEATED_DESYNC',
      2,
      1,
    ]);
  });
});

test('a recording holds a bounded stretch of a long match', () => {
  const network = new FakeNetwork(testGame);
  const tab = network.join({ drawsPerSecond: 1 });
  tab.isHidden = true;
  network.clock.pass(50 * 60_000);
  const { frames, start } = tab.client.recording();
  expect(Math.round(frames.length / 15 / 60)).toBe(20);
  expect(start[0]).toBe(frames[0].number - 1);
});
