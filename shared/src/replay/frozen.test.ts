// Today's code stands in for a frozen file here. scripts/freeze.test.ts and e2e/golden use real ones.
import { describe, expect, it, vi } from 'vitest';
import { list } from '../rules/commands.ts';
import { defineGame } from '../rules/game.ts';
import { setting } from '../rules/settings.ts';
import { flag, int, oneOf } from '../state/fields.ts';
import { array, table } from '../state/layout.ts';
import { plainState } from '../state/snapshot.ts';
import { randomRecording } from '../testing/random-recording.ts';
import { chooseRules, labelOf } from './choose-rules.ts';
import { encodeReplay } from './encode.ts';
import { frozenViewing } from './frozen-viewing.ts';
import { todaysReader } from './reader.ts';
import { ReplayPlayer } from './replay-player.ts';

const FOLDER = 'shared/src/games/count/frozen';

describe('a file opens', () => {
  /** Counts by ones, and by twos after `lastPlainTick`. */
  const counting = (lastPlainTick) =>
    defineGame({
      id: 'count',
      seats: 1,
      input: {},
      state: { count: int() },
      step: (state, tick) => void (state.count += tick.number > lastPlainTick ? 2 : 1),
    });
  const [right, nearly, wrong] = [Infinity, 40, 4].map(counting);
  const file = encodeReplay(randomRecording(right, { seconds: 2 }));

  async function choose(origin, today, frozenGames) {
    const loaded = [];
    const files = Object.entries(frozenGames).map(([name, game]) => [
      `../${FOLDER}/${name}.js`,
      async () => (loaded.push(name), todaysReader([game])),
    ]);
    const frozen = { ...Object.fromEntries(files), 'shared/src/games/other/frozen/a.format3.js': vi.fn() };
    const shelf = { games: [today], fingerprintOf: () => 'today', frozen };
    const { frozenPath, missing } = await chooseRules(file, { ...labelOf('replay', file), ...origin }, shelf);
    return { on: /\w+\.format\d/.exec(frozenPath)?.[0] ?? 'today', loaded, missing };
  }

  it("on the frozen rules that it names, unless they are today's", async () => {
    const frozen = { 'a.format3': right, 'b.format3': right, 'today.format3': right };
    expect(await choose({ fingerprint: 'b' }, right, frozen)).toEqual({
      on: 'b.format3',
      loaded: ['b.format3'],
    });
    expect(await choose({ fingerprint: 'today' }, wrong, frozen)).toEqual({ on: 'today', loaded: [] });
  });

  it("on today's if those are missing, which are named", async () => {
    expect(await choose({ fingerprint: 'a' }, wrong, { 'a.format2': right, 'b.format3': right })).toEqual({
      on: 'today',
      loaded: [],
      missing: expect.stringContaining(`${FOLDER}/a.format3.js`),
    });
  });

  it("of an older format on today's if they verify it, and else on the first frozen rules that do", async () => {
    const frozen = { 'a.format2': right, 'b.format1': nearly, 'c.format2': wrong, 'd.format3': right };
    expect(await choose({ format: 1 }, right, frozen)).toEqual({ on: 'today', loaded: [] });
    expect(await choose({ format: 1 }, wrong, frozen)).toEqual({
      on: 'a.format2',
      loaded: ['b.format1', 'a.format2'],
    });
    expect(await choose({ format: 2 }, wrong, frozen)).toEqual({ on: 'a.format2', loaded: ['a.format2'] });
  });

  it('that no rules verify on those that get furthest', async () => {
    const missing = expect.stringContaining(`${FOLDER}/*.format2.js`);
    expect(await choose({ format: 2 }, nearly, { 'a.format2': wrong })).toMatchObject({
      on: 'today',
      missing,
    });
    expect(await choose({ format: 2 }, wrong, { 'a.format2': nearly, 'b.format2': wrong })).toMatchObject({
      on: 'a.format2',
      missing,
    });
  });

  it('not at all if its frozen rules do not load, or its fingerprint is a path', async () => {
    const frozen = { [`${FOLDER}/a.format3.js`]: () => Promise.reject(new Error('Gone.')) };
    const label = { ...labelOf('replay', file), fingerprint: 'a' };
    await expect(
      chooseRules(file, label, { games: [right], fingerprintOf: () => '', frozen }),
    ).rejects.toThrow(`The frozen rules ${FOLDER}/a.format3.js could not be loaded. Gone.`);
    const crafted = encodeReplay(randomRecording(right, { seconds: 1 }), '../../evil');
    expect(() => labelOf('replay', crafted)).toThrow('damaged');
  });
});

