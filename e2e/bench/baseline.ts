/**
 * The yardstick: a bare typed-array loop that walks a crowd toward one point and separates it on a grid.
 * It has no walls, paths, state machines, weapons, write checks or checksum, and it may use floats.
 */
export class BareCrowd {
  private readonly x: Float64Array;
  private readonly z: Float64Array;
  private readonly pushX: Float64Array;
  private readonly pushZ: Float64Array;
  private readonly next: Int32Array;
  private readonly heads: Int32Array;
  private readonly width: number;
  private count = 0;

  constructor(capacity: number, halfSize: number) {
    this.x = new Float64Array(capacity);
    this.z = new Float64Array(capacity);
    this.pushX = new Float64Array(capacity);
    this.pushZ = new Float64Array(capacity);
    this.next = new Int32Array(capacity);
    // One-unit cells, with a margin so that no index needs clamping.
    this.width = 2 * halfSize + 8;
    this.heads = new Int32Array(this.width * this.width);
  }

  load({ x, z }: Positions): void {
    this.x.set(x);
    this.z.set(z);
    this.count = x.length;
  }

  step(): void {
    const { x, z, pushX, pushZ, next, heads, width, count } = this;
    const half = width / 2;
    heads.fill(-1);
    for (let body = 0; body < count; body++) {
      const cell = ((z[body] + half) | 0) * width + ((x[body] + half) | 0);
      pushX[body] = pushZ[body] = 0;
      // Only earlier bodies are in the grid yet, so each pair meets once.
      for (let row = cell - width; row <= cell + width; row += width) {
        for (let near = row - 1; near <= row + 1; near++) {
          for (let other = heads[near]; other >= 0; other = next[other]) {
            const dx = x[other] - x[body];
            const dz = z[other] - z[body];
            const squared = dx * dx + dz * dz;
            if (squared >= SPACING * SPACING || squared === 0) continue;
            const strength = (SPACING / Math.sqrt(squared) - 1) / 4;
            pushX[body] -= dx * strength;
            pushZ[body] -= dz * strength;
            pushX[other] += dx * strength;
            pushZ[other] += dz * strength;
          }
        }
      }
      next[body] = heads[cell];
      heads[cell] = body;
    }
    for (let body = 0; body < count; body++) {
      const stride = SPEED / (Math.sqrt(x[body] * x[body] + z[body] * z[body]) || 1);
      x[body] += pushX[body] - x[body] * stride;
      z[body] += pushZ[body] - z[body] * stride;
    }
  }
}

export interface Positions {
  readonly x: Float64Array;
  readonly z: Float64Array;
}

// A swarmer's, in units and units a tick.
const SPACING = 0.9;
const SPEED = 5 / 30;
