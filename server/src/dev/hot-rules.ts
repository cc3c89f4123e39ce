// Brings an edit of a game's rules to the relay first, and then to the pages as a hot update.
import { join, normalize } from 'node:path';
import { type EnvironmentModuleNode, normalizePath, type Plugin } from 'vite';
import { menuFactsOf } from '../../../client/src/shell/menu/menu-facts.ts';
import { PROJECT_ROOT } from '../project-root.ts';
import { GAMES_FOLDER } from './bundle.ts';
import { isLevelSource, remakeLevels } from './levels.ts';
import type { LiveRules } from './live-rules.ts';
import type { DevRooms } from './rooms.ts';

/** The page accepts every update of a game here. */
const PAGE_REGISTRY = normalizePath(join(PROJECT_ROOT, 'client', 'src', 'games', 'index.ts'));

export function hotRules(rules: LiveRules, rooms: DevRooms): Plugin {
  /** Edited since the rules last loaded. Pages keep their old code until then. */
  const waiting = new Set<EnvironmentModuleNode>();
  return {
    name: 'hot-rules',
    configureServer: ({ watcher }) => void watcher.add([GAMES_FOLDER, ...rules.files]),

    // In dev, Vite's constants are globals. These two thus change along with the code that they describe.
    transform(code, id) {
      if (id.split('?')[0] !== PAGE_REGISTRY) return undefined;
      const facts = rules.games.map((game) => [game.id, menuFactsOf(game)]);
      const constants = JSON.stringify({ BUILT_FINGERPRINTS: rules.fingerprints, BUILT_MENU_FACTS: facts });
      return { code: `${code}\nObject.assign(globalThis, ${constants});`, map: null };
    },

    async hotUpdate({ file, modules, read, type, server }) {
      const path = normalize(file);
      if (this.environment.name !== 'client') return undefined;
      const isRules =
        rules.files.includes(path) || (rules.fault !== undefined && path.startsWith(GAMES_FOLDER));
      const isLevel = isLevelSource(path);
      if (!isRules && !isLevel) return undefined;
      // An editor may still be writing it.
      if (type !== 'delete') await read();
      for (const module of modules) waiting.add(module);
      // The new data is an edit too, and takes the picture along. A refusal comes up again below, as a fault.
      if (isLevel && (await remakeLevels().catch(() => [])).length > 0) return [];
      await rooms.takeEdit(path);
      if (rules.fault) {
        server.config.logger.error(rules.fault);
        return [];
      }
      server.watcher.add(rules.files);
      const { moduleGraph } = this.environment;
      const registry = [...(moduleGraph.getModulesByFile(PAGE_REGISTRY) ?? [])];
      for (const module of registry) moduleGraph.invalidateModule(module);
      const updated = [...waiting, ...registry];
      waiting.clear();
      return updated;
    },
  };
}
