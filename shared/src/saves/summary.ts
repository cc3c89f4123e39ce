// What a save says of itself, for a page that has not loaded its game.
import * as v from 'valibot';
import { DecodeError } from '../protocol/bytes.ts';
import { cleanName } from '../protocol/names.ts';
import { FileError } from '../replay/container.ts';
import { summarySchema } from './header.ts';
import { unwrap } from './wrapping.ts';

export interface SaveSummary {
  readonly gameId: string;
  readonly players: readonly { readonly seat: number; readonly name: string }[];
  /** The seat of the player who saved it. */
  readonly savedBy?: number | undefined;
}

/** Throws a FileError. */
export function summaryOf(file: Uint8Array): SaveSummary {
  try {
    const parsed = v.safeParse(summarySchema, unwrap(file).header, { abortEarly: true });
    if (!parsed.success) throw new DecodeError('it does not describe a match');
    const { gameId, takenSeats, company } = parsed.output;
    const players = takenSeats.map((seat) => ({ seat, name: cleanName(company.names[seat] ?? '') }));
    return { gameId, players, savedBy: company.savedBy };
  } catch (error) {
    throw error instanceof DecodeError ? new FileError(`The save is damaged: ${error.message}.`) : error;
  }
}
