// The outside of a save: a signature, a version, a size and a hash, then a JSON header and a deflated body.
// The first four take 8, 1, 4 and 4 bytes, little-endian, and the hash is MurmurHash3. The header (header.ts) follows
// its length, and can be read without the body, which has the records (columns.ts) and then the attachments.
import { deflateSync, Inflate } from 'fflate';
import { hashWords } from '../math/hash.ts';
import { ByteReader, ByteWriter, DecodeError } from '../protocol/bytes.ts';
import { FileError, kindOf } from '../replay/container.ts';

export const MAX_SAVE_BYTES = 32_000_000;
const MAX_HEADER_BYTES = 2_000_000;
const VERSION = 1;
const SIGNATURE = Uint8Array.from('LOCKSAVE', (letter) => letter.charCodeAt(0));
const PREFACE_BYTES = SIGNATURE.length + 1 + 4 + 4;
/** Deflate expands by at most about 1,000 times, so one step cannot go far past the limit. */
const INFLATE_STEP_BYTES = 4096;

export interface Contents {
  readonly header: unknown;
  readonly deflated: Uint8Array;
}

export function deflated(body: Uint8Array): Uint8Array {
  // The columns have done most of the work. More effort takes longer, and saves little.
  return deflateSync(body, { level: 1 });
}

/** Throws a FileError, rather than make a file that could not be opened. */
export function wrap({ header, deflated }: Contents): Uint8Array {
  const headerBytes = new ByteWriter().json(header).finish();
  const contents = new ByteWriter().bytes(headerBytes).bytes(deflated).finish();
  checkSizes(PREFACE_BYTES + contents.length, headerBytes.length);
  const writer = new ByteWriter().bytes(SIGNATURE).byte(VERSION);
  return writer.uint(contents.length, 4).uint(hashOf(contents), 4).bytes(contents).finish();
}

/** Throws a FileError for what is no save of this format, and a DecodeError for one that is damaged. */
export function unwrap(file: Uint8Array): Contents {
  if (file.length === 0) throw new FileError('The file is empty.');
  if (!SIGNATURE.every((byte, index) => file[index] === byte)) {
    const kind = kindOf(file);
    throw new FileError(kind ? `The file is a ${kind}, not a save.` : 'The file is not a save.');
  }
  const reader = new ByteReader(file.subarray(SIGNATURE.length));
  const version = reader.byte();
  if (version > VERSION) {
    throw new FileError(
      `The save is from a newer version (format ${version}; this reads ${VERSION}). Update to open it.`,
    );
  }
  checkSizes(file.length, 0);
  const [size, hash] = [reader.uint(4), reader.uint(4)];
  const contents = reader.bytes(size);
  if (version === 0 || reader.remaining > 0) throw new DecodeError('its version or size is wrong');
  if (hashOf(contents) !== hash) throw new DecodeError('it does not match its hash');
  checkSizes(file.length, new ByteReader(contents).varint());
  const inside = new ByteReader(contents);
  return { header: inside.json(), deflated: inside.bytes(inside.remaining) };
}

/** Throws a DecodeError for damaged bytes, and as soon as they give too many. */
export function inflated(bytes: Uint8Array, maxBytes: number): Uint8Array {
  const body = new ByteWriter();
  let room = maxBytes;
  const inflater = new Inflate((chunk) => {
    room -= chunk.length;
    if (room < 0) throw new DecodeError('its state is larger than it says');
    body.bytes(chunk);
  });
  // Bytes that give nothing would still take time, and deflate adds only a little to what it cannot pack.
  if (bytes.length > maxBytes * 1.01 + 100) throw new DecodeError('its state is larger than it says');
  try {
    for (let at = 0; at < bytes.length; at += INFLATE_STEP_BYTES)
      inflater.push(bytes.subarray(at, at + INFLATE_STEP_BYTES), at + INFLATE_STEP_BYTES >= bytes.length);
  } catch (error) {
    throw error instanceof DecodeError ? error : new DecodeError('its state cannot be unpacked');
  }
  return body.finish();
}

function checkSizes(fileBytes: number, headerBytes: number): void {
  if (fileBytes > MAX_SAVE_BYTES)
    throw new FileError(`The save is too large: the limit is ${MAX_SAVE_BYTES / 1e6} MB.`);
  if (headerBytes > MAX_HEADER_BYTES) {
    throw new FileError(
      `The save is too large: its settings and declaration are over ${MAX_HEADER_BYTES / 1e6} MB.`,
    );
  }
}

function hashOf(bytes: Uint8Array): number {
  const words = new Int32Array((bytes.length + 3) >> 2);
  new Uint8Array(words.buffer).set(bytes);
  return hashWords(words, 0, words.length, bytes.length);
}
