import { clamp, type Fixed, type Preparation } from '@lockstep-arena/shared';
import type { Point, TileGrid } from './tile-grid.ts';

export interface TargetsOptions {
  readonly map: TileGrid;
  /** The most rows that it holds. */
  readonly capacity: number;
}

const END = -1;
const ALL_TEAMS = -1;
/** A block is four patches by four. */
const BLOCK_BITS = 2;
// An entry's words.
const X = 0;
const Z = 1;
const TEAM_BIT = 2;
const NEXT = 3;
const STRIDE = 4;

/**
 * Finds the nearest enemy. Make one in `prepare`, and `gather` on each tick before asking.
 * Rows are sorted into square patches, which know what teams they hold, so a search among friends is quick.
 */
export class Targets<Row extends Point> {
  private readonly rows: Row[] = [];
  private readonly entries: Int32Array;
  /** By patch: its first entry, and a bit for each team in it. */
  private readonly firsts: Int32Array;
  private readonly teams: Int32Array;
  private readonly blockTeams: Int32Array;
  /** A bit for each row. */
  private readonly marks: Int32Array;
  private readonly patchBits: number;
  private readonly halfSize: Fixed;
  private readonly width: number;
  /** The nearest entry that the search under way has found, and its distance squared. */
  private readonly best = { at: END, square: 0 };

  constructor({ buffer }: Pick<Preparation, 'buffer'>, { map, capacity }: TargetsOptions) {
    this.patchBits = 32 - Math.clz32(map.cellSize);
    this.halfSize = Math.max(map.halfWidth, map.halfDepth);
    this.width = ((2 * this.halfSize) >> this.patchBits) + 1;
    this.entries = buffer(capacity * STRIDE);
    this.marks = buffer((capacity >> 5) + 1);
    this.firsts = buffer(this.width * this.width);
    this.teams = buffer(this.width * this.width);
    this.blockTeams = buffer(this.width * ((this.width >> BLOCK_BITS) + 1));
  }

  /** Notes where the rows are now. A team is a number from 0 to 31. */
  gather(rows: Iterable<Row>, teamOf: (row: Row) => number): void {
    const { entries, firsts, teams, blockTeams, width } = this;
    let count = 0;
    firsts.fill(END);
    teams.fill(0);
    blockTeams.fill(0);
    for (const row of rows) {
      const at = count * STRIDE;
      const team = teamOf(row);
      if (at === entries.length) throw new RangeError('These Targets are full. Give them a larger capacity.');
      if ((team & 31) !== team) throw new RangeError(`A team is a number from 0 to 31, not ${team}.`);
      const { x, z } = row;
      const line = this.lineOf(z);
      const column = this.lineOf(x);
      const patch = line * width + column;
      entries[at + X] = x;
      entries[at + Z] = z;
      entries[at + TEAM_BIT] = 1 << team;
      entries[at + NEXT] = firsts[patch];
      firsts[patch] = at;
      teams[patch] |= 1 << team;
      blockTeams[(line >> BLOCK_BITS) * width + (column >> BLOCK_BITS)] |= 1 << team;
      this.rows[count++] = row;
    }
    this.rows.length = count;
  }

