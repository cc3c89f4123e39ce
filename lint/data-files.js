// Numbers that reach the rules from a JSON file, where the rules for source cannot see them.
/** @import { Node, Rule } from './types.ts' */
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { fromRoot, importedPath, ROOT } from './project.js';
import { constantText } from './syntax.js';

/** The kit's own formats, such as a map's, have readers that make their decimals fixed. */
const OWN_FORMAT = /^lockstep-arena-/;

/** @type {Rule} */
export const noDataFraction = {
  create(context) {
    /** @param {Node} node */
    const check = (node) => {
      const source = 'source' in node && node.source;
      const specifier = source && constantText(source);
      if (!source || !specifier || !specifier.endsWith('.json')) return;
      const data = readJson(importedPath(fromRoot(context.filename), specifier));
      if (OWN_FORMAT.test(String(Object(data).format))) return;
      const [first] = fractionsIn(data, '');
      if (!first) return;
      const message = `'${specifier}' has the fraction ${first.value} at ${first.path || 'its top'}. Write it as the string "${first.value}" and read it with fx(), or count in a smaller unit.`;
      context.report({ node: source, message });
    };
    return { ImportDeclaration: check, ExportAllDeclaration: check, ExportNamedDeclaration: check };
  },
};

/**
 * Undefined for a file that is missing or is not JSON, which the type checker reports.
 * @param {string} path
 * @returns {unknown}
 */
function readJson(path) {
  try {
    return JSON.parse(readFileSync(resolve(ROOT, path), 'utf8').trim());
  } catch {
    return undefined;
  }
}

/**
 * @param {unknown} value
 * @param {string} path
 * @returns {Generator<{ path: string, value: number }>}
 */
function* fractionsIn(value, path) {
  if (typeof value === 'number' && !Number.isInteger(value)) yield { path, value };
  if (typeof value !== 'object' || value === null) return;
  for (const [key, inner] of Object.entries(value))
    yield* fractionsIn(inner, Array.isArray(value) ? `${path}[${key}]` : path ? `${path}.${key}` : key);
}
