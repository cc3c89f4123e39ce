import type { StoredSettings } from '../rules/settings.ts';
import type { Snapshot } from '../state/store.ts';
import type { SavedSeat } from './seats.ts';

/** What never changes in a match. */
export interface RoomHeader {
  readonly code: string;
  readonly matchId: string;
  readonly isPublic: boolean;
  readonly gameId: string;
  readonly settings: StoredSettings;
  readonly seed: number;
}

/** All that another relay needs to carry a match on from its next frame. */
export interface SavedRoom {
  readonly header: RoomHeader;
  /** As they were after the last of the frames. */
  readonly seats: readonly SavedSeat[];
  /** The frames, encoded, are those after this one. */
  readonly baseFrame: number;
  readonly frames: readonly Uint8Array[];
  /** The referee's state after the base frame or one of the frames. */
  readonly snapshot: Snapshot | undefined;
}
