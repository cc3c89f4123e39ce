// `npm run dev`: the relay, with Vite serving the page from source on the same port.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { utimesSync, watch, watchFile } from 'node:fs';
import { join, normalize } from 'node:path';
import { parseArgs } from 'node:util';
import { createServer } from 'vite';
import { GAMES_FOLDER, isKit, removeBundles } from './dev/bundle.ts';
import { hotRules } from './dev/hot-rules.ts';
import { LiveRules } from './dev/live-rules.ts';
import { DevRooms } from './dev/rooms.ts';
import { Tabs } from './dev/tabs.ts';
import { hashRules, REGISTRY, rulesFiles } from './fingerprint.ts';
import { pageConstants } from './page/constants.ts';
import { pageHeaders } from './page/headers.ts';
import { PROJECT_ROOT } from './project-root.ts';
import { serve } from './serve.ts';
import type { MakePageHandler } from './server.ts';

const WATCH_INTERVAL_MS = 1000;

process.on('exit', removeBundles);
const rules = new LiveRules();
await rules.reload();
while (rules.fault) {
  console.error(`${rules.fault}

The dev server starts once that is mended.`);
  // The fault may be a level's, which is among the views' files.
  const watchers = [GAMES_FOLDER, join(PROJECT_ROOT, 'client', 'src', 'games')].map((folder) =>
    watch(folder, { recursive: true }),
  );
  await Promise.race(watchers.map((watcher) => once(watcher, 'change')));
  for (const watcher of watchers) watcher.close();
  await rules.reload();
}
const tabs = new Tabs();
const rooms = new DevRooms(rules, tabs);
const packageFiles = rulesFiles(PROJECT_ROOT).filter((file) => file.includes('node_modules/'));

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
    plugins: [{ name: `rules-packages-${hashRules(PROJECT_ROOT, packageFiles)}` }, hotRules(rules, rooms)],
    server: {
      middlewareMode: true,
      ws: { server: http },
      allowedHosts: origins.includes('*') || origins.map((origin) => new URL(origin).hostname),
      // With whatever these import. Left alone, it is the whole project, server/src/hooks.ts included.
      fs: { allow: ['client', 'shared', 'node_modules'].map((folder) => join(PROJECT_ROOT, folder)) },
      // A change to the kit's own shared code restarts the whole dev server, and the page reloads once it is back.
      watch: { ignored: (path) => isRestarting(normalize(path)) },
    },
    // A missing file is a 404, as in the build.
    appType: 'mpa',
  });
  tabs.listen(vite, (roomCode, request) => rooms.goOn(roomCode, request));
  const headers = pageHeaders(settings, cspNonce);
  return (request, response) => vite.middlewares(request, response.setHeaders(headers));
};

/** The list of games decides what the page is built from, and so is not swapped either. */
const unwatchedPaths = [REGISTRY, 'server/src/hooks.ts', ...packageFiles].map((file) =>
  join(PROJECT_ROOT, file),
);

function isRestarting(path: string): boolean {
  return unwatchedPaths.includes(path) || (isKit(path) && !GAMES_FOLDER.startsWith(path));
}

const lastingIds = (): string => rules.games.flatMap((game) => (game.rules.lasts ? game.id : [])).join();
const lastingAtStart = lastingIds();

/**
 * `tsx watch` restarts this program when a file that it has loaded changes, but passes over npm packages and
 * some other folders. So for those, this touches a file that is watched.
 */
function restartSoon(): void {
  setTimeout(() => utimesSync(import.meta.filename, new Date(), new Date()), WATCH_INTERVAL_MS);
}

for (const path of unwatchedPaths) watchFile(path, { interval: WATCH_INTERVAL_MS }, restartSoon);
// The store of lasting rooms is opened only at the start.
setInterval(() => lastingIds() !== lastingAtStart && restartSoon(), 2 * WATCH_INTERVAL_MS);

// As with Vite, `--host` alone means every address.
const { host } = parseArgs({ options: { host: { type: 'string' } }, strict: false }).values;
const overrides = {
  // The watcher restarts the server with SIGTERM, and should not wait for a match to end.
  DRAIN_SECONDS: '0',
  ...(host && { HOST: host === true ? '0.0.0.0' : host }),
};
await serve(rules, servePage, overrides, { isLocalByDefault: true, tool: rooms });
