export function rotateLeft(word: number, bits: number): number {
  return (word << bits) | (word >>> (32 - bits));
}

/**
 * Austin Appleby's MurmurHash3 (x86, 32 bits) over whole words, as an unsigned number.
 * Changing any one word always changes the result. It is no defence against forgery.
 */
export function hashWords(words: Int32Array, start: number, end: number, seed: number): number {
  let hash = seed | 0;
  for (let index = start; index < end; index++) {
    hash ^= Math.imul(rotateLeft(Math.imul(words[index], 0xcc9e2d51), 15), 0x1b873593);
    hash = (Math.imul(rotateLeft(hash, 13), 5) + (0xe6546b64 | 0)) | 0;
  }
  hash ^= (end - start) * 4;
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return (hash ^ (hash >>> 16)) >>> 0;
}
