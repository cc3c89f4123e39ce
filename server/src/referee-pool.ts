import type { RefereeRequest, Verdict } from '@lockstep-arena/shared/relay/referee.ts';
import { RefereeProcess, type RefereeProcessOptions } from './referee-process.ts';

/** Past this share of its time or its memory, a referee takes no new room. The rest is for rooms to grow into. */
const FULL_SHARE = 0.8;
/** What a room may yet cost. It spreads rooms that open together, before any has been measured. */
const LOAD_PER_ROOM = 0.01;
/** Another referee is started once each has this much to do. */
const SPREAD_LOAD = 0.25;
/** A room is ended if two referees die in its turn within this time. Once may be chance. */
const SUSPICION_MS = 120_000;
/** So that a referee that cannot start at all is not tried in a tight loop. */
const RESTART_DELAY_MS = 250;

export interface RefereePoolOptions extends RefereeProcessOptions {
  readonly maxCount: number;
  onVerdict(verdict: Verdict): void;
  /** A referee is gone, and these rooms must be opened again. */
  onRestart(roomIds: readonly number[], cause: string): void;
}

/** Shares rooms among referees. It replaces one that dies or hangs, and ends the room to blame. */
export class RefereePool {
  private readonly options: RefereePoolOptions;
  private readonly referees = new Set<RefereeProcess>();
  /** By room: when a referee died in its turn. */
  private readonly suspectedMs = new Map<number, number>();
  private pastCpuSeconds = 0;

  constructor(options: RefereePoolOptions) {
    this.options = options;
    this.start();
  }

  get hasCapacity(): boolean {
    return (
      this.referees.size < this.options.maxCount || [...this.referees].some((each) => !this.isFull(each))
    );
  }

  /** Of all the referees that may run, 0 to 1. */
  get load(): number {
    return this.total(({ load }) => load) / this.options.maxCount;
  }

  get cpuSeconds(): number {
    return this.pastCpuSeconds + this.total(({ cpuSeconds }) => cpuSeconds);
  }

  get residentBytes(): number {
    return this.total(({ residentBytes }) => residentBytes);
  }

  ask(request: RefereeRequest): void {
    const { type, roomId } = request;
    const referee =
      type === 'open' ? this.choose() : [...this.referees].find(({ roomIds }) => roomIds.has(roomId));
    referee?.ask(request);
    if (type === 'open') referee?.roomIds.add(roomId);
    if (type !== 'close') return;
    referee?.roomIds.delete(roomId);
    this.suspectedMs.delete(roomId);
  }

  async close(): Promise<void> {
    await Promise.all([...this.referees].map((referee) => referee.close()));
  }

  private choose(): RefereeProcess {
    const burden = (referee: RefereeProcess): number =>
      (this.isFull(referee) ? 100 : 0) + referee.load + referee.roomIds.size * LOAD_PER_ROOM;
    const best = [...this.referees].sort((a, b) => burden(a) - burden(b)).at(0);
    const mayGrow = this.referees.size < this.options.maxCount;
    return !best || (mayGrow && burden(best) >= SPREAD_LOAD) ? this.start() : best;
  }

  private isFull({ load, residentBytes, roomIds }: RefereeProcess): boolean {
    // One without rooms makes no report, so the last would stand for ever.
    return roomIds.size > 0 && Math.max(load, residentBytes / 2 ** 20 / this.options.memoryMb) >= FULL_SHARE;
  }

  private start(): RefereeProcess {
    const referee: RefereeProcess = new RefereeProcess(this.options, {
      onVerdict: this.options.onVerdict,
      onDeath: (how, roomId, detail) => {
        this.referees.delete(referee);
        this.pastCpuSeconds += referee.cpuSeconds;
        if (referee.roomIds.has(roomId)) this.blame(roomId, how);
        const cause = `The referee ${how}. ${detail}`;
        setTimeout(() => this.options.onRestart([...referee.roomIds], cause), RESTART_DELAY_MS).unref();
      },
    });
    this.referees.add(referee);
    return referee;
  }

  private blame(roomId: number, how: 'hung' | 'crashed'): void {
    const { timeoutMs, memoryMb, onVerdict } = this.options;
    const nowMs = performance.now();
    const isAgain = nowMs - (this.suspectedMs.get(roomId) ?? -Infinity) < SUSPICION_MS;
    this.suspectedMs.set(roomId, nowMs);
    if (how === 'crashed' && !isAgain) return;
    const message =
      how === 'hung'
        ? `The rules ran for over ${timeoutMs / 1000} s without finishing.`
        : `The rules crashed the referee twice. They may have used up its ${memoryMb} MB of memory.`;
    onVerdict({ type: 'threw', roomId, message });
  }

  private total(read: (referee: RefereeProcess) => number): number {
    return [...this.referees].reduce((sum, referee) => sum + read(referee), 0);
  }
}
