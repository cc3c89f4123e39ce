// Builds the page into dist/client and the relay into dist/server. `--if-stale` skips a build that is current.
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readEnvFile } from '../server/src/env-file.ts';
import { hashSources } from '../server/src/fingerprint.ts';
import { compressPageFiles } from '../server/src/page-files.ts';

const root = join(import.meta.dirname, '..');
const stampPath = join(root, 'dist', 'built-from.txt');
const sources = ['shared', 'server', 'client', 'package.json', 'package-lock.json', '.env'];
const stamp = `${hashSources(root, sources)} ${process.env.VITE_RELAY_URL ?? ''}`;
const isCurrent = existsSync(stampPath) && readFileSync(stampPath, 'utf8') === stamp;

if (!isCurrent || !process.argv.includes('--if-stale')) {
  // The page's build reads this file too, but would report a fault in it with a stack.
  try {
    readEnvFile(join(root, '.env'));
  } catch (error) {
    console.error((error as Error).message);
    process.exit(1);
  }
  // On standard error, which keeps the output of `npm pack --json` clean.
  console.error('Building…');
  rmSync(stampPath, { force: true });
  const { build } = await import('vite');
  for (const workspace of ['client', 'server'])
    await build({ root: join(root, workspace), logLevel: 'warn' });
  compressPageFiles(join(root, 'dist', 'client'));
  writeFileSync(stampPath, stamp);
}
