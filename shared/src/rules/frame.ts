import type { PackedInput } from './input.ts';

export const SEAT_CHANGES = ['join', 'leave', 'away', 'back'] as const;

export interface SeatChange {
  readonly seat: number;
  readonly kind: (typeof SEAT_CHANGES)[number];
  /** The player's name, on a join, or on a `back` that renames them. It is for the view: the rules never see it. */
  readonly name?: string;
  /** Who joins, from 1 up. A replay from before 0.3.0 does not say. */
  readonly person?: number;
}

export interface SeatInput {
  readonly seat: number;
  readonly packed: PackedInput;
  /** The sender's number for the newest input that this frame took. The rules never see it. */
  readonly sequence?: number;
}

export interface SeatCommand {
  readonly seat: number;
  /** As the game's `commandCodec` packs it. */
  readonly packed: Uint8Array;
}

/** The relay's numbered bundle. Frame 1 is the first; a seat that is not named keeps what it held. */
export interface Frame {
  readonly number: number;
  /** At most one for each seat. All but `back` make the seat's input neutral, before `inputs` apply. */
  readonly changes: readonly SeatChange[];
  /** In order of seat. */
  readonly inputs: readonly SeatInput[];
  /** Each seat's are in the order sent. Left out if there are none. */
  readonly commands?: readonly SeatCommand[];
}
