// Runs the test that docs/saves.md opens with.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe } from 'vitest';
import { HAS_SHIPPED_GAMES, openingOf, withKitByPath } from './support/manual.ts';

describe.runIf(HAS_SHIPPED_GAMES)('the example of saves.md', async () => {
  if (!HAS_SHIPPED_GAMES) return;
  const folder = mkdtempSync(join(tmpdir(), 'saves-page-'));
  const source = withKitByPath(openingOf('saves').join('\n'));
  try {
    writeFileSync(join(folder, 'example.ts'), source);
    await import(join(folder, 'example.ts'));
  } finally {
    rmSync(folder, { recursive: true });
  }
});
