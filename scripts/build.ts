// Builds the page into dist/client and the relay into dist/server. `--if-stale` skips a build that is current.
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import type { Plugin, Rolldown } from 'vite';
import { pageConstants } from '../server/src/page/constants.ts';
import { compressPageFiles } from '../server/src/page/compress.ts';
import { listHashedFiles } from '../server/src/page/files.ts';
import { isCurrent, makeStamp } from './build-stamp.ts';

const root = join(import.meta.dirname, '..');
const stampPath = join(root, 'dist', 'built-from.txt');
const define = readConstants();
const options = JSON.stringify(define);
const isBuilt = existsSync(stampPath) && isCurrent(readFileSync(stampPath, 'utf8'), root, options);

if (!isBuilt || !process.argv.includes('--if-stale')) {
  // On standard error, which keeps the output of `npm pack --json` clean.
  console.error('Building…');
  rmSync(stampPath, { force: true });
  const { build } = await import('vite');
  const readFiles: string[] = [];
  const buildIn = async (folder: string): Promise<Rolldown.RolldownOutput> => {
    const plugins = (): Plugin[] => [listReadFiles(folder, readFiles)];
    const built = await build({
      root: folder,
      define,
      plugins: plugins(),
      worker: { plugins },
      logLevel: 'warn',
    });
    return built as Rolldown.RolldownOutput;
  };
  const madeNames = (await buildIn(join(root, 'client'))).output.map(({ fileName }) => fileName);
  await buildIn(join(root, 'server'));
  listHashedFiles(join(root, 'dist', 'client'), madeNames);
  compressPageFiles(join(root, 'dist', 'client'), join(root, 'node_modules', '.cache', 'brotli'));
  writeFileSync(stampPath, makeStamp(root, readFiles, options));
}

/** A fault in .env, or an import that leads nowhere, needs no stack. */
function readConstants(): Record<string, string> {
  try {
    return pageConstants();
  } catch (error) {
    console.error((error as Error).message);
    process.exit(1);
  }
}

function listReadFiles(folder: string, list: string[]): Plugin {
  return {
    name: 'list-read-files',
    generateBundle(_, bundle) {
      const assets = Object.values(bundle).flatMap((file) =>
        file.type === 'asset' ? file.originalFileNames : [],
      );
      // A name with a zero in it is made up by a plugin.
      for (const id of [...this.getModuleIds(), ...assets].filter((name) => !name.includes('\0')))
        list.push(relative(root, resolve(folder, id.split('?')[0])).replaceAll('\\', '/'));
    },
  };
}
