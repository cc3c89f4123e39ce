// What a tab records across repairs, absences and floods of commands.
import { describe, expect, it } from 'vitest';
import { defineGame, int, list, setting } from '../index.ts';
import { Playback } from '../lockstep/playback.ts';
import { Recorder, RECORDING_LIMITS } from '../lockstep/recorder.ts';
import { makeAttachedGame } from '../testing/attached-game.ts';
import { FakeNetwork } from '../testing/fake-network.ts';
import { randomRecording } from '../testing/random-recording.ts';
import { testGame } from '../testing/test-game.ts';
import { decodeDesyncReport, encodeDesyncReport } from './desync-report.ts';
import { explain } from './explain.ts';
import { gapsOf } from './gaps.ts';
import { decodeReplay, encodeReplay } from './replay-file.ts';
import { ReplayPlayer } from './replay-player.ts';
import { faultOf } from './replay-run.ts';

/** One tab is repaired, and later away for 50 s, while the other sees every frame. */
function troubledMatch(game, corrupt) {
  const network = new FakeNetwork(game);
  const { clock } = network;
  const [tab, other] = [network.join({ name: 'Ada' }), network.join({ name: 'Bo' })];
  clock.pass(4000);
  corrupt(tab.client.playback.simulation.state);
  clock.pass(6000);
  tab.wire.cut(50_000);
  clock.pass(20_000);
  other.client.rename('Cy');
  clock.pass(45_000);
  expect(tab.client.playback.loadCount).toBe(2);
  const file = encodeReplay(tab.client.recording());
  const [{ frame: badFrame }] = tab.client.desyncs;
  return { file, replay: decodeReplay(file, [game]), badFrame, truth: other.client.playback, tab, clock };
}

describe.each([
  ['plain', testGame, (state) => (state.ticks += 1000)],
  ['attached', makeAttachedGame().game, (state) => state.dice.place++],
])('a replay with a repair and a long absence, of a game with %s state', (_, game, corrupt) => {
  const { file, replay, badFrame, truth, tab, clock } = troubledMatch(game, corrupt);
  const [repair, absence] = gapsOf(replay);
  const numbers = replay.frames.map(({ number }) => number);

  it('holds all that the tab saw of the true match, and verifies', () => {
    expect([numbers[0], repair[0]]).toEqual([1, badFrame]);
    expect(repair[1] - repair[0]).toBeLessThan(3 * game.framesPerSecond);
    expect(absence[1] - absence[0]).toBeGreaterThan(30 * game.framesPerSecond);
    expect(replay.checksums.slice(0, -5)).toEqual(numbers.slice(0, -5).map((at) => truth.checksumAt(at)));
    expect(faultOf(replay)).toBeUndefined();
    expect(faultOf({ ...replay, checksums: replay.checksums.with(-1, 0) })).toContain(`${numbers.at(-1)}:`);
  });

  it('plays through its gaps without a wait', () => {
    const player = new ReplayPlayer(replay);
    let draws = 0;
    while (!player.isPaused) player.draw((draws++ * 1000) / game.framesPerSecond, () => true);
    expect(Math.abs(draws - numbers.length)).toBeLessThan(5);
    expect(player.playback.simulation.checksum()).toBe(replay.checksums.at(-1));
    expect([player.playback.names[1], player.notices]).toEqual(['Cy', []]);
  });

  it('seeks and steps over its gaps, both ways', () => {
    const player = new ReplayPlayer(replay);
    const settle = (): number => {
      do player.draw(0, () => false);
      while (player.status !== 'playing');
      expect(player.playback.simulation.checksum()).toBe(truth.checksumAt(player.position));
      return player.position;
    };
    for (const frame of [absence[1] + 9, 5, repair[1] + 1, absence[1], badFrame - 1, absence[0] - 1]) {
      player.seek(frame);
      expect([settle(), player.playback.names[1]]).toEqual([frame, frame < absence[0] ? 'Bo' : 'Cy']);
    }
    const steps = [1, 1, -1, -1].map((direction) => (player.step(direction), settle()));
    expect(steps).toEqual([absence[1], absence[1] + 1, absence[1], absence[0] - 1]);
    player.seek(absence[0] + 7);
    expect(settle()).toBe(absence[1]);
  });

  it('cut anywhere, verifies as far as it is whole', () => {
    const loadCounts = new Set();
    for (let size = file.length - 1; !loadCounts.has(0); size -= 40) {
      const cut = decodeReplay(file.subarray(0, size), [game]);
      expect(faultOf(cut)).toBeUndefined();
      loadCounts.add(cut.loads.length);
    }
    expect([...loadCounts]).toEqual([2, 1, 0]);
  });

  it('does not keep a later desync from being explained', () => {
    corrupt(tab.client.playback.simulation.state);
    clock.passUntil(() => tab.client.desyncs.length === 2, 5000);
    const report = encodeDesyncReport({ ...tab.client.desyncs[1].evidence, userAgent: '' });
    expect(explain(decodeDesyncReport(report, [game]))[1]).toMatch(/here, \d+ expected$/);
  });
});

