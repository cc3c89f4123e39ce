import { type Fixed, ONE } from '../math/fixed.ts';
import { clamp, integerRoot, quotient } from '../math/integer.ts';
import type { Preparation } from '../rules/game.ts';

export interface GridOptions {
  /** The grid covers from minus this to plus this on both axes. Circles outside it are found too, slowly. */
  readonly halfSize: Fixed;
  /** Best just over the usual circle's diameter. It is rounded down to a power of two. */
  readonly cellSize: Fixed;
  /** The most circles that it holds. */
  readonly capacity: number;
}

/** Together these keep the products in `separate` within 32 bits. */
const MAX_RADIUS = 16 * ONE;
const SHARE_BITS = 8;
const HALF_SHARE = 1 << (SHARE_BITS - 1);
/** How many overlapping pairs `separate` lists before it pushes them apart. */
const PAIR_BATCH = 256;

// A circle's words in `sorted`.
const X = 0;
const Z = 1;
const RADIUS = 2;
const INDEX = 3;
const STRIDE = 4;

/**
 * Finds circles on the ground that are near each other. Make one in `prepare`.
 * On every tick: `clear`, `add` each circle, `build`; then `query` and `separate`. Nothing allocates.
 */
export class SpatialGrid {
  count = 0;
  // These are by the index that `add` returned.
  readonly x: Int32Array;
  readonly z: Int32Array;
  /** After `separate`: the move that halves each overlap. The smaller circle gives way more. */
  readonly pushX: Int32Array;
  readonly pushZ: Int32Array;
  /** After `separate`: the deepest overlap with any other circle. */
  readonly squeeze: Int32Array;
  /** After `query`: the indexes that it found. */
  readonly found: Int32Array;
  private readonly radius: Int32Array;
  /** The circles, cell by cell, so that a row of cells is one run of memory. */
  private readonly sorted: Int32Array;
  /** Where each cell's circles start in `sorted`. One more entry marks the end. */
  private readonly starts: Int32Array;
  /** Places in `sorted`, two by two. */
  private readonly pairs: Int32Array;
  private readonly halfSize: Fixed;
  private readonly cellBits: number;
  private readonly width: number;
  private largestRadius = 0;

  constructor({ buffer }: Pick<Preparation, 'buffer'>, options: GridOptions) {
    const { halfSize, cellSize, capacity } = options;
    if (cellSize < 1 || halfSize < 1)
      throw new RangeError('A grid needs a halfSize and a cellSize above zero.');
    this.halfSize = halfSize;
    this.cellBits = 31 - Math.clz32(cellSize);
    this.width = ((2 * halfSize) >>> this.cellBits) + 1;
    this.x = buffer(capacity);
    this.z = buffer(capacity);
    this.radius = buffer(capacity);
    this.pushX = buffer(capacity);
    this.pushZ = buffer(capacity);
    this.squeeze = buffer(capacity);
    this.found = buffer(capacity);
    this.sorted = buffer(capacity * STRIDE);
    this.pairs = buffer(2 * PAIR_BATCH);
    this.starts = buffer(this.width * this.width + 1);
  }

  clear(): void {
    this.count = this.largestRadius = 0;
  }

  /** Returns the circle's index: 0 for the first since `clear`, then 1, and so on. */
  add(x: Fixed, z: Fixed, radius: Fixed): number {
    const index = this.count;
    if (index === this.x.length) throw new RangeError('The grid is full. Give it a larger capacity.');
    if (radius > MAX_RADIUS) throw new RangeError("A circle's radius can be 16 at most. Use larger units.");
    this.x[index] = x;
    this.z[index] = z;
    this.radius[index] = radius;
    if (radius > this.largestRadius) this.largestRadius = radius;
    return this.count++;
  }

  /** Sorts the circles into their cells, by counting. */
  build(): void {
    const { count, x, z, radius, sorted, starts, found: cells } = this;
    starts.fill(0);
    for (let index = 0; index < count; index++) {
      cells[index] = this.lineOf(z[index]) * this.width + this.lineOf(x[index]);
      starts[cells[index]] += STRIDE;
    }
    for (let cell = 0, end = 0; cell < starts.length; cell++) starts[cell] = end = (end + starts[cell]) | 0;
    for (let index = count - 1; index >= 0; index--) {
      const at = (starts[cells[index]] -= STRIDE);
      sorted[at + X] = x[index];
      sorted[at + Z] = z[index];
      sorted[at + RADIUS] = radius[index];
      sorted[at + INDEX] = index;
    }
  }

