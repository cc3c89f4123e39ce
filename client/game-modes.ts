import { join } from 'node:path';
import { type Plugin, runnerImport } from 'vite';
import { modeNames } from '../shared/src/rules/settings.ts';
import type { Game } from '../shared/src/index.ts';

const REGISTRY = join(import.meta.dirname, '..', 'shared', 'src', 'games', 'index.ts');

/** Gives the page each game's modes as `BUILT_MODES`, so that the menu offers them without downloading any rules. */
export function gameModes(): Plugin {
  return {
    name: 'game-modes',
    config: async () => ({ define: { BUILT_MODES: JSON.stringify(await readModes()) } }),
  };
}

async function readModes(): Promise<Record<string, readonly string[]>> {
  try {
    const { module } = await runnerImport<{ games: readonly Game[] }>(REGISTRY);
    return Object.fromEntries(module.games.map(({ id, settings }) => [id, modeNames(settings)]));
  } catch (error) {
    // `npm install` builds too, and must not fail over a game that is half written.
    console.warn(`The menu will offer no modes, because the rules threw as they loaded. ${String(error)}`);
    return {};
  }
}