describe("today's view of frozen rules", () => {
  const old = defineGame({
    id: 'race',
    seats: 4,
    framesPerSecond: 10,
    input: { run: flag },
    commands: { wave: { to: list(int(0, 3), 4) } },
    settings: {
      laps: setting.int(9, 1, 9),
      track: setting.oneOf('oval', 'eight'),
      weather: setting.oneOf('fog'),
      cones: setting.list({ x: int() }, [{ x: 3 }], 0, 4),
      gone: setting.flag(true),
    },
    state: {
      clock: int(),
      lanes: array(3, int()),
      cars: table(4, { x: int(), gear: oneOf('low', 'high'), fuel: int() }),
      birds: table(2, { x: int() }),
    },
    events: { lap: { x: int(), fuel: int() }, chirp: {} },
    settingsFrom: (state) => ({ track: state.clock > 100 ? 'eight' : 'oval' }),
    setup: (state) => void state.cars.add({ gear: 'high' }),
    step(state, tick) {
      state.lanes.fill(++state.clock);
      for (const car of state.cars) car.x += 2;
      if (tick.number !== 5) return;
      tick.emit('lap', { x: 500, fuel: 1 });
      tick.emit('chirp', {});
    },
  });
  const today = defineGame({
    id: 'race',
    seats: 2,
    framesPerSecond: 30,
    input: { steer: int(-1, 1) },
    settings: {
      laps: setting.int(2, 1, 3),
      track: setting.oneOf('eight', 'oval'),
      weather: setting.oneOf('sun'),
      cones: setting.list({ z: int(), x: int() }, [], 0, 4),
      added: setting.int(5, 0, 9),
    },
    state: {
      flags: table(1, { x: int() }),
      cars: table(4, { petrol: int(7, 9), gear: oneOf('high', 'low'), x: int() }),
      lanes: array(2, int()),
      wind: int(),
    },
    events: { lap: { x: int(0, 99), best: flag } },
    setup: (state) => void (state.wind = state.flags.add({ x: 6 }).x),
    step() {
      throw new Error("Today's rules must not run.");
    },
  });
  const recording = { ...randomRecording(old, { seconds: 10 }), savedBy: 3 };

  function open() {
    const player = new ReplayPlayer(frozenViewing(encodeReplay(recording), todaysReader([old]), today));
    const events = [];
    player.onEvent = (event) => events.push(event);
    return { player, playback: player.playback, events };
  }

  it('plays at the recorded rate, with the events that the game still has', () => {
    const { player, playback, events } = open();
    for (const nowMs of [0, 1000]) player.draw(nowMs, () => true);
    expect(playback.playhead).toBe(10);
    expect(events).toEqual([{ type: 'lap', tick: 5, x: 99, best: false }]);
    expect(player.notices).toEqual([expect.stringContaining("'birds'")]);
    expect(player.replay.savedBy).toBeUndefined();
  });

  it('seeks both ways, and shows state and settings by name', () => {
    const { player, playback } = open();
    for (const [frame, track] of [
      [90, 'eight'],
      [20, 'oval'],
    ]) {
      player.seek(frame);
      player.draw(0, () => true);
      const { layout } = playback.currentStore;
      expect(playback.checksumAt(frame)).toBe(recording.checksums[frame - 1]);
      expect(plainState(layout, playback.currentStore.snapshot())).toEqual({
        wind: 6,
        lanes: [2 * frame, 2 * frame],
        flags: [{ id: 2 ** 30, x: 6 }],
        cars: [{ id: 1, petrol: 7, gear: 'high', x: 4 * frame }],
      });
      const { settings } = playback.simulation;
      expect(settings).toEqual({ laps: 9, track, weather: 'sun', cones: [{ x: 3, z: 0 }], added: 5 });
      // A view is mounted again whenever this is another object.
      expect(playback.simulation.settings).toBe(settings);
    }
  });
});
