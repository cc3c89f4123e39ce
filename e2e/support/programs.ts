// Finding, starting and stopping the programs that tests need.
import { type ChildProcess, spawn, type SpawnOptions } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { delimiter, isAbsolute, join } from 'node:path';

/** The first of these names or full paths that exists. */
export function findProgram(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names
    .flatMap((name) => (isAbsolute(name) ? name : folders.map((folder) => join(folder, name))))
    .find(existsSync);
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

export interface StartedProgram {
  /** The first group of the pattern that said it was ready. */
  readonly found: string;
  readonly child: ChildProcess;
  stop(): Promise<void>;
}

/** Starts a program, and waits until its output matches `ready`. */
export function startProgram(
  command: string,
  args: string[],
  ready: RegExp,
  options: SpawnOptions = {},
): Promise<StartedProgram> {
  const child = spawn(command, args, { stdio: ['ignore', 'pipe', 'pipe'], ...options });
  let output = '';
  return new Promise((resolve, reject) => {
    const read = (chunk: Buffer): void => {
      output = (output + chunk.toString()).slice(-10_000);
      const match = ready.exec(output);
      if (match) resolve({ found: match[1], child, stop: () => stopProgram(child, options.shell === true) });
    };
    child.stdout?.on('data', read);
    child.stderr?.on('data', read);
    child
      .on('error', reject)
      .on('exit', (code) => reject(new Error(`${command} ended with ${code}:\n${output}`)));
  });
}

/** Like `startProgram`, for a command such as `npm start`, whose own children must be stopped with it. */
export function startCommand(command: string, ready: RegExp, options: SpawnOptions): Promise<StartedProgram> {
  return startProgram(command, [], ready, {
    ...options,
    shell: true,
    detached: process.platform !== 'win32',
  });
}

export async function stopProgram(child: ChildProcess, isGroup = false): Promise<void> {
  if (child.exitCode !== null || child.signalCode !== null) return;
  if (!isGroup || child.pid === undefined) child.kill();
  else if (process.platform === 'win32') spawn('taskkill', ['/pid', String(child.pid), '/t', '/f']);
  else process.kill(-child.pid, 'SIGINT');
  await once(child, 'exit');
}

/** Asks again and again until the answer is truthy. The limit only ends a hang. */
export async function until<Value>(
  ask: () => Value | Promise<Value>,
  what: string,
  limitMs = 90_000,
): Promise<NonNullable<Value>> {
  for (const endMs = Date.now() + limitMs; Date.now() < endMs;) {
    const answer = await ask();
    if (answer) return answer;
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  throw new Error(`Gave up waiting for ${what}.`);
}
