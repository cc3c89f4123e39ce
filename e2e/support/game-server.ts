import { type ChildProcess, execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { PROJECT_ROOT } from '../../server/src/project-root.ts';
import { startProgram } from './programs.ts';

export const SERVER_READY = /(http:\/\/127\.0\.0\.1:\d+\/)/;

export interface GameServer {
  readonly url: string;
  readonly child: ChildProcess;
  stop(): Promise<void>;
}

/** For benchmarks, which must not measure an old build. It prints nothing. */
export function buildIfStale(): void {
  const script = join(PROJECT_ROOT, 'scripts', 'build.ts');
  execFileSync(process.execPath, ['--import', 'tsx', script, '--if-stale'], { cwd: PROJECT_ROOT });
}

/** Starts the production build on a free loopback port. */
export async function startGameServer(
  settings: Readonly<Record<string, string>> = {},
  root: string = PROJECT_ROOT,
): Promise<GameServer> {
  const dist = join(root, 'dist');
  const usual = { REDIS_URL: undefined, PORT: '0', HOST: '127.0.0.1' };
  const env = { ...process.env, ...usual, ...settings };
  // It runs in dist/, out of reach of the developer's own .env.
  const { found, child, stop } = await startProgram(
    process.execPath,
    [join(dist, 'server', 'cli.js')],
    SERVER_READY,
    { cwd: dist, env },
  );
  return { url: found, child, stop };
}
