import { Refusal } from '../../../shared/src/protocol/problems.ts';
import type { Relay } from '../../../shared/src/relay/relay.ts';
import type { RoomHeader } from '../../../shared/src/relay/saved-room.ts';
import type { Backend } from '../backend/backend.ts';
import type { Monitor } from '../monitoring/monitor.ts';
import type { Settings } from '../config/settings.ts';
import type { Account } from './account.ts';
import { Capacity, CHECK_INTERVAL_MS } from './capacity.ts';
import { Loader } from './loader.ts';
import { RefereePool } from './pool.ts';
import { type Cost, type Resource, PAYER_SHARE, RESOURCES } from './shares.ts';
import { LOADER_MB, MB, refereeSizes } from './sizes.ts';

export interface RefereesContext {
  readonly settings: Settings;
  readonly script: URL;
  readonly backend: Backend;
  readonly monitor: Monitor;
  relay(): Relay;
}

/** The way into this folder: a relay's referees, and the accounts of what its rooms cost. */
export class Referees {
  /** Undefined with REFEREE=off. Rooms then cost only their logs. */
  readonly pool: RefereePool | undefined;
  readonly loader: Loader | undefined;
  readonly capacity: Capacity;
  private readonly context: RefereesContext;
  private readonly limitWithoutPool: Cost;
  private readonly timer = setInterval(() => this.check(), CHECK_INTERVAL_MS);

  constructor(context: RefereesContext) {
    const { settings, script, backend, monitor, relay } = context;
    const { metrics, log } = monitor;
    const sizes = refereeSizes(settings);
    this.context = context;
    // A log's buffer may be twice as long as what it holds.
    this.limitWithoutPool = { cores: Infinity, bytes: (sizes.maxCount * sizes.memoryMb * MB) / 2 };
    this.capacity = new Capacity({
      maxRoomsPerPayer: settings.MAX_ROOMS_PER_ADDRESS,
      isAwaited: (room) => backend.awaits(room),
      move: (roomId, share) => this.pool?.move(roomId, share) ?? false,
      end: (account, lacking) => this.end(account, lacking),
    });
    if (settings.REFEREE === 'off') return;
    log.info({ referees: sizes.maxCount, memoryMb: sizes.memoryMb }, 'referees sized');
    const timeoutMs = settings.REFEREE_TIMEOUT_SECONDS * 1000;
    this.loader = new Loader({ script, timeoutMs, memoryMb: Math.max(LOADER_MB, sizes.memoryMb / 2) });
    const pool: RefereePool = new RefereePool({
      ...sizes,
      script,
      timeoutMs,
      costOf: (roomIds) => this.capacity.costOf(roomIds),
      onVerdict: (verdict) => relay().takeVerdict(verdict),
      onCharges: (charges, referee) => this.capacity.charge(charges, referee, pool.limitOf(referee)),
      onGreed: (roomId) => this.capacity.end(roomId, 'bytes'),
      onReopen: (roomIds) => relay().reopenReferee(roomIds),
      onEnd(how, reason) {
        (how === 'died' ? metrics.refereeRestarts : metrics.refereeRenewals).inc();
        if (how === 'died') log.error({ reason }, 'referee restarted');
        else log.info({ reason }, 'referee renewed');
      },
    });
    this.pool = pool;
    metrics.watchReferees({
      lagSeconds: () => this.capacity.lagSeconds,
      timeTaken: () => this.capacity.costOf().cores / pool.limit.cores,
      memoryTaken: () => this.capacity.costOf().bytes / pool.limit.bytes,
      load: () => pool.load,
      residentBytes: () => pool.residentBytes,
      cpuSeconds: () => pool.cpuSeconds,
    });
  }

  /** Past this, somebody's next room may be refused, so a cluster looks for another relay first. */
  get isSpare(): boolean {
    const [cost, limit] = [this.capacity.costOf(), this.pool?.limit ?? this.limitWithoutPool];
    return RESOURCES.every((resource) => cost[resource] <= limit[resource] * PAYER_SHARE);
  }

  /** Why such a room cannot open, if it cannot. */
  findRefusal(header: RoomHeader): Refusal | undefined {
    return this.capacity.findRefusal(header, this.pool?.limit ?? this.limitWithoutPool);
  }

  async close(): Promise<void> {
    clearInterval(this.timer);
    await Promise.all([this.pool?.close(), this.loader?.close()]);
  }

  private check(): void {
    const { pool, capacity } = this;
    if (pool) for (const referee of [...pool.referees]) capacity.check(referee, pool.limitOf(referee));
    else {
      const roomIds = Array.from(this.context.relay().rooms.values(), ({ options }) => options.id);
      capacity.check({ roomIds, busyMs: 0 }, this.limitWithoutPool);
    }
  }

  private end({ room, cost, payers }: Account, lacking: Resource): void {
    const { monitor, relay } = this.context;
    const { matchId, gameId } = room.options.header;
    const resource = lacking === 'cores' ? 'time' : 'memory';
    monitor.metrics.costlyRooms.inc({ resource });
    monitor.log.warn({ matchId, game: gameId, address: payers[0], resource, ...cost }, 'room too costly');
    relay().closeRoom(room, new Refusal('ROOM_TOO_COSTLY'));
  }
}
