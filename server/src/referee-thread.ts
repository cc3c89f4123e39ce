import { Worker } from 'node:worker_threads';
import type { RefereeRequest, Verdict } from '@lockstep-arena/shared/relay/referee.ts';

const RESTART_MS = 1000;

export interface RefereeEvents {
  onVerdict(verdict: Verdict): void;
  onCrash(error: unknown): void;
  /** A new thread is running, and knows no room yet. */
  onRestart(): void;
}

/** Keeps one worker thread running the referee, and replaces it if it dies. */
export class RefereeThread {
  private readonly events: RefereeEvents;
  private worker: Worker | undefined;
  private restartTimer: NodeJS.Timeout | undefined;

  constructor(events: RefereeEvents) {
    this.events = events;
    this.start();
  }

  ask(request: RefereeRequest): void {
    this.worker?.postMessage([request]);
  }

  async close(): Promise<void> {
    clearTimeout(this.restartTimer);
    await this.worker?.removeAllListeners('exit').terminate();
  }

  private start(): void {
    this.worker = startWorker()
      .on('message', (verdicts: Verdict[]) => verdicts.forEach((verdict) => this.events.onVerdict(verdict)))
      .on('error', (error) => this.events.onCrash(error))
      .on('exit', () => {
        this.worker = undefined;
        this.restartTimer = setTimeout(() => {
          this.start();
          this.events.onRestart();
        }, RESTART_MS);
      });
  }
}

function startWorker(): Worker {
  if (!import.meta.url.endsWith('.ts')) return new Worker(new URL('referee-worker.js', import.meta.url));
  // Run from source. A worker does not inherit tsx on Node 20, so it loads tsx for itself.
  const source = JSON.stringify(new URL('referee-worker.ts', import.meta.url).href);
  const script = `import('tsx/esm/api').then(({ register }) => (register(), import(${source})))`;
  return new Worker(script, { eval: true, execArgv: [] });
}
