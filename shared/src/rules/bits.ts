// Numbers of up to 32 bits, packed with no gaps, the highest bit first.

/** How many bits the numbers from 0 to `greatest` need. */
export function widthOf(greatest: number): number {
  return 32 - Math.clz32(greatest);
}

/** How many bits `BitWriter.small` takes. */
export function smallWidth(value: number, lowBits: number): number {
  return 2 * widthOf((value >>> lowBits) + 1) - 1 + lowBits;
}

export class BitWriter {
  private readonly bytes: number[] = [];
  private length = 0;

  bits(value: number, width: number): this {
    for (let bit = width - 1; bit >= 0; bit--, this.length++)
      this.bytes[this.length >> 3] |= ((value >>> bit) & 1) << (7 - (this.length & 7));
    return this;
  }

  /** An exponential Golomb code: short for a number that `lowBits` nearly hold, yet never very long. */
  small(value: number, lowBits: number): this {
    const high = (value >>> lowBits) + 1;
    return this.bits(0, widthOf(high) - 1)
      .bits(high, widthOf(high))
      .bits(value, lowBits);
  }

  finish(): Uint8Array {
    return Uint8Array.from(this.bytes);
  }
}

/** Throws a RangeError for bits that no BitWriter wrote. */
export class BitReader {
  private readonly bytes: Uint8Array;
  private position = 0;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
  }

  get isInLastByte(): boolean {
    return (this.position + 7) >> 3 === this.bytes.length;
  }

  /** Appends the bits to those of `high`. */
  bits(width: number, high = 0): number {
    if (this.position + width > this.bytes.length * 8) throw new RangeError('it is cut short');
    let value = high;
    for (let left = width; left > 0; left--, this.position++)
      value = value * 2 + ((this.bytes[this.position >> 3] >> (7 - (this.position & 7))) & 1);
    return value;
  }

  small(lowBits: number): number {
    let zeros = 0;
    while (this.bits(1) === 0) if (++zeros === 32) throw new RangeError('a number is too long');
    return this.bits(lowBits, this.bits(zeros, 1) - 1);
  }
}
