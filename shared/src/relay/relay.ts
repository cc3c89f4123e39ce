import { DecodeError } from '../protocol/bytes.ts';
import { decodeClientMessage } from '../protocol/read-client.ts';
import { Refusal } from '../protocol/problems.ts';
import { SettingError } from '../rules/settings.ts';
import { BurstShare } from './burst-share.ts';
import { findGame, kindOf } from './match-request.ts';
import { enterRoom, type MatchmakingOptions } from './matchmaking.ts';
import { type Peer, refuse } from './peer.ts';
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
  | { readonly type: 'refused'; readonly refusal: Refusal; readonly address: string | undefined };

export interface RelayOptions extends MatchmakingOptions, Partial<RoomLimits>, RoomPolicy {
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
  private readonly roomsById = new Map<number, Room>();
  private lastRoomId = 0;
  private readonly bursts: BurstShare;

  constructor(options: RelayOptions) {
    this.options = options;
    this.bursts = new BurstShare(options.maxBurstBytes ?? DEFAULT_ROOM_LIMITS.maxBurstBytes);
  }

  /** A connection's first message is its hello, which finds it a room. All the rest go to that room. */
  connect(peer: Peer): Connection {
    let room: Room | undefined;
    let isOpen = true;
    const disconnect = (): void => {
      isOpen = false;
      room?.disconnect(peer);
    };
    const receive = (packet: Uint8Array, nowMs: number): void => {
      if (!isOpen) return;
      try {
        const message = decodeClientMessage(packet);
        if (room) room.receive(peer, message);
        else if (message.type === 'hello') room = enterRoom(this, peer, message, nowMs);
        else throw new DecodeError('it came before the hello');
      } catch (error) {
        const refusal = asRefusal(error);
        disconnect();
        this.options.observe?.({ type: 'refused', refusal, address: peer.address });
        refuse(peer, refusal);
      }
    };
    return { receive, disconnect };
  }

  /** Closes every frame that is due, and returns when to call again. */
  advance(nowMs: number): number {
    let nextMs = nowMs + MAX_WAIT_MS;
    this.bursts.advance(nowMs);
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
    if (room.tempo.isPaused) this.options.holdPause?.(room);
    if (room.members.size > 0) return;
    if (this.options.keepsOpen?.(room)) room.referee?.offerFrames(false);
    else if (room.seats.occupiedCount === 0) this.closeRoom(room);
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

  openRoom(header: RoomHeader, nowMs: number): Room {
    const room = this.addRoom(header, nowMs);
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

/** What a client is told of an error. Any that is not its doing is thrown again. */
export function asRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  if (error instanceof SettingError) return new Refusal('BAD_SETTING', error.message);
  if (error instanceof DecodeError)
    return new Refusal('BAD_MESSAGE', `(The message was refused because ${error.message}.)`);
  throw error;
}
