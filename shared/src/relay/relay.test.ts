import { describe, expect, test } from 'vitest';
import { decodeServerMessage, encodeMessage } from '../protocol/messages.ts';
import { FakeNetwork } from '../testing/fake-network.ts';
import { makeTestGame, testGame } from '../testing/test-game.ts';
import { FrameClock } from './frame-clock.ts';

function refusalOf(network, options) {
  const { client } = network.openTab(options);
  network.clock.passUntil(() => client.status === 'stopped', 5000);
  return client.problem;
}

describe('the clock', () => {
  test('does not drift, however late it is asked', () => {
    const clock = new FrameClock(15, 0);
    let frames = 0;
    for (let nowMs = 0; nowMs <= 3_600_000; nowMs += 90) while (clock.takeDueFrame(nowMs)) frames++;
    expect(frames).toBe(15 * 3600);
  });

  test('goes on after a long sleep, rather than racing', () => {
    const clock = new FrameClock(15, 0);
    expect([clock.takeDueFrame(3_600_000), clock.takeDueFrame(3_600_000)]).toEqual([true, false]);
  });

  test.each([
    [10, 1],
    [10, 6],
    [15, 2],
    [23, 3],
    [30, 1],
    [30, 6],
  ])('runs %i frames a second of %i ticks', (framesPerSecond, ticksPerFrame) => {
    const network = new FakeNetwork(makeTestGame({ framesPerSecond, ticksPerFrame }));
    const [{ client }, other] = [network.join(), network.join()];
    network.clock.pass(3000);
    const before = client.playback.playhead;
    other.input({ move: 5, tap: true });
    network.clock.pass(20_000);
    expect((client.playback.playhead - before) / 20).toBeCloseTo(framesPerSecond, 1);
    expect(client.playback.current.ticks).toBe(client.playback.frame * ticksPerFrame);
    expect([...client.playback.current.walkers].map(({ taps }) => taps)).toEqual([0, 1]);
    expect(client.reporter.verifiedFrame).toBeGreaterThan(20 * framesPerSecond);
  });
});

describe('rooms', () => {
  test('quick play fills a public room, then opens another, and never picks a private one', () => {
    const network = new FakeNetwork(testGame);
    network.join({ roomCode: 'MINE' });
    const codes = Array.from(
      { length: 5 },
      () => network.join({ roomCode: undefined }).client.welcome.roomCode,
    );
    expect(codes.map((code) => codes.indexOf(code))).toEqual([0, 0, 0, 0, 4]);
    expect(codes).not.toContain('MINE');
  });

  test('quick play keeps modes apart', () => {
    const network = new FakeNetwork(testGame);
    const codes = [{}, { mode: 'windy' }, { mode: 'calm' }].map(
      (choices) => network.join({ roomCode: undefined, choices }).client.welcome.roomCode,
    );
    expect(codes.map((code) => codes.indexOf(code))).toEqual([0, 1, 0]);
  });

  test('a joiner plays by the settings of the room, not of their own link', () => {
    const network = new FakeNetwork(testGame);
    network.join({ choices: { mode: 'windy' } });
    expect(network.join().client.playback.simulation.settings.mode).toBe('windy');
  });

  test('a room closes once the last player leaves, or their seat is no longer held', () => {
    const network = new FakeNetwork(testGame);
    const [leaver, vanisher] = [network.join({ roomCode: 'LEFT' }), network.join({ roomCode: 'GONE' })];
    leaver.client.close();
    vanisher.kill();
    network.clock.pass(59_000);
    expect([...network.relay.rooms.keys()]).toEqual(['GONE']);
    network.clock.pass(2000);
    expect(network.relay.rooms.size).toBe(0);
  });

  test('a seat that is left and taken at once shows the rules a new player', () => {
    const network = new FakeNetwork(testGame);
    const [first, watcher] = [network.join(), network.join()];
    first.client.close();
    network.clock.pass(100);
    expect(network.join({ name: 'Grace' }).client.seat).toBe(0);
    network.clock.pass(500);
    expect([...watcher.client.playback.current.walkers].map(({ id, seat }) => [id, seat])).toEqual([
      [2, 1],
      [3, 0],
    ]);
    expect(watcher.client.playback.names[0]).toBe('Grace');
  });

  test('the log stays the same size however long the room lives', () => {
    const network = new FakeNetwork(testGame);
    network.join({ drawsPerSecond: 10 });
    network.clock.pass(600_000);
    const { log } = network.relay.rooms.get('TEST');
    expect(log.newestFrame - log.baseFrame).toBeLessThanOrEqual(15 * 50);
  });
});

