import { describe, expect, it } from 'vitest';
import { array, defineGame, flag, int, oneOf, rowId, setting, table } from '../index.ts';
import type { Recording } from '../lockstep/recorder.ts';
import type { Game } from '../rules/game.ts';
import { plainState } from '../state/snapshot.ts';
import { FakeNetwork } from '../testing/fake-network.ts';
import { randomRecording } from '../testing/random-recording.ts';
import { makeTestGame, testGame } from '../testing/test-game.ts';
import { FileError, MAX_FILE_BYTES } from './container.ts';
import { caveatsOf, decodeReplay, encodeReplay, MAX_REPLAY_FRAMES, type Replay } from './replay-file.ts';
import { faultOf, ReplayRun } from './replay-run.ts';

const recording = randomRecording(testGame, { seconds: 8, settings: { mode: 'windy' } });
const file = encodeReplay(recording);
const open = (bytes: Uint8Array, game: Game = testGame): Replay => decodeReplay(bytes, [game]);

/** The same match, as someone who joined after `frame` would have recorded it. */
function fromFrame(whole: Recording, frame: number): Recording {
  const run = new ReplayRun({ ...whole, loads: [], lostFrames: 0, projection: undefined });
  while (run.simulation.frame < frame) run.step();
  const [frames, checksums] = [whole.frames.slice(frame), whole.checksums.slice(frame)];
  return { ...whole, start: run.simulation.snapshot(), frames, checksums };
}

describe('a replay file', () => {
  it('holds the whole recording, which then plays as recorded', () => {
    expect(open(file)).toEqual({
      ...recording,
      loads: [],
      lostFrames: 0,
      otherVersions: [],
      projection: expect.anything(),
    });
    expect(faultOf(open(file))).toBeUndefined();
    expect(caveatsOf(open(file))).toEqual([]);
  });

  it('takes under 10 bytes a frame for a few busy players', () => {
    expect(encodeReplay(randomRecording(testGame, { seconds: 200 })).length / 3000).toBeLessThan(10);
  });

  it("holds a late joiner's match, with those who were there before, and no seat token", () => {
    const network = new FakeNetwork(testGame);
    const first = network.join({ name: 'Zoë 🦊' });
    first.input({ move: 3, tap: true });
    network.clock.passUntil(() => first.client.playback!.frame > 600, 60_000);
    const { client, token } = network.join({ name: 'Late' });
    network.clock.passUntil(() => client.playback!.frame > 700, 60_000);
    const bytes = encodeReplay(client.recording()!);
    const replay = open(bytes);
    expect(replay.frames[0].number).toBeGreaterThan(1);
    expect(replay.names[0]).toBe('Zoë 🦊');
    expect(faultOf(replay)).toBeUndefined();
    expect(String.fromCharCode(...bytes)).not.toContain(token);
  });

  it('names the first frame whose checksum does not hold', () => {
    const checksums = recording.checksums.with(41, 1).with(77, 1);
    expect(faultOf(open(encodeReplay({ ...recording, checksums })))).toMatch(/^Diverged at frame 42:/);
  });

  it('names the frame on which the rules throw', () => {
    const match = { ...recording.match, settings: { ...recording.match.settings, throwAtTick: 21 } };
    expect(faultOf(open(encodeReplay({ ...recording, match })))).toBe(
      'The rules threw at frame 11: a planted fault',
    );
  });

  it('cut at any byte, plays as far as it is whole and says so', () => {
    const lengths = new Set<number>();
    for (let size = 1; size < file.length; size++) {
      let replay: Replay;
      try {
        replay = open(file.subarray(0, size));
      } catch (error) {
        expect((error as FileError).message).toMatch(size < 8 ? 'not a replay' : 'cut short');
        continue;
      }
      expect(caveatsOf(replay)).toEqual([
        `The file is cut short: ${replay.frames.length} of its 120 frames are whole.`,
      ]);
      if (!lengths.has(replay.frames.length)) expect(faultOf(replay)).toBeUndefined();
      lengths.add(replay.frames.length);
    }
    expect([...lengths]).toEqual([32, 64, 96]);
  });

  it('with any one byte changed after its version, is refused as damaged', () => {
    for (let at = 9; at < file.length; at++) {
      expect(() => open(file.with(at, file[at] ^ (1 << (at % 8))))).toThrow('The replay is damaged');
    }
  });

  const many = (count, value) =>
    Object.fromEntries(Array.from({ length: count }, (_, index) => [`f${index}`, value]));
  const declaring = (changes) =>
    encodeReplay({ ...recording, match: { ...recording.match, game: { ...testGame, ...changes } } });
  const tooMany = new Array(MAX_REPLAY_FRAMES + 1).fill({ changes: [], inputs: [] });
  it.each<[string, () => Uint8Array]>([
    ['is empty', () => new Uint8Array(0)],
    ['is not a replay', () => Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 13, 10, 26, 10, 0, 0, 0, 13, 0)],
    ['newer version (format 4', () => file.with(8, 4)],
    ['too large', () => new Uint8Array(MAX_FILE_BYTES + 1)],
    ['too long', () => encodeReplay({ ...recording, frames: tooMany })],
    ['at most 64 fields', () => declaring({ input: many(2000, int(0, 0)) })],
    ['over 8192 fields', () => declaring({ state: many(9000, int(0, 0)) })],
    ['rows has over 8192 fields', () => declaring({ state: { rows: table(1, many(9000, flag)) } })],
    ['at most 256 kinds of command', () => declaring({ commands: many(300, {}) })],
    ['over 64 fields', () => declaring({ commands: { say: many(65, flag) } })],
    ['does not describe a match', () => declaring({ state: { tiles: { ...array(1, flag), length: 1e9 } } })],
    [
      'in over 2 MB',
      () =>
        declaring({ state: { mood: { ...oneOf('a'), max: 299_999, options: Object.keys(many(300_000)) } } }),
    ],
    ['is damaged', () => Uint8Array.of(...file, 0)],
    ['has no frames', () => encodeReplay({ ...recording, frames: [] })],
    ['starting state is impossible', () => encodeReplay({ ...recording, start: Int32Array.of(1, 2, 3) })],
    [
      "from the game 'other'",
      () => encodeReplay(randomRecording(makeTestGame({ id: 'other' }), { seconds: 1 })),
    ],
    ['It has 9 seats', () => encodeReplay(randomRecording(makeTestGame({ seats: 9 }), { seconds: 1 }))],
    [
      "'speed' is wrong",
      () => encodeReplay({ ...recording, match: { ...recording.match, settings: { speed: -1 } } }),
    ],
  ])('is refused with a message that says: %s', (cause, make) => {
    expect(() => open(make())).toThrow(
      expect.objectContaining({ name: 'FileError', message: expect.stringContaining(cause) }),
    );
  });
});

