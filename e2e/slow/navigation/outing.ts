// A crowd on a map, all made from one seed, and a watch on what the crowd promises.
import { array, defineGame, ONE, oneOf, table } from '@lockstep-arena/shared';
import { Crowd, type Point, sendTo, TileGrid, type Walker, walker } from '@lockstep-arena/shared/navigation';
import { ScriptedMatch } from '@lockstep-arena/shared/testing';
import { Random } from '../../../shared/src/math/random.ts';
import { LAYOUTS } from './layouts.ts';

const CAPACITY = 1000;

/** Radii and speeds are in cells. */
function planOf(random: Random) {
  return {
    layout: random.pick(Object.keys(LAYOUTS)),
    columns: random.pick([1, 9, 15, 15, 22, 22]),
    rows: random.pick([2, 9, 15, 15, 20]),
    cellSize: random.pick([ONE / 16, ONE, 2 * ONE + 1, 3 * ONE, 32 * ONE]),
    radii: random.pick([
      [0.02],
      [0.08],
      [0.15],
      [0.15],
      [0.25],
      [0.35],
      [0.5],
      [0.1, 0.2],
      [0.05, 0.15, 0.5],
    ]),
    speeds: random.pick([[0.015], [0.04], [0.07], [0.07], [0.2], [0.5], [3], [0.03, 0.2]]),
    turnTicks: random.pick([1, 3, 6, 6, 6, 15]),
    goalsPerTick: random.pick([1, 16, 16]),
    groups: random.pick([1, 1, 2, 3]),
    groupSize: random.pick([1, 2, 7, 30, 100, 300]),
    sent: random.pick(['together', 'together', 'one by one', 'each its own way']),
    newWalls: random.pick([0, 0, 6]),
  };
}

export class Outing {
  readonly plan: ReturnType<typeof planOf>;
  readonly map: TileGrid;
  readonly walkers: Walker[] = [];
  readonly isWall: boolean[];
  private readonly random: Random;
  private readonly build: (cell: number) => void;
  private readonly runTick: () => void;
  /** Whether one who loads the state now, with empty caches, gets the same next tick. */
  readonly tickWithLateJoiner: () => boolean;

  constructor(seed: number) {
    const random = (this.random = Random.fromSeed(seed));
    const plan = (this.plan = planOf(random));
    const map = (this.map = new TileGrid(plan));
    const sized = (shares: number[]): number => Math.floor(random.pick(shares) * plan.cellSize);
    const options = { ...plan, map, capacity: CAPACITY, radius: sized(plan.radii) };
    const game = defineGame({
      id: 'outing',
      seats: 1,
      ticksPerFrame: 1,
      input: {},
      state: { tiles: array(map.cellCount, oneOf('open', 'wall')), units: table(CAPACITY, walker) },
      prepare: (_, preparation) => new Crowd(preparation, options),
      step: ({ units, tiles }, tick) => tick.scratch.walk(units, tiles, tick.number),
    });
    const match = new ScriptedMatch(game);
    this.tickWithLateJoiner = () => {
      const late = new ScriptedMatch(game);
      late.simulation.restore(match.simulation.snapshot());
      this.tick();
      return late.run().simulation.checksum() === match.simulation.checksum();
    };
    this.runTick = () => match.run();
    this.isWall = Array<boolean>(map.cellCount).fill(false);
    this.build = (cell) => {
      match.state.tiles[cell] = 'wall';
      this.isWall[cell] = true;
    };
    const isWallAt = LAYOUTS[plan.layout](map.columns, map.rows, random);
    for (let cell = 1; cell < map.cellCount; cell++)
      if (isWallAt(map.columnOf(cell), map.rowOf(cell))) this.build(cell);

    for (let count = 0; count < plan.groups; count++) {
      const home = this.stepsFrom([random.pick(this.openCells())]);
      const cells = [...home.keys()].slice(0, 1 + plan.groupSize * 4 * plan.radii.at(-1)! ** 2);
      const group = Array.from({ length: plan.groupSize }, () => {
        const body = { radius: sized(plan.radii), speed: sized(plan.speeds) };
        return match.state.units.add({ ...this.pointIn(random.pick(cells)), ...body })!;
      });
      const goal = this.anyGoal();
      if (plan.sent === 'together') sendTo(group, goal);
      else for (const each of group) sendTo([each], plan.sent === 'one by one' ? goal : this.anyGoal());
      this.walkers.push(...group);
    }
  }