  /** Puts every circle that touches the given one in `found`, and returns how many there are. */
  query(x: Fixed, z: Fixed, radius: Fixed): number {
    const { sorted, starts, found, width } = this;
    const reach = radius + this.largestRadius;
    const left = this.lineOf(x - reach);
    const right = this.lineOf(x + reach);
    const bottom = this.lineOf(z + reach);
    let count = 0;
    for (let row = this.lineOf(z - reach); row <= bottom; row++) {
      const end = starts[row * width + right + 1];
      for (let at = starts[row * width + left]; at < end; at += STRIDE) {
        const dx = sorted[at + X] - x;
        const dz = sorted[at + Z] - z;
        const touch = radius + sorted[at + RADIUS];
        if (dx * dx + dz * dz <= touch * touch) found[count++] = sorted[at + INDEX];
      }
    }
    return count;
  }

  /** Fills `pushX`, `pushZ` and `squeeze`. Applied on every tick, the pushes spread a crowd out. */
  separate(): void {
    const { count, sorted, starts, width, pairs } = this;
    const halfCell = (1 << this.cellBits) >> 1;
    let listed = 0;
    this.pushX.fill(0, 0, count);
    this.pushZ.fill(0, 0, count);
    this.squeeze.fill(0, 0, count);
    for (let at = 0; at < count * STRIDE; at += STRIDE) {
      const x = sorted[at + X];
      const z = sorted[at + Z];
      const radius = sorted[at + RADIUS];
      // Each pair meets once. A circle that fits a cell looks only for others that do, later in the order.
      // A larger one looks all round, so that a few giants do not widen everyone's search.
      const isLarge = radius > halfCell;
      const reach = radius + (isLarge ? this.largestRadius : halfCell);
      const from = isLarge ? 0 : at + STRIDE;
      const left = this.lineOf(x - reach);
      const right = this.lineOf(x + reach);
      const bottom = this.lineOf(z + reach);
      for (let row = this.lineOf(isLarge ? z - reach : z); row <= bottom; row++) {
        const end = starts[row * width + right + 1];
        for (let other = Math.max(from, starts[row * width + left]); other < end; other += STRIDE) {
          const dx = sorted[other + X] - x;
          const dz = sorted[other + Z] - z;
          const touch = radius + sorted[other + RADIUS];
          // Every pair is written, and kept if it overlaps. A branch here could not be foreseen, and is slower.
          pairs[listed] = at;
          pairs[listed + 1] = other;
          listed += +(dx * dx + dz * dz < touch * touch) << 1;
          if (listed < pairs.length) continue;
          this.pushApart(listed, halfCell);
          listed = 0;
        }
      }
    }
    this.pushApart(listed, halfCell);
  }

  private pushApart(listed: number, halfCell: Fixed): void {
    const { sorted, pairs, pushX, pushZ, squeeze } = this;
    for (let pair = 0; pair < listed; pair += 2) {
      const at = pairs[pair];
      const other = pairs[pair + 1];
      const radius = sorted[at + RADIUS];
      const otherRadius = sorted[other + RADIUS];
      if (otherRadius > halfCell && (radius <= halfCell || other <= at)) continue;
      const first = sorted[at + INDEX];
      const second = sorted[other + INDEX];
      const touch = radius + otherRadius;
      let dx = sorted[other + X] - sorted[at + X];
      let dz = sorted[other + Z] - sorted[at + Z];
      if (4 * (dx * dx + dz * dz) < touch * touch) {
        // A pair this close leans its own way, by up to a sixteenth of `touch`, so that no line can form.
        const lean = Math.imul(
          Math.imul(first + 1, 0x9e3779b1) ^ Math.imul(second + 1, 0x7feb352d),
          0x85ebca6b,
        );
        dx += ((lean >> 24) * touch) >> 11;
        dz += (((lean << 8) >> 24) * touch) >> 11;
      }
      // A lean can come to nothing, and the push needs a direction.
      if (dx === 0 && dz === 0) dx = 1;
      const distance = integerRoot(dx * dx + dz * dz) | 0;
      const overlap = touch - distance;
      const overlapX = quotient(dx * overlap, distance) | 0;
      const overlapZ = quotient(dz * overlap, distance) | 0;
      const share = radius === otherRadius ? HALF_SHARE : quotient(otherRadius << SHARE_BITS, touch) | 0;
      const rest = (1 << SHARE_BITS) - share;
      // One more bit halves it. Undoing all of an overlap at once would make a packed crowd shake.
      pushX[first] -= (overlapX * share) >> (SHARE_BITS + 1);
      pushZ[first] -= (overlapZ * share) >> (SHARE_BITS + 1);
      pushX[second] += (overlapX * rest) >> (SHARE_BITS + 1);
      pushZ[second] += (overlapZ * rest) >> (SHARE_BITS + 1);
      squeeze[first] = greater(squeeze[first], overlap);
      squeeze[second] = greater(squeeze[second], overlap);
    }
  }

  /** The row or column that a coordinate falls in. */
  private lineOf(coordinate: Fixed): number {
    return clamp((coordinate + this.halfSize) >> this.cellBits, 0, this.width - 1);
  }
}

/** `Math.max` of two small integers, without a branch. */
function greater(a: number, b: number): number {
  return a - ((a - b) & ((a - b) >> 31));
}
