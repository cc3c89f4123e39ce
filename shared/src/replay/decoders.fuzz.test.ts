// Each decoder must answer spoiled bytes with its own kind of error, or with something that is safe to run.
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { ByteWriter, DecodeError } from '../protocol/bytes.ts';
import { decodeFrames, encodeFrame } from '../protocol/frame-codec.ts';
import { RulesError, Simulation } from '../rules/simulation.ts';
import { SnapshotError } from '../state/snapshot.ts';
import { randomRecording } from '../testing/random-recording.ts';
import { testGame } from '../testing/test-game.ts';
import { FileError, type FileKind, packBlocks, unpackBlocks } from './container.ts';
import { decodeDesyncReport, encodeDesyncReport } from './desync-report.ts';
import { explain } from './explain.ts';
import { decodeReplay, encodeReplay } from './replay-file.ts';
import { faultOf } from './replay-run.ts';

const { match, names, frames, checksums } = randomRecording(testGame, { seconds: 5 });
const simulation = new Simulation(match);
const states = frames.map((frame) => (simulation.step(frame), simulation.snapshot()));
const replay = encodeReplay({
  match,
  names,
  start: states[9],
  frames: frames.slice(10),
  checksums: checksums.slice(10),
});
const report = encodeDesyncReport({
  match,
  before: states[9],
  actual: states[10],
  frameHere: frames[10],
  frameSent: frames[10],
  expectedChecksum: checksums[10],
  userAgent: 'test',
});

/** The original with a few items replaced, put in or taken out. Places are spread evenly, not toward the ends. */
function spoiled(
  original: Iterable<number>,
  item: fc.Arbitrary<number> = fc.nat(255),
): fc.Arbitrary<number[]> {
  const source = [...original];
  const place = fc.noBias(fc.nat(source.length - 1));
  const edit = fc.oneof(
    { weight: 4, arbitrary: fc.tuple(place, fc.constant(1), fc.tuple(item)) },
    { weight: 1, arbitrary: fc.tuple(place, fc.nat(40), fc.array(item, { maxLength: 8 })) },
  );
  return fc
    .array(edit, { minLength: 1, maxLength: 3 })
    .map((edits) =>
      edits.reduce((items, [at, count, added]) => items.toSpliced(at, count, ...added), source),
    );
}

const blocksOf = (kind: FileKind, file: Uint8Array): Uint8Array[] =>
  unpackBlocks(kind, file, (readers) => readers.map((reader) => reader.bytes(reader.remaining)));

/** A file with one block spoiled and all hashes right, so that the damage reaches the parser. */
function resealed(kind: FileKind, file: Uint8Array): fc.Arbitrary<Uint8Array> {
  const blocks = blocksOf(kind, file);
  return fc.oneof(
    ...blocks.map((block, index) =>
      spoiled(block).map((bytes) => packBlocks(kind, blocks.with(index, Uint8Array.from(bytes)))),
    ),
    withOddJson(kind, blocks),
  );
}

/** Keeps the description of the match valid JSON, but with one value of another size or type. */
function withOddJson(kind: FileKind, blocks: Uint8Array[]): fc.Arbitrary<Uint8Array> {
  const description: unknown = unpackBlocks(kind, packBlocks(kind, blocks), ([header]) => header.json());
  const rest = blocks[0].subarray(new ByteWriter().json(description).finish().length);
  const odd = fc.constantFrom<unknown>(
    null,
    -1,
    0,
    1.5,
    33,
    2 ** 31 - 1,
    2 ** 53,
    '',
    'table',
    'pulse',
    [],
    {},
    ['a'],
  );
  return fc.tuple(fc.noBias(fc.nat(110)), odd).map(([target, value]) => {
    let visited = 0;
    const text = JSON.stringify(description, (_, original: unknown) =>
      visited++ === target ? value : original,
    );
    return packBlocks(kind, blocks.with(0, new ByteWriter().text(text).bytes(rest).finish()));
  });
}

/** Runs `use` on many inputs, allowing only the named errors, and returns how many it got through. */
function countAccepted<Input>(
  inputs: fc.Arbitrary<Input>,
  allowed: (new (...args: never[]) => Error)[],
  use: (input: Input) => void,
): number {
  let accepted = 0;
  const property = fc.property(inputs, (input) => {
    try {
      use(input);
      accepted++;
    } catch (error) {
      if (!allowed.some((type) => error instanceof type)) throw error;
    }
  });
  fc.assert(property, { numRuns: 1000 });
  return accepted;
}

describe('spoiled bytes', () => {
  it('never pass for a whole replay', () => {
    const changed = spoiled(replay).filter((bytes) => bytes.join() !== replay.join());
    const accepted = countAccepted(changed, [FileError], (bytes) => {
      expect(decodeReplay(Uint8Array.from(bytes), [testGame]).lostFrames).toBeGreaterThan(0);
    });
    expect(accepted).toBeLessThan(100);
  });

  it('under good hashes are refused as a replay, or play without a crash', () => {
    const play = (file: Uint8Array): void => void faultOf(decodeReplay(file, [testGame]));
    expect(countAccepted(resealed('replay', replay), [FileError], play)).toBeGreaterThan(100);
  });

  it('under good hashes are refused as a desync report, or are explained', () => {
    const read = (file: Uint8Array): void => void explain(decodeDesyncReport(file, [testGame]));
    expect(countAccepted(resealed('desync report', report), [FileError], read)).toBeGreaterThan(20);
  });

  it('are refused as a snapshot, leaving the state alone, or restore exactly', () => {
    const words = spoiled(states[40], fc.oneof(fc.integer(), fc.nat(20)));
    const accepted = countAccepted(words, [SnapshotError], (items) => {
      simulation.restore(states[0]);
      let expected = states[0];
      try {
        simulation.restore(Int32Array.from(items));
        expected = Int32Array.from(items);
      } finally {
        expect(simulation.snapshot()).toEqual(expected);
      }
    });
    expect(accepted).toBeGreaterThan(50);
  });

  it('are refused as frames, or give frames that keep the state within its declaration', () => {
    const wire = frames.slice(0, 8).flatMap((frame) => [...encodeFrame(testGame, frame)]);
    const accepted = countAccepted(spoiled(wire), [DecodeError, RulesError], (bytes) => {
      const fresh = new Simulation(match);
      for (const frame of decodeFrames(testGame, Uint8Array.from(bytes)))
        fresh.step({ ...frame, number: fresh.frame + 1 });
      fresh.restore(fresh.snapshot());
    });
    expect(accepted).toBeGreaterThan(50);
  });
});
