import type { RefereeRequest, Verdict } from '../../../shared/src/relay/referee.ts';
import { BRAKE_SHARE, type RefereeReply } from './loop.ts';
import type { Charge } from './meter.ts';
import { type Death, RefereeProcess, type RefereeProcessOptions } from './process.ts';
import { type Cost, RESOURCES } from './shares.ts';
import { MB } from './sizes.ts';

/** Memory that is no room's: an empty referee until it has said, its garbage and compiled code, and each engine. */
const OVERHEAD_BYTES = { empty: 64 * MB, working: 32 * MB, engine: 48 * MB };
const LEAST_ROOM_BYTES = 8 * MB;
/** Another referee is started once each is this full. */
const SPREAD_SHARE = 0.25;
/** A referee is renewed once this share of its memory belongs to nothing or, with no rooms, once it has kept this much. */
const WASTED_SHARE = 0.25;
const IDLE_WASTE_BYTES = 48 * MB;
/** Rooms get this long to make a new state before their referee is renewed. It is also the time between two looks at waste. */
const RENEWAL_INTERVAL_MS = 2000;
const LEAST_LIFE_MS = 30_000;
/** A room is ended for a crash, or for running out of memory, only the second time within this. Once may be chance. */
const SUSPICION_MS = 120_000;
/** So that a referee that cannot start at all is not tried in a tight loop. */
const RESTART_DELAY_MS = 250;

export interface RefereePoolOptions extends RefereeProcessOptions {
  readonly maxCount: number;
  costOf(roomIds: Iterable<number>): Cost;
  onVerdict(verdict: Verdict): void;
  /** It may close rooms. */
  onCharges(charges: readonly Charge[], referee: RefereeProcess): void;
  /** A referee keeps running out of memory that no account explains, and has grown most in this room's turns. */
  onGreed(roomId: number): void;
  /** These rooms have lost their referee, and must be opened again. */
  onReopen(roomIds: readonly number[]): void;
  /** A referee has died, or been replaced to win back memory. */
  onEnd(how: 'died' | 'renewed', cause: string): void;
}

/** Shares rooms among referees. It replaces one that dies, hangs or wastes memory, and ends a room that is to blame. */
export class RefereePool {
  readonly referees = new Set<RefereeProcess>();
  private readonly options: RefereePoolOptions;
  private readonly timer = setInterval(() => this.renewWorn(), RENEWAL_INTERVAL_MS);
  /** Those that are about to be renewed, and why. */
  private readonly retiring = new WeakMap<RefereeProcess, string>();
  /** By room. */
  private readonly suspectedMs = new Map<number, number>();
  private diedMs = -Infinity;
  private ranOutMs = -Infinity;
  private renewedMs = -Infinity;
  private pastCpuSeconds = 0;

  constructor(options: RefereePoolOptions) {
    this.options = options;
    this.start();
  }

  /** What rooms may use of all the referees that may run. */
  get limit(): Cost {
    const unstartedCount = this.options.maxCount - this.referees.size;
    const [cores, bytes] = RESOURCES.map(
      (resource) =>
        this.total((referee) => this.limitOf(referee)[resource]) +
        unstartedCount * this.limitOf(undefined)[resource],
    );
    return { cores, bytes };
  }

  /** Of all the referees that may run, 0 to 1. */
  get load(): number {
    return this.total(({ load }) => load) / this.options.maxCount;
  }

  get cpuSeconds(): number {
    return this.pastCpuSeconds + this.total(({ lastReply }) => lastReply?.cpuSeconds ?? 0);
  }

  get residentBytes(): number {
    return this.total(({ lastReply }) => lastReply?.residentBytes ?? 0);
  }

  /** What rooms may use of one referee, or of a new one. */
  limitOf(referee: RefereeProcess | undefined): Cost {
    const bytes = this.options.memoryMb * MB * BRAKE_SHARE - overheadOf(referee);
    return { cores: referee?.speed ?? 1, bytes: Math.max(LEAST_ROOM_BYTES, bytes) };
  }

  ask(request: RefereeRequest): void {
    const { type, roomId } = request;
    const referee = this.refereeOf(roomId) ?? (type === 'open' ? this.choose() : undefined);
    // With a new state, a room loses next to nothing when it moves.
    const isMoving = type === 'run' && referee && this.retiring.has(referee);
    referee?.ask(isMoving ? { ...request, wantsState: true } : request);
    if (type === 'open') referee?.roomIds.add(roomId);
    if (type !== 'close') return;
    referee?.roomIds.delete(roomId);
    this.suspectedMs.delete(roomId);
  }

  /** Moves a room to another referee, if one would then be no fuller than `share`. */
  move(roomId: number, share: number): boolean {
    const from = this.refereeOf(roomId);
    const fits = (referee: RefereeProcess | undefined): boolean => this.fullness(referee, roomId) <= share;
    const mayStart = this.referees.size < this.options.maxCount && fits(undefined);
    const to = [...this.referees].find((each) => each !== from && fits(each)) ?? (mayStart && this.start());
    if (!to) return false;
    from?.ask({ type: 'close', roomId });
    from?.roomIds.delete(roomId);
    to.roomIds.add(roomId);
    this.options.onReopen([roomId]);
    return true;
  }

