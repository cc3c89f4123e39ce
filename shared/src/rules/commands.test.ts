import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { angle, defineGame, fixed, flag, int, list, oneOf, rowId, table } from '../index.ts';
import { INT32_MAX, INT32_MIN } from '../math/integer.ts';
import { Random } from '../math/random.ts';
import { decodeFrames, encodeFrame } from '../protocol/frame-codec.ts';
import { caveatsOf, decodeReplay, encodeReplay } from '../replay/replay-file.ts';
import { faultOf } from '../replay/replay-run.ts';
import { ScriptedMatch } from '../testing/index.ts';
import { randomRecording } from '../testing/random-recording.ts';
import { MAX_COMMAND_BYTES } from './commands.ts';

const commands = {
  move: { units: list(rowId, 16_000), x: fixed, z: fixed },
  build: { cell: int(-5, 4095), kind: oneOf('wall', 'tower'), facing: angle, isQueued: flag },
  paint: { words: list(int(), 50), kinds: list(oneOf('a', 'b', 'c'), 50) },
  resign: {},
};
const rules = {
  id: 'orders',
  seats: 8,
  input: {},
  state: { moved: int(0), units: table(50, { x: fixed }) },
  events: { heard: { seat: int(0, 7), cell: int() } },
  setup: ({ units }) => void Array.from({ length: 50 }, () => units.add()),
  step(state, tick) {
    for (const command of tick.commands) {
      if (command.type === 'build') tick.emit('heard', command);
      if (command.type === 'move') state.moved += command.units.filter(state.units.get).length;
    }
  },
};
const game = defineGame({ ...rules, commands });
const codec = game.commandCodec;
const build = (cell) => ({ cell, kind: 'wall', facing: 0, isQueued: false });
const bytesFor = (units) => codec.pack('move', { units, x: 0, z: 0 }).length;

describe('a command', () => {
  test('comes out as it went in, with its lists in order', () => {
    const word = fc.oneof(fc.integer(), fc.constantFrom(INT32_MIN, INT32_MAX, 0));
    const words = fc.array(word, { maxLength: 50 });
    const kinds = fc.array(fc.constantFrom('a', 'b', 'c'), { maxLength: 50 });
    fc.assert(
      fc.property(words, kinds, fc.boolean(), (drawn, kinds, isSorted) => {
        const values = { words: isSorted ? drawn.toSorted((a, b) => a - b) : drawn, kinds };
        expect(codec.unpack(codec.pack('paint', values))).toEqual({ type: 'paint', ...values });
      }),
    );
    const values = { cell: -5, kind: 'tower', facing: 65_535, isQueued: true };
    expect(codec.unpack(codec.pack('build', values))).toEqual({ type: 'build', ...values });
  });

  test('for 2,000 units takes under 2 bytes a unit if their ids are close, and fits whatever they are', () => {
    const random = Random.fromSeed(1);
    const close = Array.from({ length: 2000 }, (_, index) => 1_000_000 + 2 * index);
    expect(bytesFor(close) / 2000).toBeLessThan(0.5);
    expect(bytesFor(close.toReversed()) / 2000).toBeLessThan(1.7);
    expect(bytesFor(close.map(() => random.between(0, INT32_MAX)))).toBeLessThan(MAX_COMMAND_BYTES);
  });

  test.each([
    ["'fly' is not a command. This game declares: move, build", 'fly', {}],
    ['the command build.cell: 5000 is outside -5 to 4095', 'build', build(5000)],
    ['the command move.x: 1.5 is not an integer', 'move', { units: [], x: 1.5, z: 0 }],
    ['the command move.z: undefined is not a number', 'move', { units: [], x: 0 }],
    ['the command move.units[1]: -1 is outside', 'move', { units: [1, -1], x: 0, z: 0 }],
    ['the command move.units must be an array', 'move', { units: new Set([1]), x: 0, z: 0 }],
    ['paint.words has 51 items, and holds 50 at most', 'paint', { words: new Array(51).fill(0), kinds: [] }],
    [
      'the limit is 10000',
      'move',
      { units: Array.from({ length: 9000 }, (_, n) => (n % 2) * 1e9 + n * 1e4), x: 0, z: 0 },
    ],
  ])('with a wrong value is refused at once: %s', (message, type, values) => {
    expect(() => new ScriptedMatch(game).command(0, type, values)).toThrow(message);
  });

  test('of any bytes is refused, or is one that the declaration allows', () => {
    let validCount = 0;
    const packed = fc
      .tuple(fc.nat(4), fc.uint8Array({ maxLength: 6 }))
      .map(([type, rest]) => Uint8Array.of(type, ...rest));
    fc.assert(
      fc.property(packed, (bytes) => {
        if (!codec.isValid(bytes)) return;
        const command = codec.unpack(bytes);
        expect(codec.unpack(codec.pack(command.type, command))).toEqual(command);
        validCount++;
      }),
    );
    expect(validCount).toBeGreaterThan(10);
  });
});

describe('the rules', () => {
  test("get each command once, on its frame's first tick, in its sender's order", () => {
    const match = new ScriptedMatch(game).join(3).run();
    for (const cell of [7, 7, 2]) match.command(3, 'build', build(cell));
    expect(match.run(5).events).toEqual([7, 7, 2].map((cell) => ({ type: 'heard', tick: 3, seat: 3, cell })));
  });

  test('hear neither of two neighbouring seats first more often than the other', () => {
    const match = new ScriptedMatch(game).join(0, 1);
    for (let frame = 0; frame < 1000; frame++)
      match.command(0, 'build', build(0)).command(1, 'build', build(0)).run();
    const firstCount = match.events.filter(({ seat }, index) => index % 2 === 0 && seat === 0).length;
    expect(Math.abs(firstCount - 500)).toBeLessThan(50);
  });
});

describe('random commands', () => {
  const recording = randomRecording(game, { seconds: 20 });

  test('name real rows', () => {
    const moves = recording.frames.flatMap(({ commands = [] }) =>
      commands.map(({ packed }) => codec.unpack(packed)),
    );
    const ids = moves.flatMap(({ units = [] }) => units);
    expect(ids.filter((id) => id >= 1 && id <= 50).length / ids.length).toBeGreaterThan(0.9);
  });

  test('cross the wire, and a frame without one is as small as in a game that has none', () => {
    for (const frame of recording.frames)
      expect(decodeFrames(game, encodeFrame(game, frame))).toMatchObject([frame]);
    expect(encodeFrame(game, { number: 5, changes: [], inputs: [] })).toEqual(Uint8Array.of(5, 0));
  });

  test('are in the replay, which still verifies when the commands gain a type and a field', () => {
    const grown = defineGame({
      ...rules,
      commands: { dig: {}, ...commands, move: { isRun: flag, ...commands.move } },
    });
    for (const today of [game, grown]) {
      const replay = decodeReplay(encodeReplay(recording), [today]);
      expect(caveatsOf(replay)[0] ?? faultOf(replay)).toBeUndefined();
    }
    const deaf = defineGame({ ...rules, commands: { build: commands.build } });
    expect(faultOf(decodeReplay(encodeReplay(recording), [deaf]))).toContain('Diverged');
  });
});
