// Makes the page into the one file that a game portal takes. docs/shipping.md describes it.
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { zipSync } from 'fflate';
import { build, normalizePath, type Rolldown } from 'vite';
import { pageConstants } from '../server/src/page/constants.ts';
import { relayOf, unusedDecoders } from './zip-contents.ts';

const USAGE = 'npm run zip -- [--relay https://relay.example/] [--out game.zip]';

try {
  const { values } = parseArgs({
    options: { relay: { type: 'string' }, out: { type: 'string', default: 'game.zip' } },
  });
  // npm keeps for itself an option that comes before `--`.
  if (process.env.npm_config_relay || process.env.npm_config_out) throw new Error('Options go after `--`.');
  if (!/\.zip$/i.test(values.out)) throw new Error(`--out names a .zip file, not '${values.out}'.`);
  const relay = values.relay === undefined ? null : relayOf(values.relay);
  const files = await buildPage(relay);
  const zip = zipSync(Object.fromEntries(files), { level: 9 });
  writeFileSync(resolve(process.env.INIT_CWD ?? '', values.out), zip);

  const unpacked = [...files.values()].reduce((sum, { length }) => sum + length, 0);
  console.log(
    `${values.out}: ${megabytes(zip.length)}, ${files.size} files, ${megabytes(unpacked)} unpacked.`,
  );
  console.log(
    relay
      ? `It plays online through ${relay}. Add the origin that serves the page to that relay's ALLOWED_ORIGINS.`
      : 'It offers offline play alone. For online play, give --relay.',
  );
} catch (error) {
  console.error(`${(error as Error).message}\n  ${USAGE}`);
  process.exitCode = 1;
}

/** By path. It is built apart from dist, which a running relay may be serving. */
async function buildPage(relay: string | null): Promise<Map<string, Buffer>> {
  const outDir = mkdtempSync(join(tmpdir(), 'zip-'));
  try {
    const { output } = (await build({
      root: join(import.meta.dirname, '..', 'client'),
      define: { ...pageConstants(), BUILT_RELAY_URL: JSON.stringify(relay) },
      build: { outDir, license: { fileName: 'licenses.txt' } },
      logLevel: 'warn',
    })) as Rolldown.RolldownOutput;
    const files = new Map(
      readdirSync(outDir, { recursive: true, encoding: 'utf8' })
        .filter((path) => statSync(join(outDir, path)).isFile())
        .map((path) => [normalizePath(path), readFileSync(join(outDir, path))]),
    );
    for (const path of unusedDecoders(output, files)) files.delete(path);
    return files;
  } finally {
    rmSync(outDir, { recursive: true, force: true });
  }
}

function megabytes(bytes: number): string {
  return `${(bytes / 1e6).toFixed(2)} MB`;
}
