import fc from 'fast-check';
import { expect, test } from 'vitest';
import { defineGame, int } from '../index.ts';
import { FileError } from '../replay/container.ts';
import { encodeReplay } from '../replay/encode.ts';
import { checkSnapshot } from '../state/snapshot.ts';
import { makeAttachedGame } from '../testing/attached-game.ts';
import { depotGame } from '../testing/depot-game.ts';
import { ScriptedMatch } from '../testing/index.ts';
import { randomRecording } from '../testing/random-recording.ts';
import { loadSave } from './load.ts';
import { deflated, inflated, MAX_SAVE_BYTES, unwrap, wrap } from './wrapping.ts';

const match = new ScriptedMatch(depotGame).join(0, 1).command(1, 'write', { words: 'hi' }).run(3);
const file = match.save();
const { header, deflated: packed } = unwrap(file);
const body = inflated(packed, 1e6);
const grownGame = defineGame({ ...depotGame.rules, state: { age: int(), ...depotGame.state } });

const withByte = (bytes: Uint8Array, at: number, byte: number): Uint8Array =>
  bytes.with(at % bytes.length, byte);
const withHeader = (changes: object): Uint8Array =>
  wrap({ header: { ...header, ...changes }, deflated: packed });

/** With a good hash, so that the reader goes on to look inside. */
function expectRefusedOrSound(forged: Uint8Array): void {
  for (const game of [depotGame, grownGame]) {
    try {
      checkSnapshot(game.layout, loadSave(game, forged, 'uploaded').snapshot());
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
    }
  }
}

function pathsIn(value: unknown): string[][] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => [
    [key],
    ...pathsIn(inner).map((path) => [key, ...path]),
  ]);
}

test.each([
  ['The file is empty', () => new Uint8Array()],
  ['The file is not a save', () => new Uint8Array(99)],
  ['The file is a replay, not a save', () => encodeReplay(randomRecording(depotGame, { seconds: 1 }))],
  ["from the game 'attached', not 'depot'", () => new ScriptedMatch(makeAttachedGame().game).save()],
  ['a newer version (format 2; this reads 1)', () => withByte(file, 8, 2)],
  ['damaged: it is cut short', () => file.subarray(0, -1)],
  ['damaged: it does not match its hash', () => withByte(file, 40, 0)],
  ['the limit is 32 MB', () => Buffer.concat([file], MAX_SAVE_BYTES + 1)],
  ["far more than 'depot' can hold", () => withHeader({ counts: header.counts.map(() => 1e6) })],
  ['it declares far more', () => withHeader({ declaration: 'x'.repeat(200_000) })],
  ['larger than it says', () => wrap({ header, deflated: deflated(new Uint8Array(100_000)) })],
])('a file is refused with the cause: %s', (message, make) => {
  const bytes = make();
  expect(() => loadSave(depotGame, bytes, 'uploaded')).toThrow(message);
});

test('a file that is cut anywhere, or has any byte changed, is refused', () => {
  const property = fc.property(fc.nat(file.length - 1), fc.integer({ min: 1, max: 255 }), (at, bits) => {
    for (const damaged of [file.subarray(0, at), withByte(file, at, file[at] ^ bits)])
      expect(() => loadSave(depotGame, damaged, 'uploaded')).toThrow(FileError);
  });
  fc.assert(property, { numRuns: 200 });
});

test('a forged body is refused, or is a state that the game can hold', () => {
  const property = fc.property(fc.nat(), fc.nat(255), (at, byte) => {
    expectRefusedOrSound(wrap({ header, deflated: deflated(withByte(body, at, byte)) }));
    expectRefusedOrSound(wrap({ header, deflated: withByte(packed, at, byte) }));
  });
  fc.assert(property, { numRuns: 100 });
});

test('so is a forged header', () => {
  const odd = fc.constantFrom(
    undefined,
    -1,
    0,
    1,
    2 ** 20,
    2 ** 31,
    '',
    '__proto__',
    'kit',
    'table',
    'array',
    'globals',
    'list',
  );
  const property = fc.property(
    fc.constantFrom(...pathsIn(header)),
    fc.oneof(odd, fc.jsonValue({ maxDepth: 2 })),
    (path, value) => {
      const forged = structuredClone(header);
      path.slice(0, -1).reduce((inner, key) => inner[key], forged)[path.at(-1)] = value;
      expectRefusedOrSound(wrap({ header: forged, deflated: packed }));
    },
  );
  fc.assert(property, { numRuns: 300 });
});
