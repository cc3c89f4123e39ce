// The inside of a referee's process. process.ts is the outside.
import type { Engine, Game } from '@lockstep-arena/shared';
import { findGame } from '../../../shared/src/relay/match-request.ts';
import { Referee, type RefereeRequest, type Verdict } from '../../../shared/src/relay/referee.ts';
import type { Source } from '../../../shared/src/saves/load.ts';
import { type Start, startFrom } from '../../../shared/src/relay/start.ts';
import { loadEngines } from '../rulebook.ts';
import { type Charge, cpuMs, Meter } from './meter.ts';
import { startWatchdog, type WatchdogOptions } from './watchdog.ts';

/** After this long at work, it answers and looks for new requests. */
const SPELL_MS = 20;
/** Past this share of its memory, a referee stops between two turns, before the watchdog has to end it in one. */
export const BRAKE_SHARE = 0.9;
/** These are meant for the relay, which ends its referees itself. */
export const RELAY_SIGNALS: readonly NodeJS.Signals[] = ['SIGINT', 'SIGTERM'];

/** Opens a save. It needs no room, and `roomId` only names the turn. */
export interface LoadRequest {
  readonly type: 'load';
  readonly roomId: number;
  readonly gameId: string;
  readonly file: Uint8Array;
  readonly source: Source;
}

export interface RefereeReply {
  /** The answer to a LoadRequest: the start, or why there is none. */
  readonly loaded: Start | string | undefined;
  readonly verdicts: readonly Verdict[];
  readonly charges: readonly Charge[];
  /** The spell that it answers for: by the clock, and in CPU time. */
  readonly spellMs: number;
  readonly spellCpuMs: number;
  readonly hasWork: boolean;
  /** These are for the whole process. */
  readonly cpuSeconds: number;
  readonly residentBytes: number;
  readonly emptyBytes: number;
  readonly engineCount: number;
  /** Rules that use an engine have thrown. If that was inside it, the engine may be damaged for all its rooms. */
  readonly isEngineInDoubt: boolean;
  /** There if it has stopped for good, for lack of memory: the room in whose turns it grew most. */
  readonly greediestRoomId: number | undefined;
}

/** `refresh` is awaited before a game is looked up, and may change the list. */
export function answerRefereeRequests(games: readonly Game[], refresh?: () => Promise<void>): void {
  // A terminal or a service manager signals the whole group, and a relay that drains still needs its referee.
  for (const signal of RELAY_SIGNALS) process.on(signal, () => {});
  const options: WatchdogOptions = JSON.parse(process.argv[2]);
  const loop = new RefereeLoop(games, options, refresh);
  // The first reply says that it has started.
  let taking = loop.take([]);
  // In order, though one may have to wait for an engine.
  process.on(
    'message',
    (requests: (RefereeRequest | LoadRequest)[]) => (taking = taking.then(() => loop.take(requests))),
  );
  // The relay is gone, whether the channel says so or a write to it fails.
  process.on('disconnect', () => process.exit()).on('error', () => process.exit());
}

class RefereeLoop {
  private readonly games: readonly Game[];
  private readonly refresh: (() => Promise<void>) | undefined;
  private readonly referee: Referee;
  private readonly meter: Meter;
  private readonly noteTurn: (roomId: number) => void;
  private readonly brakeBytes: number;
  private readonly emptyBytes = process.memoryUsage.rss();
  private readonly engines = new Set<Engine>();
  /** By room: whether its game has an engine. */
  private readonly rooms = new Map<number, boolean>();
  private readonly verdicts: Verdict[] = [];
  private readonly charges: Charge[] = [];
  private loaded: RefereeReply['loaded'];
  private isEngineInDoubt = false;
  private phase: 'resting' | 'working' | 'stopped' = 'resting';

  constructor(games: readonly Game[], options: WatchdogOptions, refresh?: () => Promise<void>) {
    this.games = games;
    this.refresh = refresh;
    this.referee = new Referee(games, () => performance.now());
    this.meter = new Meter(this.referee);
    this.noteTurn = startWatchdog(options);
    this.brakeBytes = options.maxBytes * BRAKE_SHARE;
  }

  async take(requests: readonly (RefereeRequest | LoadRequest)[]): Promise<void> {
    for (const request of requests) {
      if (request.type === 'load') {
        this.loaded = await this.load(request).catch((error: Error) => error.message);
        continue;
      }
      const { type, roomId } = request;
      if (type !== 'run') this.meter.forget(roomId);
      if (type === 'close') this.rooms.delete(roomId);
      try {
        if (type === 'open') this.rooms.set(roomId, await this.loadEngines(request.gameId));
        this.referee.take(request);
      } catch (error) {
        const { message, stack } = error as Error;
        this.verdicts.push({ type: 'threw', roomId, message, stack });
      }
    }
    // Nothing would set off a collection now, and it is cheaper than a new process.
    if (this.rooms.size === 0) collectGarbage();
    if (this.phase === 'resting') this.work();
  }

  private async load({ roomId, gameId, file, source }: LoadRequest): Promise<Start> {
    await this.loadEngines(gameId);
    this.noteTurn(roomId);
    try {
      return startFrom(findGame(this.games, gameId), file, source);
    } finally {
      this.noteTurn(0);
    }
  }

  /** Returns whether the game has any. */
  private async loadEngines(gameId: string): Promise<boolean> {
    await this.refresh?.();
    const engines = await loadEngines(this.games.find(({ id }) => id === gameId));
    for (const engine of engines) this.engines.add(engine);
    return engines.length > 0;
  }

  private work(): void {
    const { referee, meter } = this;
    const [startMs, startCpuMs] = [performance.now(), cpuMs()];
    meter.readMemory();
    this.phase = 'working';
    while (this.phase === 'working' && referee.hasWork && performance.now() - startMs < SPELL_MS) {
      this.giveTurn();
      if (this.isOutOfMemory()) this.phase = 'stopped';
    }
    if (this.phase === 'working' && !referee.hasWork) this.phase = 'resting';
    const endCpuMs = cpuMs();
    process.send?.({
      loaded: this.loaded,
      verdicts: this.verdicts.splice(0),
      charges: this.charges.splice(0),
      spellMs: performance.now() - startMs,
      spellCpuMs: endCpuMs - startCpuMs,
      hasWork: referee.hasWork,
      cpuSeconds: endCpuMs / 1000,
      residentBytes: meter.residentBytes,
      emptyBytes: this.emptyBytes,
      engineCount: this.engines.size,
      isEngineInDoubt: this.isEngineInDoubt,
      greediestRoomId: this.phase === 'stopped' ? meter.greediestRoomId : undefined,
    } satisfies RefereeReply);
    this.loaded = undefined;
    if (this.phase === 'working') setImmediate(() => this.work());
  }

  private giveTurn(): void {
    let turnId = 0;
    this.meter.startTurn();
    const verdict = this.referee.work((roomId) => this.noteTurn((turnId = roomId)));
    const charge = this.meter.endTurn(turnId, verdict);
    this.noteTurn(0);
    if (verdict) this.verdicts.push(verdict);
    if (charge) this.charges.push(charge);
    if (verdict?.type === 'threw' && this.rooms.get(turnId)) this.isEngineInDoubt = true;
  }

  private isOutOfMemory(): boolean {
    if (this.meter.residentBytes < this.brakeBytes) return false;
    collectGarbage();
    // With only a little won back, it would collect again after every turn.
    return this.meter.readMemory() > this.brakeBytes * BRAKE_SHARE;
  }
}

function collectGarbage(): void {
  // The second collection waits for the buffers that the first found.
  globalThis.gc?.();
  globalThis.gc?.();
}
