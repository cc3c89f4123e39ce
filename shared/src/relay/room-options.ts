import type { ChatMode } from '../protocol/chat.ts';
import type { Problem } from '../protocol/problems.ts';
import type { PackedState } from '../protocol/state-codec.ts';
import type { Game } from '../rules/game.ts';
import type { Match } from '../rules/simulation.ts';
import type { BurstShare } from './burst-share.ts';
import type { FrameLog } from './frame-log.ts';
import type { Member } from './member.ts';
import type { EventNote, WithheldNote } from './notes.ts';
import type { Peer } from './peer.ts';
import type { AskReferee, RoomReferee } from './room-referee.ts';
import type { RoomHeader } from './saved-room.ts';
import type { Seats } from './seats.ts';
import type { StayLog } from './stay-log.ts';

/** As much of a room as its parts and its policy may use. */
export interface RoomCore {
  readonly options: RoomOptions;
  readonly game: Game;
  readonly members: ReadonlyMap<Peer, Member>;
  readonly seats: Seats;
  readonly log: FrameLog;
  readonly referee: RoomReferee | undefined;
  readonly state: PackedState | undefined;
  expel(member: Member, problem?: Problem): void;
}

export interface RoomLimits {
  readonly maxSpectators: number;
  /** For each connection. */
  readonly maxStateRequestsPerMinute: number;
  /** Of a state or of old frames, under way to one connection. */
  readonly maxBurstBytes: number;
  readonly maxLogBytes: number;
}

/** Text that one player would show to others. */
export interface ShownText {
  readonly kind: 'chat' | 'name' | 'command';
  readonly text: string;
  /** For a command: its type and the field, as in `sign.words`. */
  readonly field?: string;
  readonly isToTeam?: boolean;
}

export interface RoomPolicy {
  /** The relay runs inside its one client's page, so that client may always pause. */
  readonly isOffline?: boolean;
  /** `open` if left out. */
  readonly chatMode?: ChatMode;
  /** Gives the text to show, which is empty to block it, and never rejects. Without one, all passes at once. */
  filterText?(room: RoomCore, member: Member, shown: ShownText): Promise<string>;
  /** Hears each event that the game lists in `backend`, once, with whoever had a seat in its frame. */
  onReport?(room: RoomCore, note: EventNote | WithheldNote, stayLog: StayLog): void;
}

export interface RoomOptions extends RoomLimits, RoomPolicy {
  /** Names this room to the referee. A match that is taken over gets a new one. */
  readonly id: number;
  readonly header: RoomHeader;
  readonly match: Match;
  /** What quick play knows it by; undefined for a private room. */
  readonly publicKind: string | undefined;
  /** Left out for a pure relay. */
  readonly askReferee?: AskReferee;
  /** One for the whole relay. */
  readonly bursts: BurstShare;
  onDesync(frame: number, seat: number | undefined): void;
  /** The referee was too far behind for too long, and the room goes on without one. */
  onRefereeLost(): void;
}
