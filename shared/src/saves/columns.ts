// Records as bytes: one field after another, each word as its step from the record before. Rows that are alike then
// give runs of small bytes, which deflate packs smaller and sooner than it would the words.
import { type ByteReader, type ByteWriter, DecodeError } from '../protocol/bytes.ts';
import type { RowFields } from '../state/fields.ts';
import { placesOf, wordCountOf } from '../state/row-fields.ts';
import type { Records } from '../state/snapshot.ts';
import { LETTER } from '../state/text.ts';
import { strideOf } from './header.ts';

export const MAX_BYTES_A_WORD = 5;

export function writeColumns(writer: ByteWriter, words: Int32Array, stride: number): void {
  for (let offset = 0; offset < stride; offset++) {
    for (let at = offset, last = 0; at < words.length; last = words[at], at += stride) {
      const step = (words[at] - last) | 0;
      // The sign goes in the lowest bit, so that a small step down is short too.
      let rest = (step << 1) ^ (step >> 31);
      for (; rest >>> 7 > 0; rest >>>= 7) writer.byte(128 | (rest & 127));
      writer.byte(rest);
    }
  }
}

/** Throws a DecodeError for a word that its field cannot hold. */
export function readColumns(reader: ByteReader, owner: string, declared: RowFields, count: number): Records {
  const stride = strideOf(declared);
  const words = new Int32Array(count * stride);
  for (const [name, field, first] of count > 0 ? placesOf(declared) : []) {
    const { min, max } = field.kind === 'text' ? LETTER : field.kind === 'array' ? field.item : field;
    for (let offset = first; offset < first + wordCountOf(field); offset++) {
      for (let at = offset, word = 0; at < words.length; at += stride) {
        words[at] = word = (word + readStep(reader)) | 0;
        if (word < min || word > max) throw new DecodeError(`${owner || 'state'}.${name} cannot be ${word}`);
      }
    }
  }
  return { count, words };
}

function readStep(reader: ByteReader): number {
  for (let bits = 0, shift = 0; shift < 32; shift += 7) {
    const byte = reader.byte();
    bits |= (byte & 127) << shift;
    if (byte < 128) return (bits >>> 1) ^ -(bits & 1);
  }
  throw new DecodeError('a number is too long');
}
