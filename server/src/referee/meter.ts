// Inside a referee's process: what each room's turns take of its time and its memory.
import type { Referee, Verdict } from '../../../shared/src/relay/referee.ts';
import { MB } from './sizes.ts';
import { weigh } from './weigh.ts';

/** A room is weighed with each new state, and whenever the process has grown this much in its turns. */
const REWEIGH_BYTES = MB / 2;

/** One turn of one room. */
export interface Charge {
  readonly roomId: number;
  readonly cpuMs: number;
  /** How much of the match it ran. 0 for the first turn, which also makes the simulation. */
  readonly matchMs: number;
  /** What the room now holds, if it was weighed. */
  readonly bytes: number | undefined;
}

interface Tally {
  frame: number;
  packedStateBytes: number;
  /** How much the process has grown in this room's turns: in all, and when the room was last weighed. */
  grownBytes: number;
  grownWhenWeighed: number;
}

export function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

export class Meter {
  residentBytes = process.memoryUsage.rss();
  private readonly referee: Referee;
  private readonly tallies = new Map<number, Tally>();
  private startMs = 0;

  constructor(referee: Referee) {
    this.referee = referee;
  }

  /** The room in whose turns the process has grown most. */
  get greediestRoomId(): number {
    return [...this.tallies].sort(([, a], [, b]) => b.grownBytes - a.grownBytes).at(0)?.[0] ?? 0;
  }

  /** Call after memory may have changed outside any turn. */
  readMemory(): number {
    return (this.residentBytes = process.memoryUsage.rss());
  }

  startTurn(): void {
    this.startMs = cpuMs();
  }

  /** Undefined if the turn has ended the room. */
  endTurn(roomId: number, verdict: Verdict | undefined): Charge | undefined {
    const simulation = this.referee.simulationOf(roomId);
    const bytesBefore = this.residentBytes;
    const grownBytes = Math.max(0, this.readMemory() - bytesBefore);
    if (!simulation) return undefined;
    const { frame, match } = simulation;
    const tally = this.tallies.get(roomId) ?? {
      frame,
      packedStateBytes: 0,
      grownBytes: 0,
      grownWhenWeighed: -Infinity,
    };
    const matchMs = ((frame - tally.frame) * 1000) / match.game.framesPerSecond;
    const state = verdict?.type === 'ran' ? verdict.state : undefined;
    tally.frame = frame;
    tally.grownBytes += grownBytes;
    tally.packedStateBytes = state?.bytes.length ?? tally.packedStateBytes;
    const isWeighed = state !== undefined || tally.grownBytes - tally.grownWhenWeighed > REWEIGH_BYTES;
    if (isWeighed) tally.grownWhenWeighed = tally.grownBytes;
    this.tallies.set(roomId, tally);
    const bytes = isWeighed ? weigh(simulation, tally.packedStateBytes) : undefined;
    return { roomId, cpuMs: cpuMs() - this.startMs, matchMs, bytes };
  }

  forget(roomId: number): void {
    this.tallies.delete(roomId);
  }
}
