import { existsSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import type { Game } from '../../../shared/src/rules/game.ts';
import { fingerprintsFrom, type Imports, readImports, RULES_ENTRY_POINTS } from '../fingerprint.ts';
import { PROJECT_ROOT } from '../project-root.ts';
import type { Rulebook } from '../rulebook.ts';
import { type Bundle, bundleGames, GAMES_FOLDER, importGames, publish } from './bundle.ts';
import { remakeLevels } from './levels.ts';

/** A rulebook that follows the source. Its list and its fingerprints change in place, as the relay holds them. */
export class LiveRules implements Rulebook {
  readonly games: Game[] = [];
  readonly fingerprints = { protocol: '', games: {}, registry: '' };
  readonly refereeWorker = new URL('referee-worker.ts', import.meta.url);
  /** Why the source, as it was last saved, cannot be loaded. */
  fault: string | undefined;
  private bundle: Bundle | undefined;
  private imports: Imports = new Map();
  private readonly hashes = new Map<string, string>();

  /** Those that an edit can change without a restart. */
  get files(): string[] {
    return Object.keys(this.bundle?.imports ?? {}).map((file) => join(PROJECT_ROOT, file));
  }

  /** With a fault, the last rules that loaded stay. */
  async reload(changedPath = ''): Promise<void> {
    this.hashes.delete(relative(PROJECT_ROOT, changedPath).replaceAll('\\', '/'));
    try {
      for (const data of await remakeLevels()) this.hashes.delete(data);
      const bundle = await bundleGames();
      const games = await importGames(bundle.url);
      // Following every import takes longer than all the rest.
      if (JSON.stringify(bundle.imports) !== JSON.stringify(this.bundle?.imports))
        this.imports = readImports(PROJECT_ROOT, RULES_ENTRY_POINTS);
      Object.assign(this.fingerprints, fingerprintsFrom(PROJECT_ROOT, this.imports, this.hashes));
      this.games.splice(0, Infinity, ...games);
      publish((this.bundle = bundle));
      this.fault = undefined;
    } catch (error) {
      this.fault = describeFault(error as Error);
    }
  }
}

/** With the first line of a game's that its stack names. */
export function describeFault({
  message,
  stack = '',
  cause,
}: Pick<Error, 'message' | 'stack' | 'cause'>): string {
  const places = (cause instanceof Error ? (cause.stack ?? '') : stack)
    .split('\n')
    .map((line) => line.split(GAMES_FOLDER)[1]);
  const [, file, line] = places.map((place) => /^(.+):(\d+):\d+\)?$/.exec(place ?? '')).find(Boolean) ?? [];
  if (!file) return message;
  const path = join(GAMES_FOLDER, file);
  const source = (existsSync(path) && readFileSync(path, 'utf8').split('\n')[Number(line) - 1]) || '';
  return `${message}\n${relative(PROJECT_ROOT, path)}:${line}\n  ${source.trim()}`;
}
