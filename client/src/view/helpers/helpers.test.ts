import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';

const helpers = readdirSync(import.meta.dirname).filter((name) => !name.endsWith('.test.ts'));

test.each(helpers)('%s imports only what a game could', (name) => {
  const text = readFileSync(join(import.meta.dirname, name), 'utf8');
  const sources = [...text.matchAll(/(?:from|import)[ (]'(.+?)'/g)].map(([, source]) => source);
  expect(sources.filter((source) => !['three', '@lockstep-arena/shared'].includes(source))).toEqual([
    '../public.ts',
  ]);
});
