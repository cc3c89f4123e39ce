import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PROJECT_ROOT } from '../server/src/project-root.ts';
import { PROBLEMS } from '../shared/src/protocol/problems.ts';
import { HAS_SHIPPED_GAMES, readText } from './support/manual.ts';

/** The lines that name a code which never travels, and so is not in PROBLEMS. */
const LOCAL_CODE = /(?:problemCode: |readonly code: |\.drop\(|countRefusal\()'.*/g;

function localCodesIn(folder: string): string[] {
  return readdirSync(join(PROJECT_ROOT, folder), { recursive: true, encoding: 'utf8' })
    .filter((path) => /(?<!\.test)\.tsx?$/.test(path))
    .flatMap((path) => readText(join(folder, path)).match(LOCAL_CODE) ?? [])
    .flatMap((line) => line.match(/(?<=')[A-Z_]+(?=')/g) ?? []);
}

test.runIf(HAS_SHIPPED_GAMES)('errors.md gives every code once, with a cause and a cure', () => {
  const codes = new Set([...Object.keys(PROBLEMS), ...['client/src', 'server/src'].flatMap(localCodesIn)]);
  const rows = readText('docs/errors.md').matchAll(/^\| (`.*?) \| \S.*? \| \S.*? \|$/gm);
  const listed = [...rows].flatMap(([, cell]) => cell.match(/[A-Z_]+/g));
  expect(listed.sort()).toEqual([...codes].sort());
});