function recorderOf(game) {
  const playback = new Playback({ game, seed: 1, settings: {} }, () => {});
  const recorder = new Recorder(playback);
  const run = (count, commands) => {
    const feed = {
      take: (number) => ({ number, changes: [], inputs: [], commands }),
      onSimulated: (frame, checksum) => recorder.add(frame, checksum),
    };
    playback.advanceTo(playback.frame + count, feed, true, () => true);
  };
  return { playback, recorder, run };
}

it('a recording of very many loads keeps the newest, and seeks across those that skip nothing', () => {
  const { playback, recorder, run } = recorderOf(testGame);
  for (let loads = 0; loads < 150; loads++) {
    playback.simulation.state.ticks += 7;
    playback.load(playback.simulation.snapshot(), []);
    recorder.onLoad();
    run(16);
  }
  const replay = decodeReplay(encodeReplay(recorder.recording()), [testGame]);
  expect([replay.frames.length, faultOf(replay)]).toEqual([16 * RECORDING_LIMITS.chapters, undefined]);
  const player = new ReplayPlayer(replay);
  for (const frame of [2400, 1600, 1601, 1599, 900]) {
    player.seek(frame);
    player.draw(0, () => true);
    expect(player.playback.simulation.checksum()).toBe(replay.checksums[frame - player.startFrame - 1]);
  }
});

it('a flood of commands is kept whole up to the limit, and then its newest part; either opens', () => {
  const commands = { say: { words: list(int(), 1000) } };
  const game = defineGame({ id: 'flood', seats: 8, input: {}, state: {}, commands, step() {} });
  const packed = game.commandCodec.pack('say', {
    words: Array.from({ length: 1000 }, (_, index) => (index % 2 ? 2e9 : -2e9)),
  });
  // Unpacking them would take the test's time, and proves nothing here.
  Object.assign(game.commandCodec, { unpack: () => ({ type: 'say' }) });
  const flood = Array.from({ length: 8 }, (_, seat) => ({ seat, packed }));
  const framesIn = (bytes: number): number => Math.ceil(bytes / 8 / packed.length);
  const { recorder, run } = recorderOf(game);

  run(framesIn(17_000_000), flood);
  expect(decodeReplay(encodeReplay(recorder.recording()), [game]).frames).toHaveLength(framesIn(17_000_000));
  run(framesIn(RECORDING_LIMITS.bytes), flood);
  const { frames, start } = recorder.recording();
  expect(frames.length).toBeLessThan(framesIn(RECORDING_LIMITS.bytes));
  expect(frames.length).toBeGreaterThan(framesIn(RECORDING_LIMITS.bytes * 0.8));
  expect(start[0]).toBe(frames[0].number - 1);
});

it('a match with megabytes of settings opens', () => {
  const tiles = setting.list({ height: int() }, new Array(120_000).fill({ height: 1_000_000 }), 0, 120_000);
  const game = defineGame({ id: 'wide', seats: 1, input: {}, state: {}, settings: { tiles }, step() {} });
  const file = encodeReplay(randomRecording(game, { seconds: 1 }));
  expect(file.length).toBeGreaterThan(2_000_000);
  expect(decodeReplay(file, [game]).match.settings.tiles).toHaveLength(120_000);
});