  /** Builds the plan's new walls, each on a walker or beside one, and then sends again those who had arrived. */
  buildOnTheWay(): void {
    const { map, random } = this;
    for (let count = 0; count < this.plan.newWalls; count++) {
      for (let tick = random.between(1, 30); tick > 0; tick--) this.tick();
      const cell = random.pick(map.cellsAround(this.cellOf(random.pick(this.walkers)), 1));
      if (cell !== 0) this.build(cell);
      this.runTick();
    }
    for (const each of this.walkers)
      if (each.journey === 'arrived') sendTo([each], { x: each.goalX, z: each.goalZ });
  }

  /** Returns how many moved. Throws if any has entered a wall, or passed through one. */
  tick(): number {
    const { map, isWall, walkers } = this;
    const before = walkers.map(({ x, z }) => ({ x, z }));
    this.runTick();
    return walkers.filter((each, index) => {
      const [from, to] = [this.cellOf(before[index]), this.cellOf(each)];
      const [across, along] = [map.columnOf(to) - map.columnOf(from), map.rowOf(to) - map.rowOf(from)];
      const isLeap = Math.abs(across) > 1 || Math.abs(along) > 1;
      const isOffMap = Math.abs(each.x) > map.halfWidth || Math.abs(each.z) > map.halfDepth;
      if (isLeap || isOffMap || isWall[to] || (isWall[from + across] && isWall[to - across]))
        throw new Error(`Walker ${each.id} went from cell ${from} to ${to}.`);
      return each.x !== before[index].x || each.z !== before[index].z;
    }).length;
  }

  /** For each walker, the straight steps to the nearest that it can get to its goal. It uses nothing of the module's. */
  stepsLeft(): number[] {
    const { map } = this;
    return this.walkers.map((each) => {
      const goal = map.centreOf(map.cellAt(each.goalX, each.goalZ));
      const ways = [...this.stepsFrom([this.cellOf(each)])].map(([cell, steps]) => ({
        steps,
        square: (map.centreX(cell) - goal.x) ** 2 + (map.centreZ(cell) - goal.z) ** 2,
      }));
      return ways.reduce((best, way) => (way.square < best.square ? way : best)).steps;
    });
  }

  cellOf({ x, z }: Point): number {
    return this.map.cellAt(x, z);
  }

  /** The nearest cells come first. */
  private stepsFrom(starts: number[]): Map<number, number> {
    const { map, isWall } = this;
    const steps = new Map(starts.map((cell) => [cell, 0]));
    for (const [cell, count] of steps) {
      for (const next of [cell - 1, cell + 1, cell - map.columns, cell + map.columns]) {
        const isBeside = map.rowOf(next) === map.rowOf(cell) || map.columnOf(next) === map.columnOf(cell);
        if (isBeside && isWall[next] === false && !steps.has(next)) steps.set(next, count + 1);
      }
    }
    return steps;
  }

  private openCells(): number[] {
    return [...this.isWall.keys()].filter((cell) => !this.isWall[cell]);
  }

  /** On open ground, in a wall or off the map. */
  private anyGoal(): Point {
    const { x, z } = this.pointIn(this.random.between(0, this.map.cellCount - 1));
    const scale = this.random.pick([1, 1, 1, 1, 3]);
    return { x: x * scale, z: z * scale };
  }

  private pointIn(cell: number): Point {
    const half = (this.map.cellSize >> 1) - 1;
    const { x, z } = this.map.centreOf(cell);
    return { x: x + this.random.between(-half, half), z: z + this.random.between(-half, half) };
  }
}