describe('a replay from before a change to the game', () => {
  function version(changes: {
    input?: object;
    row?: object;
    state?: object;
    stride?: number;
    seats?: number;
  }): Game {
    return defineGame({
      id: 'walk',
      seats: changes.seats ?? 2,
      input: { ...changes.input, move: int(-3, 3) },
      state: { ...changes.state, rows: table(1, { ...changes.row, x: int(), mood: oneOf('calm', 'wild') }) },
      settings: { stride: setting.int(changes.stride ?? 1, 0, 9) },
      setup: (state) => void state.rows.add({ mood: 'wild' }),
      step(state, tick) {
        for (const row of state.rows) row.x += tick.inputs[0].move * tick.settings.stride;
      },
    });
  }
  function finalState(replay: Replay): object {
    const run = new ReplayRun(replay);
    while (!run.isDone) run.step();
    expect(run.fault).toBeUndefined();
    return plainState(replay.match.game.layout, run.simulation.snapshot());
  }
  const old = encodeReplay(fromFrame(randomRecording(version({}), { seconds: 5 }), 20));
  const oldState = finalState(open(old, version({})));

  it.each([
    { row: { armor: int(5, 9) } },
    { input: { crouch: flag } },
    { state: { weather: oneOf('sun', 'rain'), pets: table(3, { age: int() }) } },
    { state: { tiles: array(9, flag) } },
  ])('still verifies after this is added: %j', (changes) => {
    const replay = open(old, version(changes));
    expect(caveatsOf(replay)).toEqual([]);
    expect(finalState(replay)).toMatchObject(oldState);
  });

  it('plays the same with more seats, but says that checksums cannot be compared', () => {
    const replay = open(old, version({ seats: 5 }));
    expect(caveatsOf(replay).join()).toContain('checksums cannot be compared');
    expect(finalState(replay)).toMatchObject(oldState);
  });

  it.each([0, 20])(
    'from frame %i verifies when a new table takes ids, and options and fields have moved',
    (frame) => {
      const drop = (mood, more, step) =>
        defineGame({
          id: 'drop',
          seats: 1,
          input: {},
          state: {
            ...more,
            drops: table(9, more.sparks ? { mood, previous: rowId } : { previous: rowId, mood }),
          },
          setup: (state) => void state.sparks?.add(),
          step(state, tick) {
            step(state);
            if (state.drops.count === 9) state.drops.clear();
            state.drops.add({
              mood: tick.number % 3 ? 'calm' : 'wild',
              previous: [...state.drops].at(-1)?.id,
            });
          },
        });
      const recording = randomRecording(
        drop(oneOf('calm', 'wild'), {}, () => {}),
        { seconds: 5 },
      );
      const grown = drop(oneOf('shy', 'wild', 'calm'), { sparks: table(2, {}) }, ({ sparks }) => {
        sparks.add();
        sparks.remove([...sparks][0]);
      });
      const replay = open(encodeReplay(frame > 0 ? fromFrame(recording, frame) : recording), grown);
      expect(caveatsOf(replay)).toEqual([]);
      expect(finalState(replay).sparks).toHaveLength(1);
    },
  );

  it('names the frame at which it diverges, though the game has gained a field', () => {
    const { rules, ...rest } = version({ row: { armor: int() } });
    const changed = defineGame({
      ...rest,
      ...rules,
      step: (state, tick) => (rules.step(state, tick), void (tick.number === 60 && [...state.rows][0].x++)),
    });
    expect(faultOf(open(old, changed))).toContain('Diverged at frame 30');
  });

  it('still verifies after a default changes, or a range widens', () => {
    const { input, state, rules, ...rest } = version({ stride: 7 });
    const wider = defineGame({ ...rest, ...rules, state, input: { ...input, move: int(-100, 100) } });
    expect(caveatsOf(open(old, wider))).toEqual([]);
    expect(finalState(open(old, wider))).toEqual(oldState);
  });
});
