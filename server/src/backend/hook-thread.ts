import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Logger } from 'pino';
import { type Environment, StartError } from '../config/settings.ts';
import { HOOK_TIMEOUT_MS } from './call-hook.ts';
import { type HookCall, type HookReply, PULSE_MS } from './hook-loop.ts';
import type { Hooks } from './hook-types.ts';

const HOOK_NAMES: readonly string[] = ['admit', 'filterChat', 'onEvent'] satisfies (keyof Hooks)[];

/** Runs the user's hooks on a thread of their own, so that one which computes for long delays no frame. */
export class HookThread {
  private readonly script: URL;
  private readonly environment: Environment;
  private readonly log: Logger;
  private readonly calls = new Map<number, (reply: HookReply) => void>();
  private worker: Worker | undefined;
  private lastId = 0;

  constructor(script: URL, environment: Environment, log: Logger) {
    this.script = script;
    this.environment = environment;
    this.log = log;
  }

  /** Gives a stand-in for each hook that the script defines. If there is none, the thread ends. */
  async open(): Promise<Hooks> {
    const [{ names }] = (await once(this.start(), 'message').catch((error: unknown) => {
      throw new StartError(`server/src/hooks.ts cannot be loaded: ${String(error)}`);
    })) as [{ names: (keyof Hooks)[] }];
    const unknown = names.find((name) => !HOOK_NAMES.includes(name));
    if (names.length === 0 || unknown) this.close();
    if (unknown) throw new StartError(`'${unknown}' is not a hook. They are: ${HOOK_NAMES.join(', ')}.`);
    return Object.fromEntries(names.map((name) => [name, (argument: unknown) => this.call(name, argument)]));
  }

  /** Fails the calls under way. The next one starts a new thread. */
  close(reason = 'The thread was closed.'): void {
    void this.worker?.terminate();
    this.worker = undefined;
    for (const [id, settle] of this.calls) settle({ type: 'failure', id, reason });
  }

  private call(name: keyof Hooks, argument: unknown): Promise<unknown> {
    const id = ++this.lastId;
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => this.calls.delete(id), HOOK_TIMEOUT_MS + PULSE_MS).unref();
      this.calls.set(id, (reply) => {
        clearTimeout(timer);
        this.calls.delete(id);
        if (reply.type === 'answer') resolve(reply.value);
        else if (reply.type === 'failure') reject(reply.reason);
      });
      (this.worker ?? this.start()).postMessage({ id, name, argument } satisfies HookCall);
    });
  }

  private start(): Worker {
    const worker = startWorker(this.script, this.environment);
    const end = (reason: string): void => {
      if (this.worker === worker) this.close(reason);
    };
    // Counted in pulses, so that a pause of the whole machine is nobody's fault. Loading may take any time.
    let silentMs = -Infinity;
    const timer = setInterval(() => {
      if ((silentMs += PULSE_MS) > HOOK_TIMEOUT_MS) end('A hook blocked the thread, which was ended.');
    }, PULSE_MS).unref();
    worker.on('message', (reply: HookReply) => {
      silentMs = 0;
      if (reply.type === 'stray') this.log.error({ stack: reply.where }, 'uncaught error in the hooks');
      else if (reply.type !== 'pulse') this.calls.get(reply.id)?.(reply);
    });
    worker.on('error', (error) => end(String(error)));
    worker.on('exit', () => {
      clearInterval(timer);
      end('The thread ended.');
    });
    return (this.worker = worker);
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
