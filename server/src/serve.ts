import type { RequestListener, Server as HttpServer } from 'node:http';
import { networkInterfaces } from 'node:os';
import { startServer } from './server.ts';
import { readSettings, StartError } from './settings.ts';

/** Runs the server as a program: it reads the settings, and prints where to play or why it cannot start. */
export async function serve(
  makePageHandler: (http: HttpServer) => RequestListener | Promise<RequestListener>,
  overrides: Readonly<Record<string, string>> = {},
): Promise<void> {
  try {
    const settings = readSettings({ ...process.env, ...overrides });
    const { port } = await startServer(settings, makePageHandler);
    console.log(`Play here:        http://${settings.HOST ?? 'localhost'}:${port}/`);
    if (settings.HOST) return;
    for (const { family, internal, address } of Object.values(networkInterfaces()).flatMap(
      (list) => list ?? [],
    )) {
      if (family === 'IPv4' && !internal) console.log(`On your network:  http://${address}:${port}/`);
    }
  } catch (error) {
    if (!(error instanceof StartError)) throw error;
    console.error(error.message);
    process.exit(1);
  }
}
