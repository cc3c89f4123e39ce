import { Worker } from 'node:worker_threads';
import { type BirpcReturn, createBirpc } from 'birpc';
import type { Logger } from 'pino';
import { type Environment, StartError } from '../config/settings.ts';
import { HOOK_TIMEOUT_MS } from './call-hook.ts';
import { PULSE_MS, type ThreadInside, type ThreadOutside } from './hook-loop.ts';
import type { Hooks } from './hook-types.ts';

const HOOK_NAMES: readonly string[] = ['admit', 'filterChat', 'onEvent'] satisfies (keyof Hooks)[];

interface Thread {
  readonly inside: BirpcReturn<ThreadInside, ThreadOutside>;
  end(reason: string): void;
}

/** Runs the user's hooks on a thread of their own, so that one which computes for long delays no frame. */
export class HookThread {
  private readonly script: URL;
  private readonly environment: Environment;
  private readonly log: Logger;
  private thread: Thread | undefined;

  constructor(script: URL, environment: Environment, log: Logger) {
    this.script = script;
    this.environment = environment;
    this.log = log;
  }

  /** Gives a stand-in for each hook that the script defines. If there is none, the thread ends. */
  async open(): Promise<Hooks> {
    const names = await this.start()
      .inside.listHooks()
      .catch((error: unknown) => {
        throw new StartError(`server/src/hooks.ts cannot be loaded: ${String(error)}`);
      });
    const unknown = names.find((name) => !HOOK_NAMES.includes(name));
    if (names.length === 0 || unknown) this.close();
    if (unknown) throw new StartError(`'${unknown}' is not a hook. They are: ${HOOK_NAMES.join(', ')}.`);
    return Object.fromEntries(
      names.map((name) => [name, (argument: unknown) => this.call(name as keyof Hooks, argument)]),
    );
  }

  close(): void {
    this.thread?.end('The thread was closed.');
  }

  private call(name: keyof Hooks, argument: unknown): Promise<unknown> {
    return (this.thread ?? this.start()).inside.callHook(name, argument);
  }

  private start(): Thread {
    const worker = startWorker(this.script, this.environment);
    // Counted in pulses, so that a pause of the whole machine is nobody's fault. Loading may take any time.
    let silentMs = -Infinity;
    const timer = setInterval(() => {
      if ((silentMs += PULSE_MS) > HOOK_TIMEOUT_MS) end('A hook blocked the thread, which was ended.');
    }, PULSE_MS).unref();
    const outside: ThreadOutside = {
      pulse: () => void (silentMs = 0),
      logStray: (stack) => this.log.error({ stack }, 'uncaught error in the hooks'),
    };
    const inside = createBirpc<ThreadInside, ThreadOutside>(outside, {
      post: (message) => worker.postMessage(message),
      on: (listener) => void worker.on('message', listener),
    });
    /** Fails the calls under way. The next one starts a new thread. */
    const end = (reason: string): void => {
      if (this.thread?.inside === inside) this.thread = undefined;
      clearInterval(timer);
      inside.$rejectPendingCalls(({ reject }) => reject(reason));
      void worker.terminate();
    };
    worker.on('error', (error) => end(String(error))).on('exit', () => end('The thread ended.'));
    return (this.thread = { inside, end });
  }
}

function startWorker(script: URL, env: Environment): Worker {
  if (!script.pathname.endsWith('.ts')) return new Worker(script, { env });
  // Node 20 does not pass a loader on to a thread.
  const workerData = { loader: import.meta.resolve('tsx/esm/api'), script: script.href };
  const code = `const { loader, script } = require('node:worker_threads').workerData;
    import(loader).then(({ register }) => register()).then(() => import(script));`;
  return new Worker(code, { eval: true, execArgv: [], env, workerData });
}
