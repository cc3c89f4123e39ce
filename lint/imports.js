/** @import { Context, Node, Rule } from './types.ts' */
import { dirname, posix, relative, resolve, sep } from 'node:path';
import { constantText } from './syntax.js';

const ROOT = resolve(import.meta.dirname, '..');
const SHARED_PACKAGE = /^@[\w-]+\/shared(?:\/(.+))?$/;
const DETERMINISTIC = /^shared\/src\/(index\.ts$|(math|state|rules|space|games)\/)/;
const REGISTRY = /^\w+\/src\/games\/index\.ts$/;
const GAME = /^\w+\/src\/games\/([^/.]+)(\/|$)/;

/** @param {string} path */
function fromRoot(path) {
  return relative(ROOT, path).replaceAll(sep, '/');
}

/**
 * Handlers that call `visit` for every import and re-export, with the path from the project's root.
 * The path is empty for a package from outside.
 * @param {Context} context
 * @param {(path: string, source: Node) => void} visit
 */
function onImport(context, visit) {
  /** @param {Node} node */
  const handler = (node) => {
    const source = 'source' in node && node.source;
    const specifier = source && constantText(source);
    if (!source || !specifier) return;
    const shared = SHARED_PACKAGE.exec(specifier);
    if (shared) visit(posix.join('shared/src', shared[1] ?? 'index.ts'), source);
    else
      visit(specifier.startsWith('.') ? fromRoot(resolve(dirname(context.filename), specifier)) : '', source);
  };
  return {
    ImportDeclaration: handler,
    ImportExpression: handler,
    ExportAllDeclaration: handler,
    ExportNamedDeclaration: handler,
    TSImportType: handler,
  };
}

/** @type {Rule} */
export const noOutsideImport = {
  create: (context) =>
    onImport(context, (path, node) => {
      if (DETERMINISTIC.test(path) && !path.endsWith('.test.ts')) return;
      context.report({
        node,
        message: `Rules cannot import '${constantText(node)}': it is not checked for determinism. Use the kit's index.ts, and tick.emit() to reach the view.`,
      });
    }),
};

/** @type {Rule} */
export const noGameImport = {
  create(context) {
    const importer = fromRoot(context.filename);
    if (REGISTRY.test(importer)) return {};
    // A game's own files are those in a folder of its name, or named after it: e2e/tests/tag.spec.ts.
    const names = importer.split('/').map((part) => part.split('.')[0]);
    return onImport(context, (path, node) => {
      const game = GAME.exec(path)?.[1];
      if (!game || names.includes(game)) return;
      context.report({
        node,
        message: `Only a folder named ${game} may import that game, so that it can be deleted. Use the registry, games/index.ts, or the test game.`,
      });
    });
  },
};
