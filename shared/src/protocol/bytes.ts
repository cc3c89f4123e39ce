// Every engine has these two, but the language's own library does not declare them.
declare const TextEncoder: new () => { encode(text: string): Uint8Array };
declare const TextDecoder: new () => { decode(bytes: Uint8Array): string };

/** Bytes that are not what they should be. */
export class DecodeError extends Error {
  override readonly name = 'DecodeError';
}

/** Writes little-endian values into a buffer that grows. */
export class ByteWriter {
  private buffer = new Uint8Array(64);
  private length = 0;

  byte(value: number): this {
    this.makeRoom(1);
    this.buffer[this.length++] = value;
    return this;
  }

  /** An unsigned integer in exactly `size` bytes, up to 6. */
  uint(value: number, size: number): this {
    for (let rest = value, left = size; left > 0; left--, rest = Math.floor(rest / 256))
      this.byte(rest % 256);
    return this;
  }

  /** An unsigned integer in as few bytes as it needs, 7 bits in each (LEB128). */
  varint(value: number): this {
    let rest = value;
    for (; rest >= 128; rest = Math.floor(rest / 128)) this.byte(128 + (rest % 128));
    return this.byte(rest);
  }

  bytes(bytes: Uint8Array): this {
    this.makeRoom(bytes.length);
    this.buffer.set(bytes, this.length);
    this.length += bytes.length;
    return this;
  }

  /** UTF-8, after its length in bytes. */
  text(text: string): this {
    const bytes = new TextEncoder().encode(text);
    return this.varint(bytes.length).bytes(bytes);
  }

  json(value: unknown): this {
    return this.text(JSON.stringify(value));
  }

  /** 32-bit words, after their count. */
  words(words: ArrayLike<number>): this {
    this.varint(words.length).makeRoom(words.length * 4);
    for (let index = 0; index < words.length; index++) {
      for (let shift = 0; shift < 32; shift += 8) this.buffer[this.length++] = words[index] >> shift;
    }
    return this;
  }

  finish(): Uint8Array {
    return this.buffer.slice(0, this.length);
  }

  private makeRoom(size: number): void {
    if (this.length + size <= this.buffer.length) return;
    const larger = new Uint8Array((this.length + size) * 2);
    larger.set(this.buffer);
    this.buffer = larger;
  }
}

/** Reads what a ByteWriter wrote. It throws only DecodeErrors, and never allocates more than it was given. */
export class ByteReader {
  private readonly source: Uint8Array;
  private position = 0;

  constructor(source: Uint8Array) {
    this.source = source;
  }

  get remaining(): number {
    return this.source.length - this.position;
  }

  byte(): number {
    return this.source[this.take(1)];
  }

  uint(size: number): number {
    const start = this.take(size);
    let value = 0;
    for (let index = size - 1; index >= 0; index--) value = value * 256 + this.source[start + index];
    return value;
  }

  varint(): number {
    for (let value = 0, weight = 1; weight < 2 ** 49; weight *= 128) {
      const byte = this.byte();
      value += (byte % 128) * weight;
      if (byte < 128) return value;
    }
    throw new DecodeError('a number is too long');
  }

  /** A view onto the source, not a copy. */
  bytes(size: number): Uint8Array {
    const start = this.take(size);
    return this.source.subarray(start, start + size);
  }

  text(): string {
    return new TextDecoder().decode(this.bytes(this.varint()));
  }

  json(): unknown {
    const text = this.text();
    try {
      return JSON.parse(text);
    } catch {
      throw new DecodeError('a text is not JSON');
    }
  }

  words(): Int32Array {
    const { source } = this;
    const count = this.varint();
    const start = this.take(count * 4);
    const words = new Int32Array(count);
    for (let index = 0, at = start; index < count; index++, at += 4) {
      words[index] = source[at] | (source[at + 1] << 8) | (source[at + 2] << 16) | (source[at + 3] << 24);
    }
    return words;
  }

  private take(size: number): number {
    if (size > this.remaining) throw new DecodeError('it is cut short');
    this.position += size;
    return this.position - size;
  }
}
