// Plays a battle twice: once to give the orders, and once against the clock. The timed room meets each frame only
// once, so its caches hold just what a player's would.
import { toFloat } from '@lockstep-arena/shared';
import { MAP, outpostsGame } from '@lockstep-arena/shared/games/outposts/index.ts';
import type { GameTick } from '@lockstep-arena/shared/games/outposts/scratch.ts';
import { HISTORY_BYTES } from '../../../shared/src/lockstep/history.ts';
import type { Frame } from '../../../shared/src/rules/frame.ts';
import { Simulation } from '../../../shared/src/rules/simulation.ts';
import { type Snapshot, Store } from '../../../shared/src/state/store.ts';
import { BareCrowd } from '../baseline.ts';
import { cpuMicroseconds } from '../trials.ts';
import { type Battle, positionsOf, reinforce, SECOND } from './battle.ts';

const { ticksPerFrame } = outpostsGame;

/** What one second cost in the timed room, and what was done there. */
export interface Second {
  readonly cpuUs: number;
  readonly bareCpuUs: number;
  readonly copiesCpuUs: number;
  readonly ticksUs: readonly number[];
  /** At its end. */
  readonly units: number;
  readonly walking: number;
  /** Units that were given an order. */
  readonly ordered: number;
  readonly fallen: number;
  readonly built: number;
  readonly searches: number;
}

export class TimedBattle {
  private readonly director: Battle;
  private readonly room: Simulation<typeof outpostsGame>;
  private readonly bareCrowd: BareCrowd;
  private readonly shown = [0, 1].map(() => new Store(outpostsGame.layout, 'read-only'));
  private readonly history: Snapshot[] = [];
  private snapshot: Snapshot | undefined;

  constructor(director: Battle) {
    this.director = director;
    this.room = new Simulation(director.simulation.match);
    this.room.load(director.simulation.snapshot());
    this.bareCrowd = new BareCrowd(director.state.units.capacity, Math.ceil(toFloat(MAP.halfWidth)));
  }

  playSecond(beforeFrame: () => void): Second {
    const { director, room, bareCrowd } = this;
    director.events.length = 0;
    const crowds = Array.from({ length: SECOND }, () => {
      beforeFrame();
      return positionsOf(director.run());
    });
    const searchesBefore = this.searchCount();
    const ticksUs: number[] = [];
    let cpuUs = 0;
    let copiesCpuUs = 0;
    for (const frame of director.frames.slice(-SECOND)) {
      cpuUs += cpuMicroseconds(() => this.timeTicks(frame, ticksUs));
      copiesCpuUs += cpuMicroseconds(() => this.copyState());
    }
    const bareCpuUs = cpuMicroseconds(() => {
      for (const crowd of crowds) {
        bareCrowd.load(crowd);
        for (let tick = 0; tick < ticksPerFrame; tick++) bareCrowd.step();
      }
    });
    if (room.checksum() !== director.simulation.checksum())
      throw new Error('The timed room played another battle.');

    const units = [...room.state.units];
    const fallen = director.events.filter((event) => event.type === 'fell');
    const second = {
      cpuUs,
      bareCpuUs,
      copiesCpuUs,
      ticksUs,
      units: units.length,
      walking: units.filter(({ vx, vz }) => vx !== 0 || vz !== 0).length,
      ordered: units.filter(({ orderedAt }) => orderedAt > (room.frame - SECOND) * ticksPerFrame).length,
      fallen: fallen.length,
      built: director.events.filter(({ type }) => type === 'built').length,
      searches: this.searchCount() - searchesBefore,
    };
    for (const simulation of [director.simulation, room]) reinforce(simulation, fallen);
    return second;
  }

  /** A frame's checksum counts with its last tick. */
  private timeTicks(frame: Frame, ticksUs: number[]): void {
    const marks = [now()];
    this.room.step(frame, () => marks.push(now()));
    this.room.checksum();
    marks[ticksPerFrame] = now();
    // The clock also counts other programs, and CPU time also counts other threads. Both count a pause for garbage.
    for (let tick = 0; tick < ticksPerFrame; tick++)
      ticksUs.push(
        Math.min(marks[tick + 1].clock - marks[tick].clock, marks[tick + 1].cpu - marks[tick].cpu),
      );
  }

  /** The three copies that a page makes of each frame: two for its view, and one for a report of a desync. */
  private copyState(): void {
    const { store, frame } = this.room;
    const { history } = this;
    this.snapshot = store.snapshot(this.snapshot);
    this.shown[frame % 2].load(this.snapshot);
    const isFull = history.length * this.snapshot.byteLength > HISTORY_BYTES;
    history.push(store.snapshot(isFull ? history.shift() : undefined));
  }

  private searchCount(): number {
    const { crowd } = (this.room['tick'].scratch as { own: GameTick['scratch'] }).own;
    return crowd.groundOf(this.room.state.tiles).space.searchCount;
  }
}

function now(): { clock: number; cpu: number } {
  const { user, system } = process.cpuUsage();
  return { clock: performance.now() * 1000, cpu: user + system };
}