  /** The nearest row of another team within `range`, from centre to centre. Of two as near, the older. */
  nearestEnemy({ x, z }: Point, range: Fixed, team: number): Row | undefined {
    const { best, teams, width } = this;
    const enemies = ~(1 << team);
    const left = this.lineOf(x - range);
    const right = this.lineOf(x + range);
    const top = this.lineOf(z - range);
    const bottom = this.lineOf(z + range);
    if (!(this.teamsInBlocks(left, right, top, bottom) & enemies)) return undefined;
    const ownLine = this.lineOf(z);
    const ownColumn = this.lineOf(x);
    best.at = END;
    best.square = squareOf(range, 0);
    // The nearest patches come first, so that the others can mostly be skipped.
    for (let turn = 0; turn <= 2 * Math.max(ownLine - top, bottom - ownLine); turn++) {
      const line = turn & 1 ? ownLine - ((turn + 1) >> 1) : ownLine + (turn >> 1);
      const gapZ = this.gapTo(line, z);
      if (line < top || line > bottom || gapZ * gapZ > best.square) continue;
      for (let step = 0; step <= right - left; step++) {
        const column = ownColumn + step <= right ? ownColumn + step : right - step;
        if (!(teams[line * width + column] & enemies)) continue;
        const gapX = this.gapTo(column, x);
        if (squareOf(gapX, gapZ) <= best.square) this.searchPatch(line * width + column, x, z, enemies);
      }
    }
    return best.at === END ? undefined : this.rows[best.at >> 2];
  }

  /** Every row within `range`, of any team, oldest first. */
  within(point: Point, range: Fixed): Row[] {
    const { marks } = this;
    const rows: Row[] = [];
    marks.fill(0);
    this.visit(point, range, ALL_TEAMS, (index) => (marks[index >> 5] |= 1 << index));
    // Reading the marks in order is much quicker than a sort.
    for (let word = 0; word < marks.length; word++)
      for (let bits = marks[word]; bits !== 0; bits &= bits - 1)
        rows.push(this.rows[32 * word + 31 - Math.clz32(bits & -bits)]);
    return rows;
  }

  /** How many rows of other teams are within `range`. */
  countEnemies(point: Point, range: Fixed, team: number): number {
    let count = 0;
    this.visit(point, range, ~(1 << team), () => count++);
    return count;
  }

  private visit({ x, z }: Point, range: Fixed, teamBits: number, onFound: (index: number) => void): void {
    const { entries, firsts, teams, width } = this;
    for (let line = this.lineOf(z - range); line <= this.lineOf(z + range); line++) {
      for (let column = this.lineOf(x - range); column <= this.lineOf(x + range); column++) {
        if (!(teams[line * width + column] & teamBits)) continue;
        for (let at = firsts[line * width + column]; at !== END; at = entries[at + NEXT]) {
          const isNear = squareOf(entries[at + X] - x, entries[at + Z] - z) <= range * range;
          if (isNear && entries[at + TEAM_BIT] & teamBits) onFound(at >> 2);
        }
      }
    }
  }

  private searchPatch(patch: number, x: Fixed, z: Fixed, enemies: number): void {
    const { entries, best } = this;
    for (let at = this.firsts[patch]; at !== END; at = entries[at + NEXT]) {
      if (!(entries[at + TEAM_BIT] & enemies)) continue;
      const square = squareOf(entries[at + X] - x, entries[at + Z] - z);
      if (square > best.square || (square === best.square && best.at !== END && at > best.at)) continue;
      best.at = at;
      best.square = square;
    }
  }

  private teamsInBlocks(left: number, right: number, top: number, bottom: number): number {
    let teams = 0;
    for (let line = top >> BLOCK_BITS; line <= bottom >> BLOCK_BITS; line++)
      for (let column = left >> BLOCK_BITS; column <= right >> BLOCK_BITS; column++)
        teams |= this.blockTeams[line * this.width + column];
    return teams;
  }

  private lineOf(coordinate: Fixed): number {
    return (clamp(coordinate, -this.halfSize, this.halfSize) + this.halfSize) >> this.patchBits;
  }

  /** From a coordinate to a line of patches. Whatever is off the map is further still. */
  private gapTo(line: number, coordinate: Fixed): Fixed {
    const past = clamp(coordinate, -this.halfSize, this.halfSize) + this.halfSize - (line << this.patchBits);
    return Math.max(0, -past, past - (1 << this.patchBits));
  }
}

/** Squared lengths are only compared with each other, so they need no scaling. */
function squareOf(dx: Fixed, dz: Fixed): number {
  return dx * dx + dz * dz;
}
