import { join } from 'node:path';
import { type Plugin, runnerImport } from 'vite';
import type { Game } from '../shared/src/index.ts';
import { type MenuFacts, menuFactsOf } from './src/shell/menu-facts.ts';

const REGISTRY = join(import.meta.dirname, '..', 'shared', 'src', 'games', 'index.ts');

/** Gives the page `BUILT_MENU_FACTS`, so that the menu offers each game's modes without downloading its rules. */
export function gameModes(): Plugin {
  return {
    name: 'game-modes',
    config: async () => ({ define: { BUILT_MENU_FACTS: JSON.stringify(await readFacts()) } }),
  };
}

async function readFacts(): Promise<[gameId: string, MenuFacts][]> {
  try {
    const { module } = await runnerImport<{ games: readonly Game[] }>(REGISTRY);
    return module.games.map((game) => [game.id, menuFactsOf(game)]);
  } catch (error) {
    // `npm install` builds too, and must not fail over a game that is half written.
    console.warn(`The menu will offer no modes, because the rules threw as they loaded. ${String(error)}`);
    return [];
  }
}
