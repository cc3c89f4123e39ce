// Rules that keep imports pointing down: games, then modules, then the core.
/** @import { Node, Rule } from './types.ts' */
import { ENTRY_POINTS, folderIn, fromRoot, importedPath, isTestCode } from './project.js';
import { constantText } from './syntax.js';

const DETERMINISTIC = /^shared\/src\/(index\.ts$|(math|state|rules|space|modules|games)\/)/;
const REGISTRY = /^\w+\/src\/games\/index\.ts$/;
const HOOKS = ['server/src/hooks.ts', 'client/src/hooks.ts'];
/** The folder under `games` that is no game: all games may import it. */
const COMMON = 'common';

/**
 * A rule that judges every import and re-export. `path` is empty for a package from outside.
 * @param {(importer: string, path: string, specifier: string) => string | undefined} faultOf
 * @returns {Rule}
 */
function importRule(faultOf) {
  return {
    create(context) {
      const importer = fromRoot(context.filename);
      /** @param {Node} node */
      const check = (node) => {
        const source = 'source' in node && node.source;
        const specifier = source && constantText(source);
        if (!source || !specifier) return;
        const message = faultOf(importer, importedPath(importer, specifier), specifier);
        if (message) context.report({ node: source, message });
      };
      return {
        ImportDeclaration: check,
        ImportExpression: check,
        ExportAllDeclaration: check,
        ExportNamedDeclaration: check,
        TSImportType: check,
      };
    },
  };
}

export const noOutsideImport = importRule((importer, path, specifier) => {
  if (DETERMINISTIC.test(path) && !path.endsWith('.test.ts')) return undefined;
  if (path === 'shared/src/testing/index.ts') {
    return isTestCode(importer)
      ? undefined
      : `Rules cannot import '${specifier}'. If only tests use this file, start its name with test-.`;
  }
  return `Rules cannot import '${specifier}': it is not checked for determinism. Use the kit's entry points, shared/src/games/${COMMON} for your own helpers, and tick.emit() to reach the view. If you know it to be exact, say why above it: // oxlint-disable-next-line lockstep/no-outside-import -- REASON`;
});

export const noGameImport = importRule((importer, path) => {
  const game = folderIn('games', path);
  if (!game || REGISTRY.test(importer) || HOOKS.includes(importer)) return undefined;
  if (game === COMMON) {
    const isKit = /^\w+\/src\/(?!games\/)/.test(importer);
    return isKit ? `games/${COMMON} belongs to the games. The kit cannot import it.` : undefined;
  }
  const own = folderIn('games', importer);
  if (own) {
    return own === game
      ? undefined
      : `Only ${game} may import its own files, so that it can be deleted. Move what games share to games/${COMMON}.`;
  }
  // Elsewhere, a game's own files are those in a folder of its name, or named after it: e2e/tests/tag.spec.ts.
  const isNamedAfterIt = importer.split('/').some((part) => part.split('.')[0] === game);
  if (isNamedAfterIt && !folderIn('modules', importer)) return undefined;
  return `Only a folder named ${game} may import that game, so that it can be deleted. Use the registry, games/index.ts, or the test game.`;
});

export const noModuleImport = importRule((importer, path) => {
  const module = folderIn('modules', path);
  const isCore = /^\w+\/src\/(?!games\/|modules\/)/.test(importer) && !HOOKS.includes(importer);
  if (!module || !isCore) return undefined;
  return `The core cannot import the ${module} module, or every game would download it. Move what both need into the core, or let the game pass it in.`;
});

export const noPrivateImport = importRule((importer, path, specifier) => {
  const module = folderIn('modules', importer);
  if (!module && !folderIn('games', importer)) return undefined;
  const side = /^(shared|client|server)\/src\//.exec(path)?.[1];
  if (!side || ENTRY_POINTS.has(specifier)) return undefined;
  if (module && path.startsWith(`${importer.split('/')[0]}/src/modules/${module}/`)) return undefined;
  if (REGISTRY.test(path)) {
    if (!module && isTestCode(importer)) return undefined;
    return `'${specifier}' lists every game, so only a game's tests may import it. Import the files that you need.`;
  }
  // no-game-import judges these.
  if (path.startsWith(`${side}/src/games/`)) return undefined;
  return `The path '${specifier}' is private to the kit, and may change in an upgrade. ${publicWayTo(path)}`;
});

/**
 * Names the entry point whose folder is nearest above a file.
 * @param {string} path
 */
function publicWayTo(path) {
  const module = folderIn('modules', path);
  const [nearest] = [...ENTRY_POINTS]
    .filter(([, file]) => path.startsWith(file.replace(/[^/]+$/, '')) && folderIn('modules', file) === module)
    .sort(([, a], [, b]) => b.length - a.length);
  if (nearest) return `Import from '${nearest[0]}', or copy what it lacks into your own folder.`;
  return module
    ? `Name the module's index.ts in the exports of ${path.split('/')[0]}/package.json, and import that name.`
    : 'Copy what you need into your own folder.';
}
