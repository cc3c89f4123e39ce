import { posix } from 'node:path';
import { expect, test } from 'vitest';
import { HAS_SHIPPED_GAMES, readText } from './support/manual.ts';

test.runIf(HAS_SHIPPED_GAMES)(
  'the path of a key press has at most twelve files, and each holds what is said of it',
  () => {
    const [, section] = readText('docs/how-it-works.md').match(/^## One key press\n([^]*?)^## /m);
    const rows = [...section.matchAll(/^\| \d+ +\| \[.*?\]\((.*?)\) *\|(.*)/gm)];
    expect(rows.length).toBeGreaterThan(0);
    expect(rows.length).toBeLessThanOrEqual(12);
    for (const [, link, words] of rows) {
      const source = readText(posix.join('docs', link));
      for (const [, name] of words.matchAll(/`(\w+)`/g)) expect(source, link).toContain(`${name}(`);
    }
  },
);
