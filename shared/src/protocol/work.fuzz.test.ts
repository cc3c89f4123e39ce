// Whatever a packet claims, the work that it causes and the size of what comes out follow its real length.
import fc from 'fast-check';
import { deflateSync } from 'fflate';
import { afterEach, expect, test, vi } from 'vitest';
import { Simulation } from '../rules/simulation.ts';
import { makeHeavyGame } from '../testing/heavy-game.ts';
import { ByteReader, ByteWriter, DecodeError } from './bytes.ts';
import { decodeFrames } from './frame-codec.ts';
import { decodeServerMessage } from './messages.ts';
import { decodeClientMessage } from './read-client.ts';
import { maxStateBytes, packState, unpackState } from './state-codec.ts';

afterEach(() => vi.restoreAllMocks());

function decodedOrRefused(decode) {
  try {
    return decode();
  } catch (error) {
    expect(error).toBeInstanceOf(DecodeError);
    return undefined;
  }
}

/** Small tags, huge counts, long runs and deep JSON, which chance alone would seldom give. */
const fragment = fc.oneof(
  fc.nat(6).map((byte) => Uint8Array.of(byte)),
  fc.uint8Array({ maxLength: 8 }),
  fc.nat(48).map((bits) => new ByteWriter().varint(2 ** bits - 1).finish()),
  fc.tuple(fc.nat(255), fc.nat(300)).map(([byte, count]) => new Uint8Array(count).fill(byte)),
  fc.nat(2000).map((depth) => new ByteWriter().text('['.repeat(depth) + ']'.repeat(depth)).finish()),
  fc.jsonValue().map((value) => new ByteWriter().json(value).finish()),
);
const packet = fc
  .tuple(fc.nat(7), fc.array(fragment, { maxLength: 5 }))
  .map(([tag, rest]) => Buffer.concat([Uint8Array.of(tag), ...rest]));
const crowdedGame = makeHeavyGame(1, { seats: 32 });

test.each([
  ['a message up', decodeClientMessage],
  ['a message down', decodeServerMessage],
  ['a run of frames', (bytes) => decodeFrames(crowdedGame, bytes)],
])('%s takes a few reads for each byte, and decodes to something of its own order of size', (_, decode) => {
  const take = vi.spyOn(ByteReader.prototype, 'take');
  let decodedCount = 0;
  const check = (bytes) => {
    take.mockClear();
    const decoded = decodedOrRefused(() => decode(bytes));
    decodedCount += Number(decoded !== undefined);
    expect(take.mock.calls.length).toBeLessThanOrEqual(2 * bytes.length + 2);
    expect(JSON.stringify(decoded ?? '').length).toBeLessThanOrEqual(40 * bytes.length + 100);
  };
  fc.assert(fc.property(packet, check), { numRuns: 600 });
  expect(decodedCount).toBeGreaterThan(0);
});

const game = makeHeavyGame(200);
const simulation = new Simulation({ game, settings: {}, seed: 1 });

test('a state survives packing', () => {
  expect(unpackState(game, packState(simulation).bytes)).toEqual(simulation.snapshot());
});

test('a spoiled state is refused, or is no larger than its game allows', () => {
  const { bytes } = packState(simulation);
  const edits = fc.array(fc.tuple(fc.noBias(fc.nat(bytes.length - 1)), fc.nat(255)), { maxLength: 3 });
  const check = (changes, length) => {
    const spoiled = bytes.slice();
    for (const [at, byte] of changes) spoiled[at] = byte;
    const snapshot = decodedOrRefused(() => unpackState(game, spoiled.subarray(0, length)));
    expect(snapshot?.byteLength ?? 0).toBeLessThanOrEqual(maxStateBytes(game));
  };
  fc.assert(fc.property(edits, fc.nat(2 * bytes.length), check), { numRuns: 300 });
});

test('a state that would unpack to 20 MB is refused before any of that is kept', () => {
  const bomb = deflateSync(new Uint8Array(20_000_000), { level: 1 });
  const keep = vi.spyOn(ByteWriter.prototype, 'bytes');
  const read = vi.spyOn(bomb, 'subarray');
  expect(() => unpackState(game, bomb)).toThrow('larger than its game allows');
  expect(keep).not.toHaveBeenCalled();
  expect(read).toHaveBeenCalledTimes(1);
});
