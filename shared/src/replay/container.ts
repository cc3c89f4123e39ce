// The wrapping that replays and desync reports share: a signature, a version, a size, then hashed blocks.
// Those take 8, 1 and 4 bytes, little-endian. A block is a 4-byte length, its bytes, and a MurmurHash3 that finds
// accidents, not forgery. The size tells a file that is cut short from a damaged one.
import { hashWords } from '../math/hash.ts';
import { ByteReader, ByteWriter, DecodeError } from '../protocol/bytes.ts';

/** Room for the most that a page records, and for the states of a very large world beside it. */
export const MAX_FILE_BYTES = 256_000_000;

/**
 * 2 added commands, arrays, rotations and attachments, and a report's loaded frame. 3 added a replay's loads,
 * and the fingerprint. `freeze` reads this line.
 */
const VERSION = 3;
const SIGNATURES = { replay: 'LSREPLAY', 'desync report': 'LSDESYNC' } as const;
const SIGNATURE_BYTES = 8;
const PREFACE_BYTES = SIGNATURE_BYTES + 1 + 4;
/** A block's length before it, and its hash after it. */
const BLOCK_OVERHEAD_BYTES = 8;

export type FileKind = keyof typeof SIGNATURES;

/** A file that cannot be used. The message is for whoever opened it. */
export class FileError extends Error {
  override readonly name = 'FileError';

  /** Frozen rules throw a copy of this class. */
  static override [Symbol.hasInstance](error: unknown): boolean {
    return error instanceof Error && error.name === 'FileError';
  }
}

/** Call it before reading a file, so that a huge one is never loaded. */
export function checkFileSize(sizeBytes: number): void {
  if (sizeBytes === 0) throw new FileError('The file is empty.');
  if (sizeBytes > MAX_FILE_BYTES) {
    throw new FileError(
      `The file is too large: a replay or desync report is at most ${MAX_FILE_BYTES / 1e6} MB.`,
    );
  }
}

export function kindOf(file: Uint8Array): FileKind | undefined {
  const signature = String.fromCharCode(...file.subarray(0, SIGNATURE_BYTES));
  return (Object.keys(SIGNATURES) as FileKind[]).find((kind) => SIGNATURES[kind] === signature);
}

export function packBlocks(kind: FileKind, blocks: readonly Uint8Array[]): Uint8Array {
  const sizeBytes = blocks.reduce((sum, block) => sum + block.length + BLOCK_OVERHEAD_BYTES, PREFACE_BYTES);
  const writer = new ByteWriter().bytes(Uint8Array.from(SIGNATURES[kind], (letter) => letter.charCodeAt(0)));
  writer.byte(VERSION).uint(sizeBytes, 4);
  let hash = sizeBytes;
  for (const block of blocks) {
    hash = hashBlock(block, hash);
    writer.uint(block.length, 4).bytes(block).uint(hash, 4);
  }
  return writer.finish();
}

/** Hands `read` every whole block, of which there is at least one. All that goes wrong is a FileError. */
export function unpackBlocks<Result>(
  kind: FileKind,
  file: Uint8Array,
  read: (blocks: ByteReader[], isCutShort: boolean, version: number) => Result,
): Result {
  checkFileSize(file.length);
  const actualKind = kindOf(file);
  if (!actualKind) throw new FileError(`The file is not a ${kind}.`);
  if (actualKind !== kind) throw new FileError(`The file is a ${actualKind}, not a ${kind}.`);
  const tooShort = new FileError(`The ${kind} is cut short, and nothing in it is whole.`);
  if (file.length < PREFACE_BYTES) throw tooShort;
  const reader = new ByteReader(file.subarray(SIGNATURE_BYTES));
  const version = reader.byte();
  if (version > VERSION) {
    throw new FileError(
      `The ${kind} is from a newer version (format ${version}; this reads ${VERSION}). Update to open it.`,
    );
  }
  try {
    const sizeBytes = reader.uint(4);
    if (version === 0 || file.length > sizeBytes) throw new DecodeError('its version or size is wrong');
    const isCutShort = file.length < sizeBytes;
    const blocks = readBlocks(reader, sizeBytes, isCutShort);
    if (blocks.length === 0) throw tooShort;
    return read(blocks, isCutShort, version);
  } catch (error) {
    if (error instanceof DecodeError) throw new FileError(`The ${kind} is damaged: ${error.message}.`);
    throw error;
  }
}

function readBlocks(reader: ByteReader, firstHash: number, isCutShort: boolean): ByteReader[] {
  const blocks: ByteReader[] = [];
  for (let hash = firstHash; reader.remaining > 0;) {
    const length = reader.remaining < BLOCK_OVERHEAD_BYTES ? Infinity : reader.uint(4);
    if (length + 4 > reader.remaining && isCutShort) break;
    if (length + 4 > reader.remaining || length === 0)
      throw new DecodeError(`block ${blocks.length + 1} has a wrong length`);
    const block = reader.bytes(length);
    hash = hashBlock(block, hash);
    if (reader.uint(4) !== hash) throw new DecodeError(`block ${blocks.length + 1} does not match its hash`);
    blocks.push(new ByteReader(block));
  }
  return blocks;
}

/** Seeded with the hash before it, so that a block is only good in its own place. */
function hashBlock(block: Uint8Array, previousHash: number): number {
  return hashWords(new Int32Array(block), 0, block.length, previousHash);
}
