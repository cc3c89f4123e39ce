import type { Pace } from '../protocol/messages.ts';
import type { PackedState } from '../protocol/state-codec.ts';
import type { StoredSettings } from '../rules/settings.ts';
import type { Identity, People } from './people.ts';
import type { SavedSeat } from './seat.ts';
import type { AnnouncedStay } from './stay-log.ts';

/** What never changes in a match. */
export interface RoomHeader {
  readonly code: string;
  /** Tells this match from an earlier one under the same code. */
  readonly matchId: string;
  readonly isPublic: boolean;
  /** Whether the relay stores it. */
  readonly isLasting: boolean;
  /** Whether it began, on this day or an earlier one, from a save that a player sent. */
  readonly isFromSave: boolean;
  /** For people's marks. It stays with a world through all its saves. */
  readonly salt: string;
  readonly gameId: string;
  readonly choices: Readonly<Record<string, string>>;
  readonly settings: StoredSettings;
  readonly seed: number;
  /** Whom its costs count against: the address that opened it, then any account. No client may learn them. */
  readonly payers: readonly string[];
}

/** It holds tabs' tokens and signed-in ids. */
export interface SavedDoor {
  readonly heardFrame: number;
  readonly wasLocked: boolean;
  readonly mode: string | undefined;
  readonly host: number | undefined;
  readonly pace: Pace;
  readonly stays: readonly AnnouncedStay[];
  readonly people: People;
  readonly passes: readonly Identity[];
  readonly removed: readonly Identity[];
}

/** A room as it saves itself. Its frames are not in it, as each is stored when it closes. */
export interface SavedRoom {
  readonly header: RoomHeader;
  /** As they were after the last frame that closed. */
  readonly seats: readonly SavedSeat[];
  /** Missing until the first frame has been stored. */
  readonly door?: SavedDoor;
  /** The frames to keep are those after this one. */
  readonly baseFrame: number;
  /** The referee's, after the base frame or one of those. */
  readonly state: PackedState | undefined;
}

/** All that another relay needs to carry a match on from its next frame. */
export interface StoredRoom extends SavedRoom {
  readonly frames: readonly Uint8Array[];
}
