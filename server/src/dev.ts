// `npm run dev`: the relay, with Vite serving the page from source on the same port.
import { join } from 'node:path';
import { createServer } from 'vite';
import { PROJECT_ROOT } from './fingerprint.ts';
import { serve } from './serve.ts';

await serve(
  async (http) => {
    const vite = await createServer({
      root: join(PROJECT_ROOT, 'client'),
      // The usual loader writes a temporary file, which the watcher would take for a change.
      configLoader: 'native',
      server: { middlewareMode: true, ws: { server: http } },
    });
    return vite.middlewares;
  },
  // The watcher restarts the server with SIGTERM, and should not wait for a match to end.
  { DRAIN_SECONDS: '0' },
);
