// `npm run dev`: the relay, with Vite serving the page from source on the same port.
import { randomBytes } from 'node:crypto';
import { utimesSync, watchFile } from 'node:fs';
import { join, normalize } from 'node:path';
import { parseArgs } from 'node:util';
import { createServer } from 'vite';
import { hashRules, rulesFiles, projectFingerprints } from './fingerprint.ts';
import { pageConstants } from './page/constants.ts';
import { pageHeaders } from './page/headers.ts';
import { PROJECT_ROOT } from './project-root.ts';
import { serve } from './serve.ts';
import type { MakePageHandler } from './server.ts';

const WATCH_INTERVAL_MS = 1000;

const rules = rulesFiles(PROJECT_ROOT);
const rulesPaths = new Set(rules.map((file) => join(PROJECT_ROOT, file)));
const packageFiles = rules.filter((file) => file.includes('node_modules/'));

const servePage: MakePageHandler = async (http, settings) => {
  const origins = settings.ALLOWED_ORIGINS;
  const cspNonce = randomBytes(16).toString('hex');
  const vite = await createServer({
    root: join(PROJECT_ROOT, 'client'),
    // The usual loader writes a temporary file, which the watcher would take for a change.
    configLoader: 'native',
    define: pageConstants(),
    html: { cspNonce },
    // Vite keeps its copies of npm packages until the lock file or a plugin's name changes.
    plugins: [{ name: `rules-packages-${hashRules(PROJECT_ROOT, packageFiles)}` }],
    server: {
      middlewareMode: true,
      ws: { server: http },
      allowedHosts: origins.includes('*') || origins.map((origin) => new URL(origin).hostname),
      // With whatever these import. Left alone, it is the whole project, server/src/hooks.ts included.
      fs: { allow: ['client', 'shared', 'node_modules'].map((folder) => join(PROJECT_ROOT, folder)) },
      // A change to the rules restarts the whole dev server, and the page reloads once it is back.
      watch: { ignored: (path) => isShared(normalize(path)) },
    },
    // A missing file is a 404, as in the build.
    appType: 'mpa',
  });
  const headers = pageHeaders(settings, cspNonce);
  return (request, response) => vite.middlewares(request, response.setHeaders(headers));
};

function isShared(path: string): boolean {
  return path.startsWith(join(PROJECT_ROOT, 'shared')) || rulesPaths.has(path);
}

/**
 * `tsx watch` restarts this program when a file that it has loaded changes, but passes over npm packages and
 * some other folders. So if the program outlives a change to the rules, it touches a file that is watched.
 */
function restartSoon(): void {
  setTimeout(() => utimesSync(import.meta.filename, new Date(), new Date()), WATCH_INTERVAL_MS);
}

for (const path of [...rulesPaths, join(import.meta.dirname, 'hooks.ts')])
  watchFile(path, { interval: WATCH_INTERVAL_MS }, restartSoon);

// As with Vite, `--host` alone means every address.
const { host } = parseArgs({ options: { host: { type: 'string' } }, strict: false }).values;
const overrides = {
  // The watcher restarts the server with SIGTERM, and should not wait for a match to end.
  DRAIN_SECONDS: '0',
  ...(host && { HOST: host === true ? '0.0.0.0' : host }),
};
await serve(projectFingerprints(), servePage, overrides, { isLocalByDefault: true });
