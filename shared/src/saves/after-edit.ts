// For `npm run dev` alone: carries a running match to rules that have just been edited, whatever that loses.
import type { Game } from '../rules/game.ts';
import { chooseSettings } from '../rules/settings.ts';
import { type Match, Simulation } from '../rules/simulation.ts';
import type { Snapshot } from '../state/store.ts';
import { carryWhatFits, problemsWithSettings } from './carry-over.ts';
import { simulationOf } from './load.ts';
import { decodeSave, encodeSave } from './save-file.ts';

type Choices = Readonly<Record<string, string>>;

export interface Edited {
  /** A save that fits the new rules. */
  readonly file: Uint8Array;
  /** What was dropped or clipped. */
  readonly lost: readonly string[];
}

/** `file` is a save on `old`. `choices` are those that made the room. It throws if a migration or `prepare` does. */
export function carryToEdit(old: Game, game: Game, file: Uint8Array, choices: Choices): Edited {
  const save = decodeSave(old, file);
  const { header } = save;
  // A setting that nobody has changed follows its default.
  const offered = Object.entries(choices).filter((choice) => offers(old, choice) && offers(game, choice));
  const [usual, usualNow] = [old, game].map(({ settings }) =>
    chooseSettings(settings, Object.fromEntries(offered)),
  );
  const changed = Object.entries(header.settings).filter(
    ([name, value]) => JSON.stringify(value) !== JSON.stringify(usual[name]),
  );
  const { settings, records, problems } = carryWhatFits(game, {
    ...save,
    header: { ...header, settings: Object.fromEntries(changed) },
  });
  const fitting = { ...usualNow };
  for (const [name, value] of Object.entries(settings)) {
    const faults = problemsWithSettings(game, { ...fitting, [name]: value });
    problems.push(...faults);
    if (faults.length === 0) fitting[name] = value;
  }
  // An attachment starts afresh, or a body would keep the traits of the old rules.
  return { file: saveOf(simulationOf(game, header.seed, { settings: fitting, records })), lost: problems };
}

/** Of a match's start, or of a snapshot of it. */
export function saveAt(match: Match, snapshot?: Snapshot): Uint8Array {
  return saveOf(new Simulation(match, undefined, snapshot));
}

function saveOf(simulation: Simulation): Uint8Array {
  try {
    return encodeSave(simulation);
  } finally {
    simulation.dispose();
  }
}

function offers({ settings }: Game, [name, choice]: [string, string]): boolean {
  try {
    chooseSettings(settings, { [name]: choice });
    return true;
  } catch {
    return false;
  }
}
