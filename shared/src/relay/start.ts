// A save as a room needs it. This runs rules, so a relay leaves it to another process.
import { type PackedState, packState } from '../protocol/state-codec.ts';
import { type DoorRules, readDoor, type SeatInFrame, whereSeated } from './notes.ts';
import { FileError } from '../replay/container.ts';
import type { Game } from '../rules/game.ts';
import type { StoredSettings } from '../rules/settings.ts';
import type { Simulation } from '../rules/simulation.ts';
import type { Presence } from '../state/layout.ts';
import { placesOf } from '../state/row-fields.ts';
import { checkSnapshot } from '../state/snapshot.ts';
import type { Company, Header } from '../saves/header.ts';
import { loadSave, type Source } from '../saves/load.ts';
import { unwrap } from '../saves/wrapping.ts';

/** It leaves numbers for all who may yet come. */
const MOST_PEOPLE = 2 ** 30;

/** Plain data. */
export interface Start {
  readonly settings: StoredSettings;
  readonly seed: number;
  readonly state: PackedState;
  readonly seats: readonly { readonly presence: Presence; readonly person: number }[];
  readonly lastPerson: number;
  /** Those whom the result of the round under way will name. */
  readonly participants: readonly SeatInFrame[];
  readonly door: DoorRules;
  readonly company: Company;
  /** Whether any text field holds any. */
  readonly hasText: boolean;
}

/** Throws a FileError for a save that cannot be played, or whatever the rules throw on it. */
export function startFrom(game: Game, file: Uint8Array, source: Source): Start {
  const simulation = loadSave(game, file, source);
  try {
    // To a client, frame 0 means that the seed decides the state.
    if (simulation.frame === 0) simulation.step({ number: 1, changes: [], inputs: [] });
    const { store, match, state } = simulation;
    const { layout, words } = store;
    const seats = Array.from({ length: game.seats }, (_, seat) => ({
      presence: store.presenceOf(seat),
      person: store.personOf(seat),
    }));
    const playing =
      game.rules.backend?.record?.(state)?.participants.filter(({ isBot, toTick }) => !isBot && !toTick) ??
      [];
    const company = (unwrap(file).header as Partial<Header>).company ?? { names: [] };
    const people = [...seats.map(({ person }) => person), ...(company.marks ?? []).map(([person]) => person)];
    const lastPerson = Math.max(words[layout.lastPersonWord], ...people);
    if (lastPerson > MOST_PEOPLE)
      throw new FileError('The save is damaged: it names more people than there can be.');
    return {
      settings: match.settings,
      seed: match.seed,
      state: packState(simulation),
      seats,
      lastPerson,
      participants: playing.map((person) => whereSeated(person, game)),
      door: readDoor(simulation),
      company,
      hasText: hasText(simulation),
    };
  } finally {
    simulation.dispose();
  }
}

function hasText({ store }: Simulation): boolean {
  return checkSnapshot(store.layout, store.snapshot()).some(({ words }, index) => {
    const { declared, stride } = store.layout.sections[index];
    return placesOf(declared).some(
      ([, field, offset]) =>
        field.kind === 'text' && words.some((word, at) => at % stride === offset && word !== 0),
    );
  });
}
