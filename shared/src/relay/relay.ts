import { Refusal } from '../protocol/problems.ts';
import { Arrival, type Refused } from './arrival.ts';
import { BurstShare } from './burst-share.ts';
import { findGame, kindOf } from './match-request.ts';
import type { MatchmakingOptions } from './matchmaking.ts';
import type { OpeningOptions } from './opening.ts';
import type { Peer } from './peer.ts';
import type { Verdict } from './referee.ts';
import type { RoomLimits, RoomOptions, RoomPolicy } from './room-options.ts';
import type { AskReferee } from './room-referee.ts';
import { type ClosedFrame, Room } from './room.ts';
import type { RoomHeader, StoredRoom } from './saved-room.ts';

export const DEFAULT_ROOM_LIMITS: RoomLimits = {
  maxSpectators: 32,
  maxStateRequestsPerMinute: 60,
  maxBurstBytes: 200_000,
  maxLogBytes: 4_000_000,
};
/** No game's frame is shorter, so a room that opens during a wait is not late for its first. */
const MAX_WAIT_MS = 1000 / 30;

export type RelayEvent =
  | { readonly type: 'opened' | 'restored' | 'closed' | 'referee-lost'; readonly room: Room }
  | {
      readonly type: 'desync';
      readonly room: Room;
      readonly frame: number;
      readonly seat: number | undefined;
    }
  | { readonly type: 'threw'; readonly room: Room; readonly message: string; readonly stack?: string }
  | Refused;

export interface RelayOptions extends MatchmakingOptions, OpeningOptions, Partial<RoomLimits>, RoomPolicy {
  /** Left out for a pure relay. Hand the answers to `takeVerdict`, though never from inside this call. */
  readonly askReferee?: AskReferee;
  /** Whether an ordinary room could open, for other relays to know. */
  hasCapacity?(): boolean;
  /** While this says yes, a room stays open and is refereed, even with nobody in it. */
  keepsOpen?(room: Room): boolean;
  /** Sees each frame before any client does. It calls `publish` for each in order, at once or later. */
  holdFrame?(room: Room, closed: ClosedFrame, publish: () => void): void;
  /** Called whenever a frame would have been due in a paused room. */
  holdPause?(room: Room): void;
  observe?(event: RelayEvent): void;
}

/** The near end of a connection. The transport calls these. */
export interface Connection {
  receive(packet: Uint8Array, nowMs: number): void;
  disconnect(): void;
}

/** Every room, and the way into them. It has no I/O and no clock, so it also runs in a page and in tests. */
export class Relay {
  /** By code. */
  readonly rooms = new Map<string, Room>();
  readonly options: RelayOptions;
  /** By code: the last turn of those who wait for a room that takes a while to open. */
  readonly openings = new Map<string, Promise<void>>();
  readonly waiting = new Set<Arrival>();
  /** As of the last `advance`. */
  nowMs = 0;
  private readonly roomsById = new Map<number, Room>();
  private lastRoomId = 0;
  private readonly bursts: BurstShare;

  constructor(options: RelayOptions) {
    this.options = options;
    this.bursts = new BurstShare(options.maxBurstBytes ?? DEFAULT_ROOM_LIMITS.maxBurstBytes);
  }

  connect(peer: Peer): Connection {
    return new Arrival(this, peer);
  }

  /** Closes every frame that is due, and returns when to call again. */
  advance(nowMs: number): number {
    let nextMs = nowMs + MAX_WAIT_MS;
    this.nowMs = nowMs;
    this.bursts.advance(nowMs);
    for (const arrival of this.waiting) arrival.keepWaiting(nowMs);
    for (const room of this.rooms.values()) {
      if (room.clock.nextDueMs <= nowMs) this.closeDueFrames(room, nowMs);
      nextMs = Math.min(nextMs, room.clock.nextDueMs);
    }
    return nextMs;
  }

  private closeDueFrames(room: Room, nowMs: number): void {
    const { holdFrame } = this.options;
    for (const closed of room.closeDueFrames(nowMs)) {
      const publish = (): void => {
        if (this.roomsById.has(room.options.id)) room.publish(closed.bytes);
      };
      if (holdFrame) holdFrame(room, closed, publish);
      else publish();
    }
    if (room.isStill) this.options.holdPause?.(room);
    // A lasting room is closed by whoever stores it.
    if (room.members.size > 0 || room.options.header.isLasting) return;
    if (this.options.keepsOpen?.(room)) room.referee?.offerFrames(false);
    else if (room.seats.isDeserted) this.closeRoom(room);
  }

  takeVerdict(verdict: Verdict): void {
    const room = this.roomsById.get(verdict.roomId);
    room?.takeVerdict(verdict);
    if (!room || verdict.type === 'ran') return;
    this.options.observe?.({ type: 'threw', room, message: verdict.message, stack: verdict.stack });
    this.closeRoom(room, new Refusal('RULES_THREW', verdict.message));
  }

  /** Call with the rooms of a referee that crashed, once it has been replaced. By default, that is all. */
  reopenReferee(roomIds: Iterable<number> = this.roomsById.keys()): void {
    for (const id of roomIds) this.roomsById.get(id)?.referee?.open();
  }

  /** With `stored`, it goes on from a save. */
  openRoom(header: RoomHeader, nowMs: number, stored?: StoredRoom): Room {
    const room = this.addRoom(header, nowMs, stored);
    this.options.observe?.({ type: 'opened', room });
    return room;
  }

  /** Carries on a match that another relay began. */
  restoreRoom(stored: StoredRoom, nowMs: number): void {
    const room = this.addRoom(stored.header, nowMs, stored);
    this.options.observe?.({ type: 'restored', room });
  }

  /** With a problem, its clients stop. Without one, they try to reconnect. */
  closeRoom(room: Room, problem?: Refusal): void {
    if (!this.roomsById.delete(room.options.id)) return;
    this.rooms.delete(room.options.header.code);
    room.close(problem);
    this.options.observe?.({ type: 'closed', room });
  }

  private addRoom(header: RoomHeader, nowMs: number, stored?: StoredRoom): Room {
    const { code, isPublic, gameId, settings, seed } = header;
    const { games, observe } = this.options;
    const match = { game: findGame(games, gameId), settings, seed };
    const options: RoomOptions = {
      // First, so that all rooms' options share one shape.
      id: ++this.lastRoomId,
      ...DEFAULT_ROOM_LIMITS,
      ...this.options,
      header,
      match,
      publicKind: isPublic ? kindOf(match) : undefined,
      bursts: this.bursts,
      onRefereeLost: () => observe?.({ type: 'referee-lost', room }),
      onDesync: (frame, seat) => observe?.({ type: 'desync', room, frame, seat }),
    };
    const room = new Room(options, nowMs, stored);
    this.rooms.set(code, room);
    this.roomsById.set(room.options.id, room);
    return room;
  }
}
