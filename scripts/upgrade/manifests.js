// Merges package.json and the lock file by key. By line, any two new dependencies would conflict.
import { isDeepStrictEqual } from 'node:util';
import { Refusal } from './git.js';

export const LOCK = 'package-lock.json';
export const MANIFEST = /(^|\/)package\.json$/;

export function readJson(files, path) {
  if (!files.has(path)) return undefined;
  try {
    // trim() also drops a byte order mark.
    return JSON.parse(Buffer.from(files.get(path).text, 'latin1').toString().trim());
  } catch (error) {
    throw new Refusal(`${path} is not valid JSON: ${error.message}`);
  }
}

export function jsonText(value, model = '') {
  const text = `${JSON.stringify(value, null, /^[ \t]+/m.exec(model)?.[0] ?? 2)}\n`;
  return Buffer.from(text).toString('latin1');
}

/** Where both changed one value, the user's stays, and `onKept` hears of it. */
function mergeJson(base, own, next, onKept, keys = []) {
  if (isDeepStrictEqual(next, base) || isDeepStrictEqual(next, own)) return own;
  if (isDeepStrictEqual(own, base)) return next;
  // A locked package is taken whole, and is the user's choice only if its version is.
  if (keys.at(-1)?.includes('node_modules/')) return own?.version === base?.version ? next : (own ?? next);
  if (Array.isArray(own) && Array.isArray(next)) {
    const isOld = (item) => base?.includes(item);
    return [
      ...new Set([
        ...own.filter((item) => next.includes(item) || !isOld(item)),
        ...next.filter((item) => !isOld(item)),
      ]),
    ];
  }
  if (![own ?? {}, next ?? {}].every((value) => value.constructor === Object)) {
    onKept(keys.join('.'), next);
    return own;
  }
  const names = Object.keys({ ...own, ...next });
  if (/dependencies$|^packages$/i.test(keys.at(-1))) names.sort((a, b) => a.localeCompare(b, 'en'));
  return Object.fromEntries(
    names.map((name) => [name, mergeJson(base?.[name], own?.[name], next?.[name], onKept, [...keys, name])]),
  );
}

/** Returns the merged text. `versions` are the files of base, own and next. */
export function mergeManifest(path, versions, isImported, notes) {
  const [base, own, next] = versions.map((files) => readJson(files, path));
  // Under a name of the user's, the version is theirs too.
  if (own.name !== base?.name) Object.assign(next, { name: base?.name, version: base?.version });
  for (const kind of ['dependencies', 'devDependencies']) {
    for (const [name, range] of Object.entries(base?.[kind] ?? {})) {
      const isDropped = !next.dependencies?.[name] && !next.devDependencies?.[name];
      if (isDropped && isImported(name)) next[kind] = { ...next[kind], [name]: range };
    }
  }
  const merged = mergeJson(base, own, next, (key, value) => {
    if (path === LOCK || key === 'version') return;
    notes.push(`${path}: your ${key} stays. The kit now has ${JSON.stringify(value) ?? 'none'}.`);
  });
  const model = versions[1].get(path).text;
  return isDeepStrictEqual(merged, own) ? model : jsonText(merged, model);
}
