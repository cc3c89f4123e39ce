// From the bytes of a save to a simulation that goes on from it: decode, migrate, then check.
import { DecodeError } from '../protocol/bytes.ts';
import { FileError } from '../replay/container.ts';
import { joined } from '../replay/migration.ts';
import type { Game } from '../rules/game.ts';
import { RulesError, Simulation } from '../rules/simulation.ts';
import { checkSnapshot, SnapshotError } from '../state/snapshot.ts';
import { type Carried, carryOver, checkSettings } from './carry-over.ts';
import { declarationOf } from './header.ts';
import { decodeSave, type SaveFile } from './save-file.ts';

/** An engine reads an attachment's bytes unchecked, so those of a save that a player sent are never used. */
export type Source = 'trusted' | 'uploaded';

/** All that goes wrong is a FileError. */
export function loadSave<G extends Game>(game: G, file: Uint8Array, source: Source): Simulation<G> {
  try {
    const save = decodeSave(game, file);
    const isSame = isDeclaredAlike(game, save);
    if (isSame) checkSettings(game, save.header.settings);
    const carried = isSame
      ? { settings: save.header.settings, records: save.records }
      : carryOver(game, save);
    return simulationOf(
      game,
      save.header.seed,
      carried,
      isSame && source === 'trusted' ? save.attached : undefined,
    );
  } catch (error) {
    if (error instanceof DecodeError) throw new FileError(`The save is damaged: ${error.message}.`);
    if (error instanceof SnapshotError || error instanceof RulesError)
      throw new FileError(`The save cannot be played. ${error.message}`, { cause: error });
    throw error;
  }
}

/** Without `attached`, the attachments start afresh from the rows. */
export function simulationOf<G extends Game>(
  game: G,
  seed: number,
  { settings, records }: Carried,
  attached?: Int32Array,
): Simulation<G> {
  const parts = game.layout.sections.flatMap(({ role }, index) => {
    const { count, words } = records[index];
    return role === 'table' ? [Int32Array.of(count), words] : [words];
  });
  const start = joined(attached ? [...parts, attached] : parts);
  checkSnapshot(game.layout, start);
  return new Simulation({ game, seed, settings }, undefined, start);
}

function isDeclaredAlike(game: Game, { header }: SaveFile): boolean {
  return (
    JSON.stringify(header.declaration) === JSON.stringify(declarationOf(game)) &&
    game.layout.sections.every(({ role, capacity }, index) =>
      role === 'table' ? header.counts[index] <= capacity : header.counts[index] === capacity,
    )
  );
}
