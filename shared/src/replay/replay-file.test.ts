import { describe, expect, it } from 'vitest';
import { defineGame, flag, int, oneOf, setting, table } from '../index.ts';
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
  const run = new ReplayRun({ ...whole, lostFrames: 0, canCompare: true });
  while (run.simulation.frame < frame) run.step();
  const [frames, checksums] = [whole.frames.slice(frame), whole.checksums.slice(frame)];
  return { ...whole, start: run.simulation.snapshot(), frames, checksums };
}

describe('a replay file', () => {
  it('holds the whole recording, which then plays as recorded', () => {
    expect(open(file)).toEqual({ ...recording, lostFrames: 0, canCompare: true });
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

  const tooMany = new Array(MAX_REPLAY_FRAMES + 1).fill({ changes: [], inputs: [] });
  it.each<[string, () => Uint8Array]>([
    ['is empty', () => new Uint8Array(0)],
    ['is not a replay', () => Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 13, 10, 26, 10, 0, 0, 0, 13, 0)],
    ['newer version (format 2', () => file.with(8, 2)],
    ['too large', () => new Uint8Array(MAX_FILE_BYTES + 1)],
    ['too long', () => encodeReplay({ ...recording, frames: tooMany })],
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
    { seats: 5 },
  ])('plays the same after this is added, but says that checksums cannot be compared: %j', (changes) => {
    const replay = open(old, version(changes));
    expect(caveatsOf(replay).join()).toContain('checksums cannot be compared');
    expect(finalState(replay)).toMatchObject(oldState);
  });

  it('still verifies after a default changes, or a range widens', () => {
    const { input, state, rules, ...rest } = version({ stride: 7 });
    const wider = defineGame({ ...rest, ...rules, state, input: { ...input, move: int(-100, 100) } });
    expect(open(old, wider).canCompare).toBe(true);
    expect(finalState(open(old, wider))).toEqual(oldState);
  });
});
