// The way into this folder: a relay's lasting rooms.
import PQueue from 'p-queue';
import pTimeout from 'p-timeout';
import { Refusal } from '../../../shared/src/protocol/problems.ts';
import type { Relay, RelayEvent } from '../../../shared/src/relay/relay.ts';
import type { Room } from '../../../shared/src/relay/room.ts';
import type { Game } from '../../../shared/src/rules/game.ts';
import { isPostgres, type Settings, StartError } from '../config/settings.ts';
import type { Monitor } from '../monitoring/monitor.ts';
import { type AwakeContext, AwakeWorld, TIMING } from './awake-world.ts';
import { causeOf } from '../monitoring/store-cause.ts';
import { openStore } from './open-store.ts';
import { HOLD_MS, type WorldStore } from './store.ts';

const CHECK_INTERVAL_MS = 250;
/** As a relay closes, the longest that it tries to store. */
const LAST_STORE_MS = 15_000;

/** Undefined if no game lasts. */
export async function openWorldStore(
  settings: Settings,
  games: readonly Game[],
): Promise<WorldStore | undefined> {
  const { WORLD_STORE: place, REDIS_URL, REFEREE } = settings;
  const id = games.find(({ rules }) => rules.lasts)?.id;
  if (id === undefined) return undefined;
  if (REFEREE === 'off')
    throw new StartError(`'${id}' has lasting rooms, which the referee saves. Remove REFEREE=off.`);
  if (REDIS_URL && !isPostgres(place))
    throw new StartError(
      `'${id}' has lasting rooms, which relays cannot share in a folder. With REDIS_URL, set WORLD_STORE to a postgres:// URL.`,
    );
  return openStore(place).catch((error: unknown) => {
    const where = isPostgres(place) ? `Postgres at ${new URL(place).host}` : `the folder ${place}`;
    throw new StartError(`Cannot keep worlds in ${where} (${causeOf(error)}). Check WORLD_STORE.`);
  });
}

/** Keeps every lasting room of one relay stored and held. */
export class Worlds {
  private readonly awake = new Map<Room, AwakeWorld>();
  private readonly context: AwakeContext;
  private readonly monitor: Monitor;
  private readonly relay: () => Relay;
  /** In order, so that no renewal undoes a release. */
  private readonly holds = new PQueue({ concurrency: 1 });
  private readonly timers = [
    setInterval(() => this.check(), CHECK_INTERVAL_MS),
    setInterval(() => this.renewHolds(), HOLD_MS / 3),
  ];

  constructor(
    store: WorldStore,
    monitor: Monitor,
    relay: () => Relay,
    timing = TIMING,
    isNeeded: AwakeContext['isNeeded'],
  ) {
    this.monitor = monitor;
    this.relay = relay;
    this.context = {
      store,
      timing,
      isNeeded,
      closeRoom: (room) => relay().closeRoom(room),
      onStored: () => monitor.metrics.worldsStored.inc(),
      onFailure: (cause) => monitor.countStoreFailure(cause),
      onOvertaken: (room) => {
        // It is not released, as its hold may be another relay's by now.
        if (!this.awake.delete(room)) return;
        monitor.log.warn(
          { matchId: room.options.header.matchId },
          'world was woken elsewhere, restored or deleted',
        );
        relay().closeRoom(room);
      },
    };
  }

  observe(event: RelayEvent): void {
    if (event.type === 'refused' || !event.room.options.header.isLasting) return;
    const { type, room } = event;
    if (type === 'opened' || type === 'restored') this.awake.set(room, new AwakeWorld(room, this.context));
    if (type === 'closed' && this.awake.delete(room))
      this.changeHolds((store) => store.release(room.options.header.code));
  }

  /** Call once the clock has stopped, while the referees are still there. */
  async storeAll(): Promise<void> {
    clearInterval(this.timers[0]);
    const storeLast = async (world: AwakeWorld): Promise<void> => {
      // The first may have been under way, and of an earlier frame.
      for (let tries = 0; tries < 3 && !world.isStored; tries++) await world.store();
    };
    await pTimeout(Promise.all([...this.awake.values()].map(storeLast)), {
      milliseconds: LAST_STORE_MS,
      message: false,
    });
    for (const [{ options }, { isStored }] of this.awake)
      if (!isStored) this.monitor.log.error({ matchId: options.header.matchId }, 'world closed unstored');
  }

  /** Call once the rooms are closed. */
  async close(): Promise<void> {
    for (const timer of this.timers) clearInterval(timer);
    const closed = this.holds.onIdle().then(() => this.context.store.close());
    await pTimeout(closed, { milliseconds: HOLD_MS / 3, message: false });
  }

  private check(): void {
    for (const [room, world] of this.awake) {
      // Without a referee, nothing more that its players did could be stored.
      if (room.referee) world.check(performance.now());
      else this.relay().closeRoom(room, new Refusal('ROOM_TOO_COSTLY'));
    }
  }

  private renewHolds(): void {
    if (this.awake.size === 0 || this.holds.size > 0) return;
    this.changeHolds((store) => store.hold([...this.awake.keys()].map(({ options }) => options.header.code)));
  }

  private changeHolds(change: (store: WorldStore) => Promise<void>): void {
    this.holds.add(() => change(this.context.store)).catch(this.context.onFailure);
  }
}