describe('refusals', () => {
  test.each([
    [{ fingerprints: { protocol: 'older', games: {}, registry: 'test' } }, 'RULES_CHANGED', /Reload/],
    [{ fingerprints: undefined }, 'RULES_CHANGED', /Reload/],
    [{ roomCode: 'NEW1', gameId: 'chess' }, 'UNKNOWN_GAME', /The games are: test/],
    [{ roomCode: 'NEW1', choices: { speed: '99' } }, 'BAD_SETTING', /'speed'.*from 0 to 2/],
    [{ roomCode: 'NEW1', choices: { crumbTicks: '0.2' } }, 'BAD_SETTING', /cannot set 'crumbTicks'/],
    [{ roomCode: 'NEW1', mustExist: true }, 'NO_SUCH_ROOM', /No room/],
    [{ token: 'guess' }, 'BAD_MESSAGE', /'token'/],
    [{}, 'ROOM_FULL', /full/],
  ])('%j gets %s, tries once, and harms no room', (options, code, message) => {
    const network = new FakeNetwork(testGame);
    const players = Array.from({ length: 4 }, () => network.join());
    const tab = network.openTab(options);
    network.clock.pass(5000);
    expect(tab.client.problem).toMatchObject({ code, message: expect.stringMatching(message) });
    expect(tab.wire.dialCount).toBe(1);
    expect(players.map(({ client }) => client.status)).toEqual(Array(4).fill('playing'));
    expect(network.relay.rooms.size).toBe(1);
  });

  test.each([
    { type: 'input', sequence: 1, newestFrame: 1, packed: 2 ** 40 },
    { type: 'input', sequence: 1, newestFrame: 999_999, packed: 1 },
    { type: 'checksums', roundTripMs: 1, firstFrame: 999_999, checksums: [1] },
    { type: 'resend', afterFrame: 'all' },
    { type: 'repair', atLeastFrame: 999_999 },
    { type: 'kick', seat: 0 },
  ])('%j in a match gets BAD_MESSAGE, and the others play on', (message) => {
    const network = new FakeNetwork(testGame);
    const [good, bad] = [network.join(), network.join()];
    bad.client.connection.send(encodeMessage(message));
    network.clock.pass(2000);
    expect([bad.client.problem.code, good.client.status]).toEqual(['BAD_MESSAGE', 'playing']);
  });

  test('a throw in the rules ends that room by name, and no other', () => {
    const network = new FakeNetwork(testGame);
    const healthy = network.join();
    const problem = refusalOf(network, { roomCode: 'BANG', choices: { throwAtTick: '31' } });
    network.clock.pass(1000);
    expect(problem).toMatchObject({
      code: 'RULES_THREW',
      message: expect.stringContaining('frame 16: a planted fault'),
    });
    expect(problem.cause.stack).toContain('test-game.ts');
    expect([...network.relay.rooms.keys(), healthy.client.status]).toEqual(['TEST', 'playing']);
  });

  test("a player's token reaches nobody else", () => {
    const network = new FakeNetwork(testGame);
    const listener = network.openTab();
    const heard = [];
    listener.wire.tamper = (packet) => (heard.push(packet), packet);
    const { token } = network.join();
    network.clock.pass(2000);
    expect(heard.map((packet) => decodeServerMessage(packet).type)).toContain('frames');
    expect(Buffer.concat(heard).includes(token)).toBe(false);
  });
});

describe('the referee', () => {
  test('lets a player into an hour-old room within 2 s', () => {
    const network = new FakeNetwork(testGame);
    const old = network.join({ drawsPerSecond: 1 });
    old.isHidden = true;
    network.clock.pass(3_600_000);
    const { client } = network.openTab();
    expect(network.clock.passUntil(() => client.status === 'playing', 5000)).toBeLessThan(2000);
    expect(client.playback.checksumAt(client.playback.frame)).toBe(
      old.client.playback.checksumAt(client.playback.frame),
    );
    expect(client.playback.loadCount).toBe(1);
  });

  test('holds up no frame when it hangs, and its successor carries on from the last state', () => {
    const network = new FakeNetwork(testGame);
    const { client } = network.join();
    network.clock.pass(3000);
    network.refereeDelayMs = Infinity;
    network.clock.pass(60_000);
    expect(client.playback.frame).toBeGreaterThan(62 * 15);
    expect(client.reporter.verifiedFrame).toBeLessThan(5 * 15);
    expect(network.join().client.status).toBe('playing');
    network.refereeDelayMs = 5;
    network.restartReferee();
    network.clock.pass(3000);
    expect(client.reporter.verifiedFrame).toBeGreaterThan(62 * 15);
    expect(client.desyncs).toEqual([]);
  });
});

describe('without a referee', () => {
  test('a joiner replays the log and loads no state', () => {
    const network = new FakeNetwork(testGame, { hasReferee: false });
    network.join().input({ move: 3 });
    network.clock.pass(120_000);
    const { client } = network.join();
    network.clock.pass(2000);
    expect([client.playback.loadCount, client.desyncs]).toEqual([0, []]);
    expect(client.reporter.verifiedFrame).toBeGreaterThan(120 * 15);
  });

  test('a room whose log has passed its cap refuses joiners, but lets its players back', () => {
    const network = new FakeNetwork(testGame, { hasReferee: false, maxLogBytes: 20_000 });
    const player = network.join({ drawsPerSecond: 10 });
    network.clock.pass(120_000);
    expect(refusalOf(network).code).toBe('MATCH_TOO_OLD');
    player.wire.cut(20_000);
    network.clock.pass(25_000);
    expect(player.client.status).toBe('playing');
  });

  test('clients that differ are all told, and nobody is repaired', () => {
    const network = new FakeNetwork(testGame, { hasReferee: false });
    const tabs = [network.join(), network.join()];
    tabs[1].client.playback.simulation.state.ticks += 1;
    const badFrame = tabs[1].client.playback.frame + 1;
    network.clock.pass(10_000);
    for (const { client } of tabs) {
      expect([client.status, client.playback.loadCount, client.desyncs.map(({ frame }) => frame)]).toEqual([
        'playing',
        0,
        [badFrame],
      ]);
    }
  });
});