  async close(): Promise<void> {
    clearInterval(this.timer);
    await Promise.all([...this.referees].map((referee) => referee.close()));
  }

  private refereeOf(roomId: number): RefereeProcess | undefined {
    for (const referee of this.referees) if (referee.roomIds.has(roomId)) return referee;
    return undefined;
  }

  private fullness(referee: RefereeProcess | undefined, ...moreRoomIds: number[]): number {
    const cost = this.options.costOf([...(referee?.roomIds ?? []), ...moreRoomIds]);
    const limit = this.limitOf(referee);
    return Math.max(...RESOURCES.map((resource) => cost[resource] / limit[resource]));
  }

  private choose(): RefereeProcess {
    const best = [...this.referees].sort((a, b) => this.fullness(a) - this.fullness(b)).at(0);
    const mayGrow = this.referees.size < this.options.maxCount;
    return !best || (mayGrow && this.fullness(best) >= SPREAD_SHARE) ? this.start() : best;
  }

  private start(): RefereeProcess {
    const announcesEveryTurn = performance.now() - this.diedMs < SUSPICION_MS;
    const referee: RefereeProcess = new RefereeProcess(
      { ...this.options, announcesEveryTurn },
      {
        onReply: (reply) => this.takeReply(referee, reply),
        onDeath: (death) => this.takeDeath(referee, death),
      },
    );
    this.referees.add(referee);
    return referee;
  }

  private remove(referee: RefereeProcess): void {
    this.referees.delete(referee);
    this.pastCpuSeconds += referee.lastReply?.cpuSeconds ?? 0;
    void referee.close();
  }

  private takeReply(referee: RefereeProcess, { verdicts, charges, greediestRoomId }: RefereeReply): void {
    const { onVerdict, onCharges, onGreed } = this.options;
    // A room may have moved since.
    for (const verdict of verdicts) if (referee.roomIds.has(verdict.roomId)) onVerdict(verdict);
    onCharges(charges, referee);
    if (greediestRoomId === undefined) return;
    if (performance.now() - this.ranOutMs < SUSPICION_MS) onGreed(greediestRoomId);
    this.ranOutMs = performance.now();
    this.renew(referee, 'It was nearly out of memory.');
  }

  private takeDeath(referee: RefereeProcess, { roomId, hasHung, cause }: Death): void {
    this.diedMs = performance.now();
    this.remove(referee);
    this.options.onEnd('died', cause);
    if (referee.roomIds.has(roomId)) this.blame(roomId, hasHung);
    setTimeout(() => this.options.onReopen([...referee.roomIds]), RESTART_DELAY_MS).unref();
  }

  private blame(roomId: number, hasHung: boolean): void {
    const { timeoutMs, memoryMb, onVerdict } = this.options;
    const nowMs = performance.now();
    const isAgain = nowMs - (this.suspectedMs.get(roomId) ?? -Infinity) < SUSPICION_MS;
    this.suspectedMs.set(roomId, nowMs);
    if (!hasHung && !isAgain) return;
    const message = hasHung
      ? `The rules ran for over ${timeoutMs / 1000} s without finishing.`
      : `The rules crashed the referee twice. They may have used up its ${memoryMb} MB of memory.`;
    onVerdict({ type: 'threw', roomId, message });
  }

  private renewWorn(): void {
    for (const referee of [...this.referees]) {
      const cause = this.retiring.get(referee);
      if (cause) this.renew(referee, cause);
      else if (referee.lastReply?.isEngineInDoubt) this.retiring.set(referee, 'Its engine may be damaged.');
      else if (this.isWasteful(referee)) this.retiring.set(referee, 'It held memory that no room used.');
    }
  }

  /** A process seldom gives back all the memory that its rooms have freed, and never an engine's. */
  private isWasteful(referee: RefereeProcess): boolean {
    const { roomIds, lastReply } = referee;
    if (!lastReply) return false;
    if (roomIds.size === 0)
      return (
        this.referees.size > 1 ||
        lastReply.engineCount > 0 ||
        lastReply.residentBytes > lastReply.emptyBytes + IDLE_WASTE_BYTES
      );
    const wastedBytes = lastReply.residentBytes - overheadOf(referee) - this.options.costOf(roomIds).bytes;
    return (
      wastedBytes > this.options.memoryMb * MB * WASTED_SHARE &&
      performance.now() - this.renewedMs > LEAST_LIFE_MS
    );
  }

  /** The old one goes first, as there may be no memory for both. */
  private renew(referee: RefereeProcess, cause: string): void {
    const roomIds = [...referee.roomIds];
    this.renewedMs = performance.now();
    this.remove(referee);
    this.options.onEnd('renewed', cause);
    if (roomIds.length === 0 && this.referees.size > 0) return;
    const heir = this.start();
    for (const roomId of roomIds) heir.roomIds.add(roomId);
    this.options.onReopen(roomIds);
  }

  private total(read: (referee: RefereeProcess) => number): number {
    return [...this.referees].reduce((sum, referee) => sum + read(referee), 0);
  }
}

function overheadOf(referee: RefereeProcess | undefined): number {
  const { emptyBytes = OVERHEAD_BYTES.empty, engineCount = 0 } = referee?.lastReply ?? {};
  return emptyBytes + OVERHEAD_BYTES.working + engineCount * OVERHEAD_BYTES.engine;
}
