import type { Match } from '../rules/simulation.ts';
import type { BurstShare } from './burst-share.ts';
import type { Member } from './member.ts';
import type { EventNote, WithheldNote } from './notes.ts';
import type { RelayEvent } from './relay.ts';
import type { AskReferee } from './room-referee.ts';
import type { Room } from './room.ts';
import type { RoomHeader } from './saved-room.ts';
import type { AnnouncedStay } from './stay-log.ts';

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
  /** Gives the text to show, which is empty to block it, and never rejects. Without one, all passes at once. */
  filterText?(room: Room, member: Member, shown: ShownText): Promise<string>;
  /** Hears each event that the game lists in `backend`, once, with whoever had a seat in its frame. */
  onReport?(room: Room, note: EventNote | WithheldNote, stays: readonly AnnouncedStay[]): void;
  observe?(event: RelayEvent): void;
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
}
