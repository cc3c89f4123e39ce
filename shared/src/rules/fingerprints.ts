/** Hashes of the source that two machines must agree on to play together. The build works them out. */
export interface Fingerprints {
  readonly protocol: string;
  /** By folder: a game's rules with the simulation, and nothing of other games. */
  readonly games: Readonly<Record<string, string>>;
  /** All games together. */
  readonly registry: string;
}

/** A game whose folder is not named by its id cannot be told from the others. */
export function fingerprintOf({ games, registry }: Fingerprints, gameId: string): string {
  return Object.hasOwn(games, gameId) ? games[gameId] : registry;
}
