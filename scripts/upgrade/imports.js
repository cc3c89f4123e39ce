// Finds imports that no longer lead to what they name, or that the lint refuses, and says where each name is now.
import { posix } from 'node:path';
import { readJson } from './manifests.js';
import { gameOf } from './owners.js';

const IMPORT = /^(?:import|export) ([^'"=;]*?)\s*from ['"]([^'"]+)['"]/gm;
const DECLARED = /^export (?:async |abstract )?(?:const|let|function\*?|class|interface|type|enum) (\w+)/gm;
const KIT_CODE = /^(shared|client|server)\/src\/(?!games\/)/;
const LINT_RULE = 'lockstep/no-private-import';

/** What `{ a, type B, c as d }` lists: each name, what it is called after `as`, and whether it is only a type. */
function itemsIn(clause) {
  const [, allTypes, list = ''] = /(type )?\{([^}]*)\}/.exec(clause) ?? [];
  return [...list.matchAll(/(type )?(\w+)(?: as (\w+))?/g)].map(([, type, name, alias = name]) => ({
    name,
    alias,
    isType: Boolean(allTypes ?? type),
  }));
}

/** `texts` has the project's TypeScript by path. Returns a function that gives a file's faults as { index, cure }. */
export function importChecker(texts, kitFiles) {
  const workspaces = ['shared', 'client', 'server'].map((folder) => ({
    folder,
    ...readJson(kitFiles, `${folder}/package.json`),
  }));
  const entryPoints = new Map(
    workspaces.flatMap(({ folder, name, exports = {} }) =>
      Object.entries(exports).map(([key, file]) => [posix.join(name, key), posix.join(folder, file)]),
    ),
  );

  function targetOf(importer, specifier) {
    if (specifier.startsWith('.')) return posix.join(posix.dirname(importer), specifier);
    const workspace = workspaces.find(({ name }) => specifier.startsWith(`${name}/`));
    const inside = workspace && `${workspace.folder}/src${specifier.slice(workspace.name.length)}`;
    return entryPoints.get(specifier) ?? inside ?? '';
  }

  function offers(path, wanted) {
    const find = (pattern) => [...(texts.get(path) ?? '').matchAll(pattern)].map(([, found]) => found);
    const isWanted = ({ alias, isType }) => alias === wanted.name && (wanted.isType || !isType);
    return (
      find(DECLARED).includes(wanted.name) ||
      find(/^export ((?:type |const )?\{[^}]*\})/gm)
        .flatMap(itemsIn)
        .some(isWanted) ||
      find(/^export \* from '(.+)'/gm).some((from) => offers(targetOf(path, from), wanted))
    );
  }

  /** An entry point if one will do, or else a file. `target` comes first, as two files may export one name. */
  function homeOf(importer, target, willDo) {
    const files = [target, ...texts.keys()].filter(
      (path) => path.split('/')[0] === target.split('/')[0] && !gameOf(path) && willDo(path),
    );
    const [entry] = files.flatMap((path) => [...entryPoints].find(([, file]) => file === path)?.[0] ?? []);
    if (entry) return `'${entry}'`;
    if (files.length === 0) return undefined;
    const path = posix.relative(posix.dirname(importer), files[0]).replace(/^(?!\.)/, './');
    const isRefused = gameOf(importer) && KIT_CODE.test(files[0]);
    return isRefused ? `'${path}', under // oxlint-disable-next-line ${LINT_RULE}` : `'${path}'`;
  }

  function curesFor(importer, [, clause, specifier]) {
    const target = targetOf(importer, specifier);
    const isKits = KIT_CODE.test(target) || kitFiles.has(target) || !texts.has(target);
    if (!target.endsWith('.ts') || !isKits || target.includes('/games/')) return [];
    const isAllowed = texts.get(importer).includes(LINT_RULE);
    const isRefused = gameOf(importer) && KIT_CODE.test(target) && !isAllowed;
    const isUsable =
      texts.has(target) && (entryPoints.has(specifier) || (specifier.startsWith('.') && !isRefused));
    const items = itemsIn(clause);
    const namesByHome = new Map();
    if (items.length === 0 && !isUsable)
      namesByHome.set(
        homeOf(importer, target, (path) => path === target && texts.has(path)),
        ['this'],
      );
    for (const item of items.filter((each) => !isUsable || !offers(target, each))) {
      const home = homeOf(importer, target, (path) => offers(path, item));
      namesByHome.set(home, [...(namesByHome.get(home) ?? []), item.name]);
    }
    return [...namesByHome].map(([home, names]) =>
      home ? `Import ${names.join(', ')} from ${home}.` : `The kit no longer has ${names.join(', ')}.`,
    );
  }

  return (path) =>
    [...texts.get(path).matchAll(IMPORT)].flatMap((match) =>
      curesFor(path, match).map((cure) => ({ index: match.index, cure })),
    );
}
