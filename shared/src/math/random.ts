import { type Fixed, ONE } from './fixed.ts';
import { hashWords, rotateLeft } from './hash.ts';

export const RANDOM_WORDS = 4;
const WORD_VALUES = 0x100000000;

/** Blackman and Vigna's xoshiro128**, working on four words that someone else may own. */
export class Random {
  private readonly words: Int32Array;

  constructor(words: Int32Array) {
    this.words = words;
    // So that `const { between } = tick.random` works.
    this.between = this.between.bind(this);
    this.chance = this.chance.bind(this);
    this.pick = this.pick.bind(this);
  }

  static fromSeed(seed: number, words: Int32Array = new Int32Array(RANDOM_WORDS)): Random {
    // Four different words hash to four different values, so the state is never all zero.
    for (let index = 0; index < RANDOM_WORDS; index++) {
      words[index] = hashWords(Int32Array.of(index), 0, 1, seed);
    }
    return new Random(words);
  }

  /** 32 random bits, unsigned. */
  bits(): number {
    const { words } = this;
    const result = Math.imul(rotateLeft(Math.imul(words[1], 5), 7), 9);
    const shifted = words[1] << 9;
    words[2] ^= words[0];
    words[3] ^= words[1];
    words[1] ^= words[2];
    words[0] ^= words[3];
    words[2] ^= shifted;
    words[3] = rotateLeft(words[3], 11);
    return result >>> 0;
  }

  /** A whole or fixed value from `min` to `max`, both included, each equally likely. */
  between(min: number, max: number): number {
    const size = max - min + 1;
    if (!Number.isInteger(min) || !Number.isInteger(max) || size < 1 || size > WORD_VALUES) {
      throw new RangeError(`random.between(${min}, ${max}) needs two integers, the smaller one first.`);
    }
    const fairLimit = WORD_VALUES - (WORD_VALUES % size);
    let drawn = this.bits();
    while (drawn >= fairLimit) drawn = this.bits();
    return min + (drawn % size);
  }

  /** True with the given probability: `chance(fx('0.25'))`. */
  chance(probability: Fixed): boolean {
    return this.between(0, ONE - 1) < probability;
  }

  pick<Item>(items: readonly Item[]): Item {
    if (items.length === 0) throw new RangeError('random.pick() needs at least one item.');
    return items[this.between(0, items.length - 1)];
  }
}
