// What the page knows of the games before it downloads any. A game that is not registered adds nothing to a build.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { normalizePath, type Plugin, runnerImport } from 'vite';
import type { Game } from '../shared/src/index.ts';
import type { GameEntry } from './src/shell/loading/game-entry.ts';
import { type MenuFacts, menuFactsOf } from './src/shell/menu/menu-facts.ts';

const ROOT = join(import.meta.dirname, '..');

/** Gives the page `BUILT_MENU_FACTS`, and the modules that client/src/virtual.d.ts declares. */
export function registeredGames(): Plugin {
  let ids: string[] = [];
  const sources: Record<string, () => string> = {
    'virtual:cards': () => cardsSource(ids),
    'virtual:frozen-rules': () => frozenSource(ids),
  };
  return {
    name: 'registered-games',
    async config() {
      const [entries, games] = await Promise.all([readEntries(), readRegistry<Game>('shared', 'games')]);
      const facts = games.map((game): [string, MenuFacts] => [game.id, menuFactsOf(game)]);
      ids = (entries.length > 0 ? entries.map(({ game }) => game) : games).map(({ id }) => id);
      return { define: { BUILT_MENU_FACTS: JSON.stringify(facts) } };
    },
    resolveId: (id) => (Object.hasOwn(sources, id) ? `\0${id}` : undefined),
    load: (id) => (id.startsWith('\0virtual:') ? sources[id.slice(1)]?.() : undefined),
  };
}

export function readEntries(): Promise<readonly GameEntry[]> {
  return readRegistry('client', 'clientGames');
}

async function readRegistry<Entry>(side: string, name: string): Promise<readonly Entry[]> {
  const path = `${side}/src/games/index.ts`;
  try {
    return (await runnerImport<Record<string, Entry[]>>(join(ROOT, path))).module[name];
  } catch (error) {
    // `npm install` builds too, and must not fail over a game that is half written.
    console.warn(`The menu will lack modes or a title, because ${path} threw as it loaded. ${String(error)}`);
    return [];
  }
}

function cardsSource(ids: readonly string[]): string {
  const patterns = ids.map((id) => `/src/games/${id}/card.{webp,jpg,png}`);
  return `export default import.meta.glob(${JSON.stringify(patterns)}, { eager: true, import: 'default' });`;
}

/** Each file is a download of its own, made only when a replay needs it. */
function frozenSource(ids: readonly string[]): string {
  const entries = ids
    .map((id) => `shared/src/games/${id}/frozen`)
    .filter((folder) => existsSync(join(ROOT, folder)))
    .flatMap((folder) => readdirSync(join(ROOT, folder)).map((name) => `${folder}/${name}`))
    .filter((path) => path.endsWith('.js'))
    .map((path) => `'${path}': () => import(${JSON.stringify(normalizePath(join(ROOT, path)))})`);
  return `export default { ${entries.join(', ')} };`;
}
