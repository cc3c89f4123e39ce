// From a code to the room that is stored under it, and from a new room to its place in the store.
import PQueue from 'p-queue';
import type { Hello } from '../../../shared/src/protocol/messages.ts';
import { Refusal } from '../../../shared/src/protocol/problems.ts';
import { LASTING_CODE_LENGTH } from '../../../shared/src/protocol/room-code.ts';
import { inherit } from '../../../shared/src/relay/inheritance.ts';
import { findGame } from '../../../shared/src/relay/match-request.ts';
import { checkRules, newMatchId, payersOf } from '../../../shared/src/relay/matchmaking.ts';
import type { WorldKeeper } from '../../../shared/src/relay/opening.ts';
import type { Peer } from '../../../shared/src/relay/peer.ts';
import type { Relay } from '../../../shared/src/relay/relay.ts';
import type { RoomHeader, StoredRoom } from '../../../shared/src/relay/saved-room.ts';
import type { Settings } from '../config/settings.ts';
import type { Quotas } from '../gate/quotas.ts';
import type { Monitor } from '../monitoring/monitor.ts';
import type { Loader } from '../referee/loader.ts';
import type { Usage, WorldStore } from './store.ts';
import { decodeWorld, encodeWorld, type World } from './world-file.ts';

/** Adding up a store takes a while, so a count is used for this long. */
const USAGE_MS = 10_000;

export interface WakingContext {
  readonly settings: Settings;
  readonly store: WorldStore;
  readonly quotas: Quotas;
  readonly monitor: Monitor;
  readonly loader: Loader;
  relay(): Relay;
  isClosing(): boolean;
}

export class Waking implements WorldKeeper {
  private readonly context: WakingContext;
  /** One at a time, so that none slips past a limit. */
  private readonly founding = new PQueue({ concurrency: 1 });
  private counted: { usage: Usage; atMs: number } | undefined;

  constructor(context: WakingContext) {
    this.context = context;
  }

  async wake(peer: Peer, hello: Hello, code: string): Promise<StoredRoom | undefined> {
    const { games } = this.context.relay().options;
    const mayLast =
      code.length >= LASTING_CODE_LENGTH || games.some(({ id, rules }) => id === hello.gameId && rules.lasts);
    try {
      const newest = await this.findNewest(code);
      return newest && (await this.open(peer, hello, code, newest));
    } catch (error) {
      if (error instanceof Refusal) throw error;
      const refusal = this.refusalFor(error);
      // The other games play on while the store is away.
      if (mayLast) throw refusal;
      return undefined;
    }
  }

  found({ code, matchId, gameId, salt, choices, isFromSave, payers }: RoomHeader): Promise<void> {
    const heritage = {
      known: [],
      lastPerson: 0,
      removed: [],
      names: [],
      leavers: [],
      pace: { speed: 1 as const },
    };
    const world = { matchId, frame: 0, gameId, salt, choices, isFromSave, heritage, save: new Uint8Array(0) };
    return this.founding
      .add(async () => {
        // Another relay may have made it while a save was on its way here.
        const newest = await this.findNewest(code);
        if (newest?.world.save.length) throw new Refusal('WORLD_UNAVAILABLE');
        if (!newest) await this.countNewWorld(payers[0]);
        await this.claim(code, newest?.number ?? 0, world);
      })
      .catch((error: unknown) => Promise.reject(this.refusalFor(error)));
  }

  private async findNewest(code: string): Promise<{ number: number; world: World } | undefined> {
    const { store } = this.context;
    const number = (await store.copies(code)).at(-1)?.number;
    if (number === undefined) return undefined;
    // Asked second, since whoever adds a copy has taken hold first.
    if (await store.isHeld(code)) throw new Refusal('WORLD_UNAVAILABLE');
    const bytes = await store.read(code, number);
    try {
      return { number, world: decodeWorld(bytes) };
    } catch (error) {
      throw this.refusalToOpen(error as Error);
    }
  }

  private async open(
    peer: Peer,
    hello: Hello,
    code: string,
    { number, world }: { number: number; world: World },
  ): Promise<StoredRoom | undefined> {
    const { options, nowMs } = this.context.relay();
    const { gameId, salt, choices, isFromSave, heritage, save } = world;
    if (save.length === 0) return undefined;
    if (this.context.isClosing()) throw new Refusal('WORLD_UNAVAILABLE');
    checkRules(options, hello, findGame(options.games, gameId).id);
    options.checkEntry?.(peer, true, nowMs);
    const start = await this.context.loader.load(gameId, save, 'trusted').catch((error: Error) => {
      throw this.refusalToOpen(error, world.matchId);
    });
    const [{ settings, seed }, matchId, payers] = [start, newMatchId(options.random), payersOf(peer)];
    const header = {
      code,
      matchId,
      isPublic: false,
      isLasting: true,
      isFromSave,
      salt,
      gameId,
      choices,
      settings,
      seed,
      payers,
    };
    const refusal = options.findRoomRefusal?.(header);
    if (refusal) throw refusal;
    // Other rules may count frames otherwise.
    await this.claim(code, number, { ...world, matchId, frame: 0 }).catch((error: unknown) =>
      Promise.reject(this.refusalFor(error)),
    );
    return inherit(
      header,
      start,
      heritage,
      start.seats.map(() => 'yielding'),
    );
  }

  /** Adds the copy that makes this match the world's one writer, before anybody plays in it. */
  private async claim(code: string, after: number, world: World): Promise<void> {
    const { store, isClosing } = this.context;
    if (isClosing()) throw new Refusal('WORLD_UNAVAILABLE');
    await store.hold([code]);
    if (!(await store.add(code, after + 1, encodeWorld(world)))) throw new Refusal('WORLD_UNAVAILABLE');
  }

  private async countNewWorld(address: string): Promise<void> {
    const { settings, store, quotas, monitor } = this.context;
    if (!this.counted || performance.now() - this.counted.atMs > USAGE_MS)
      this.counted = { usage: await store.usage(), atMs: performance.now() };
    const { worldCount, byteCount } = this.counted.usage;
    if (worldCount >= settings.MAX_WORLDS || byteCount >= settings.MAX_WORLDS_MB * 1e6) {
      monitor.warnOfFullStore(this.counted.usage);
      throw new Refusal('TOO_MANY_WORLDS');
    }
    quotas.countNewWorld(address, performance.now());
    this.counted.usage = { worldCount: worldCount + 1, byteCount };
  }

  private refusalToOpen({ message }: Error, matchId?: string): Refusal {
    this.context.monitor.warnOfWorld(message, matchId);
    return new Refusal('WORLD_REFUSED', message);
  }

  private refusalFor(error: unknown): Refusal {
    if (error instanceof Refusal) return error;
    this.context.monitor.countStoreFailure(error);
    return new Refusal('WORLD_UNAVAILABLE');
  }
}
