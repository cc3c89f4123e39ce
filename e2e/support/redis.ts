import { findProgram, type StartedProgram, startProgram } from './programs.ts';

/** Throws, with the command that gets it, if the program is missing. */
export function needProgram(name: string, brewName: string = name): string {
  const path = findProgram(name, `/usr/sbin/${name}`);
  if (path) return path;
  throw new Error(
    `${name} is missing. Get it with: sudo apt-get install ${name} (or: brew install ${brewName})`,
  );
}

/** A Redis on a loopback port. It writes to `folder` only when told to SAVE, and reads that when it starts. */
export function startRedis(port: number, folder: string, moreArgs: string[] = []): Promise<StartedProgram> {
  const args = ['--bind', '127.0.0.1', '--port', String(port), '--dir', folder, '--save', '', ...moreArgs];
  return startProgram(needProgram('redis-server', 'redis'), args, /(Ready to accept connections)/);
}
