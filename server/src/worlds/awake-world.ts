import { decline } from '../../../shared/src/relay/peer.ts';
import type { Room } from '../../../shared/src/relay/room.ts';
import type { SavedDoor } from '../../../shared/src/relay/saved-room.ts';
import { spareOf } from './earlier-copies.ts';
import type { WorldStore } from './store.ts';
import { decodeWorld, encodeWorld, type World, worldOf } from './world-file.ts';

export interface Timing {
  readonly storeMs: number;
  /** Between two tries, and before a room that has emptied again is stored again. */
  readonly retryMs: number;
  /** Long enough for a reload. */
  readonly sleepMs: number;
}

export const TIMING: Timing = { storeMs: 30_000, retryMs: 2000, sleepMs: 10_000 };
const WARNING_MS = 60_000;

export interface AwakeContext {
  readonly store: WorldStore;
  readonly timing: Timing;
  /** Its players dial again, and reach the world wherever it is now. */
  closeRoom(room: Room): void;
  /** Whether it must stay awake, though it is empty. */
  isNeeded(room: Room): boolean;
  onStored(): void;
  onFailure(cause: unknown): void;
  onOvertaken(room: Room): void;
}

/** Stores one lasting room from time to time, and closes it once it is empty and all of it is stored. */
export class AwakeWorld {
  private readonly room: Room;
  private readonly context: AwakeContext;
  private stored: { readonly frame: number; readonly door: SavedDoor } | undefined;
  /** Of the copy that it last added. */
  private ownNumber: number | undefined;
  private storing: Promise<void> | undefined;
  private hasFailed = false;
  private attendedMs = performance.now();
  private triedMs = -Infinity;
  private warnedMs = -Infinity;

  constructor(room: Room, context: AwakeContext) {
    this.room = room;
    this.context = context;
  }

  get isStored(): boolean {
    const { stored, room } = this;
    return stored?.frame === room.log.newestFrame && stored.door === room.door.save();
  }

  /** Call several times a second. */
  check(nowMs: number): void {
    const { timing, closeRoom, isNeeded } = this.context;
    const isEmpty = this.room.members.size === 0;
    if (!isEmpty || isNeeded(this.room)) this.attendedMs = nowMs;
    if (this.storing) return;
    // Even a paused room is stored, which is how it learns of a restore.
    if (!this.isStored || !isEmpty) {
      if (nowMs - this.triedMs >= (isEmpty || this.hasFailed ? timing.retryMs : timing.storeMs))
        void this.store();
    } else if (nowMs - this.attendedMs > timing.sleepMs) closeRoom(this.room);
  }

  /** Never rejects. If a try is under way, it is that one. */
  store(): Promise<void> {
    return (this.storing ??= this.tryToStore().finally(() => (this.storing = undefined)));
  }

  private async tryToStore(): Promise<void> {
    const { room } = this;
    this.triedMs = performance.now();
    const save = await room.referee?.save();
    if (!save) return;
    const door = room.door.save();
    try {
      await this.write(worldOf(room, save.frame, save.bytes));
      this.stored = { frame: save.frame, door };
      this.hasFailed = false;
    } catch (error) {
      this.context.onFailure(error);
      // One failure may be a connection that had gone stale.
      if (this.hasFailed) this.warnPlayers();
      this.hasFailed = true;
    }
  }

  private async write(world: World): Promise<void> {
    const { store, onStored, onOvertaken } = this.context;
    const { code } = this.room.options.header;
    const copies = await store.copies(code);
    const newest = copies.at(-1)?.number;
    if (newest === undefined) return onOvertaken(this.room);
    // As after a wake, a takeover, or a write whose answer was lost.
    if (newest !== this.ownNumber) {
      const { matchId, frame } = decodeWorld(await store.read(code, newest));
      if (matchId !== world.matchId || frame > world.frame) return onOvertaken(this.room);
    }
    const bytes = encodeWorld(world);
    if (!(await store.add(code, newest + 1, bytes))) return this.write(world);
    this.ownNumber = newest + 1;
    onStored();
    const spare = spareOf([...copies, { number: newest + 1, storedAt: new Date(), byteCount: bytes.length }]);
    if (spare.length > 0) await store.remove(code, spare);
  }

  private warnPlayers(): void {
    if (performance.now() - this.warnedMs < WARNING_MS) return;
    this.warnedMs = performance.now();
    for (const { peer } of this.room.members.values()) decline(peer, 'WORLD_NOT_STORED', '');
  }
}
