import { describe, expect, it } from 'vitest';
import { defineGame, int, type Preparation } from '../index.ts';
import { decodeFrames, encodeFrame } from '../protocol/frame-codec.ts';
import { modesOf } from './modes.ts';
import { randomRecording } from './random-recording.ts';
import { syncTest } from './sync-test.ts';
import { testGame } from './test-game.ts';

/** A game whose one field holds whatever `valueAt` returns, from tick 9 (frame 5) on. */
function gameWith<Scratch>(
  prepare: (preparation: Preparation) => Scratch,
  valueAt: (scratch: Scratch) => number,
) {
  return defineGame({
    id: 'planted',
    seats: 2,
    input: {},
    state: { value: int(0) },
    prepare: (_, preparation) => prepare(preparation),
    step(state, tick) {
      const value = valueAt(tick.scratch);
      if (tick.number >= 9) state.value = value;
    },
  });
}

describe('the sync test', () => {
  it.each(modesOf(testGame))('passes $name', ({ game, settings }) => {
    expect(() => syncTest(game, { settings })).not.toThrow();
  });

  it('catches a value kept in what prepare() made, and says how to repeat it', () => {
    const game = gameWith(
      () => ({ count: 0 }),
      (scratch) => ++scratch.count,
    );
    expect(() => syncTest(game, { seed: 4 })).toThrow(
      /^frame 5: value 2 here, 10 expected\nA fresh.*\n.*"seed":4/,
    );
  });

  it('catches a buffer that is read before it is written, though it is left as it was found', () => {
    const game = gameWith(
      ({ buffer }) => buffer(4),
      (cells) => cells[2] & 0xffff,
    );
    expect(() => syncTest(game)).toThrow(/^frame 5: value \d+ here, 0 expected\n.*buffer/);
  });

  it('blames the buffer when its noise makes the rules throw', () => {
    const game = gameWith(
      ({ buffer }) => buffer(4),
      (cells) => [7][cells[0]],
    );
    expect(() => syncTest(game)).toThrow(/^frame 5: RangeError: value: undefined is not a number.\n.*buffer/);
  });

  it('catches a hidden value that only a lone player meets', () => {
    let botMoves = 0;
    const game = defineGame({
      id: 'planted',
      seats: 32,
      input: {},
      state: { value: int(0) },
      step(state, tick) {
        if (tick.seats.filter((presence) => presence !== 'empty').length === 1) state.value = ++botMoves;
      },
    });
    expect(() => syncTest(game)).toThrow('frame 1: value 4 here, 2 expected');
  });

  it('catches a setup and an event that depend on a hidden value', () => {
    let count = 0;
    const declaration = {
      id: 'planted',
      seats: 1,
      input: {},
      state: { value: int() },
      events: { ping: { count: int() } },
    };
    const badSetup = defineGame({
      ...declaration,
      setup: (state) => void (state.value = count++),
      step() {},
    });
    expect(() => syncTest(badSetup)).toThrow('frame 0: value 1 here, 0 expected');
    const badEvent = defineGame({ ...declaration, step: (_, tick) => tick.emit('ping', { count: count++ }) });
    expect(() => syncTest(badEvent)).toThrow(/^frame 1: event .*"count":4} here, .*"count":2} expected/);
  });
});

describe('random frames', () => {
  const framesOf = (seed) => randomRecording(testGame, { seed, seconds: 200 }).frames;
  const frames = framesOf(1);

  it('follow from the seed', () => {
    expect(framesOf(1)).toEqual(frames);
    expect(framesOf(2)).not.toEqual(frames);
  });

  it('are frames that a relay could send, with every kind of seat change', () => {
    for (const frame of frames)
      expect(decodeFrames(testGame, encodeFrame(testGame, frame))).toMatchObject([frame]);
    const story = frames.flatMap(({ changes, inputs }) => [
      ...changes.filter(({ seat }) => seat === 0).map(({ kind }) => kind[0]),
      ...inputs.filter(({ seat }) => seat === 0).map(() => '.'),
    ]);
    expect(story.join('')).toMatch(/^(j(\.|ab)*a?(l|$))+$/);
    expect(new Set(story)).toEqual(new Set('jlab.'));
  });
});
