import { clamp, type Fixed, type Preparation, quotient, sqrt } from '@lockstep-arena/shared';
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
/** A patch has four lists, and a team's rows are all in one of them. So a search reads few of its friends. */
const LIST_BITS = 2;
const LISTS = 1 << LIST_BITS;
/** The bits of the teams in the first list. */
const FIRST_LISTS_TEAMS = 0x11111111;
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
  /** By list: its first entry. */
  private readonly firsts: Int32Array;
  /** By patch: a bit for each team in it. */
  private readonly teams: Int32Array;
  private readonly blockTeams: Int32Array;
  /** A bit for each row. */
  private readonly marks: Int32Array;
  private readonly patchBits: number;
  private readonly halfSize: Fixed;
  private readonly width: number;

  constructor({ buffer }: Pick<Preparation, 'buffer'>, { map, capacity }: TargetsOptions) {
    this.halfSize = Math.max(map.halfWidth, map.halfDepth);
    // A patch is wider than a cell, and there are no more patches than rows, or a search would mostly read empty ones.
    const lines = sqrt(clamp(capacity, 1, 0x7fff) << 16) >> 16;
    this.patchBits = 32 - Math.clz32(Math.max(map.cellSize, quotient(2 * this.halfSize, lines)));
    this.width = ((2 * this.halfSize) >> this.patchBits) + 1;
    this.entries = buffer(capacity * STRIDE);
    this.marks = buffer((capacity >> 5) + 1);
    this.firsts = buffer(this.width * this.width * LISTS);
    this.teams = buffer(this.width * this.width);
    this.blockTeams = buffer(this.width * ((this.width >> BLOCK_BITS) + 1));
  }

  /** Notes where the rows are now. A team is a number from 0 to 31. */
  gather(rows: Iterable<Row>, teamOf: (row: Row) => number): void {
    const { entries, firsts, teams, blockTeams, width, rows: kept } = this;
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
      const list = (patch << LIST_BITS) | (team & (LISTS - 1));
      entries[at + X] = x;
      entries[at + Z] = z;
      entries[at + TEAM_BIT] = 1 << team;
      entries[at + NEXT] = firsts[list];
      firsts[list] = at;
      teams[patch] |= 1 << team;
      blockTeams[(line >> BLOCK_BITS) * width + (column >> BLOCK_BITS)] |= 1 << team;
      if (kept[count] !== row) kept[count] = row;
      count++;
    }
    kept.length = count;
  }

  /**
   * The nearest row of another team within `range`, from centre to centre. Of two as near, the older.
   * With `accepts`, the nearest for which that is true.
   */
  nearestEnemy(
    { x, z }: Point,
    range: Fixed,
    team: number,
    accepts?: (row: Row) => boolean,
  ): Row | undefined {
    const { entries, firsts, teams, width, rows } = this;
    const enemies = ~(1 << team);
    const left = this.lineOf(x - range);
    const right = this.lineOf(x + range);
    const top = this.lineOf(z - range);
    const bottom = this.lineOf(z + range);
    if (!(this.teamsInBlocks(left, right, top, bottom) & enemies)) return undefined;
    const ownLine = this.lineOf(z);
    const ownColumn = this.lineOf(x);
    let best = END;
    let least = range * range;
    // It goes outward each way from its own patch, until the patches are further than the best so far.
    for (let stepZ = 1; stepZ >= -1; stepZ -= 2) {
      for (let line = ownLine + (stepZ >> 1); line >= top && line <= bottom; line += stepZ) {
        const gapZ = this.gapTo(line, z);
        if (gapZ * gapZ > least) break;
        for (let stepX = 1; stepX >= -1; stepX -= 2) {
          for (let column = ownColumn + (stepX >> 1); column >= left && column <= right; column += stepX) {
            const patch = line * width + column;
            let unread = teams[patch] & enemies;
            if (unread === 0) continue;
            const gapX = this.gapTo(column, x);
            if (gapX * gapX + gapZ * gapZ > least) break;
            while (unread !== 0) {
              const list = (31 - Math.clz32(unread)) & (LISTS - 1);
              unread &= ~(FIRST_LISTS_TEAMS << list);
              for (let at = firsts[(patch << LIST_BITS) | list]; at !== END; at = entries[at + NEXT]) {
                const dx = entries[at + X] - x;
                const dz = entries[at + Z] - z;
                const square = dx * dx + dz * dz;
                if (square > least || (square === least && best !== END && at > best)) continue;
                if (!(entries[at + TEAM_BIT] & enemies) || (accepts && !accepts(rows[at >> 2]))) continue;
                best = at;
                least = square;
              }
            }
          }
        }
      }
    }
    return best === END ? undefined : rows[best >> 2];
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
      const last = ((line * width + this.lineOf(x + range) + 1) << LIST_BITS) - 1;
      for (let list = (line * width + this.lineOf(x - range)) << LIST_BITS; list <= last; list++) {
        if (!(teams[list >> LIST_BITS] & teamBits)) continue;
        for (let at = firsts[list]; at !== END; at = entries[at + NEXT]) {
          const dx = entries[at + X] - x;
          const dz = entries[at + Z] - z;
          if (dx * dx + dz * dz <= range * range && entries[at + TEAM_BIT] & teamBits) onFound(at >> 2);
        }
      }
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
    const half = 1 << (this.patchBits - 1);
    const middle = (line << this.patchBits) + half - this.halfSize;
    const gap = Math.abs(clamp(coordinate, -this.halfSize, this.halfSize) - middle) - half;
    return gap & ~(gap >> 31);
  }
}
