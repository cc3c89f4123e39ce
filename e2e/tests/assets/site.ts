// A page of its own for the module: built by the client's Vite config, and served as the relay serves the game.
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { pageFiles } from '../../../server/src/page/files.ts';
import { PROJECT_ROOT } from '../../../server/src/project-root.ts';
import { readSettings } from '../../../server/src/config/settings.ts';
import { build, type Plugin } from 'vite';

const root = join(import.meta.dirname, 'site');

/** `PAGE.example.ts` is the example that opens docs/PAGE.md, with its function made global. */
const examples: Plugin = {
  name: 'examples',
  resolveId: (id) => (id.endsWith('.example.ts') ? join(root, basename(id)) : undefined),
  load(id) {
    if (!id.endsWith('.example.ts')) return undefined;
    const page = readFileSync(join(PROJECT_ROOT, 'docs', `${basename(id, '.example.ts')}.md`), 'utf8');
    return /```ts\r?\n([^]*?)```/.exec(page)?.[1].replace(/export function (\w+)/, 'window.$1 = function');
  },
};

/** Its address has a sub-path. */
export async function startSite(): Promise<{ url: string; stop(): void }> {
  const folder = mkdtempSync(join(tmpdir(), 'lockstep-site-'));
  await build({
    root,
    configFile: join(PROJECT_ROOT, 'client', 'vite.config.ts'),
    configLoader: 'native',
    logLevel: 'error',
    plugins: [examples],
    build: { outDir: join(folder, 'games', 'range') },
  });
  const server = createServer(pageFiles(folder, readSettings({}))).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/games/range/`,
    stop() {
      server.close().closeAllConnections();
      rmSync(folder, { recursive: true });
    },
  };
}
