import { Worker } from 'node:worker_threads';
import type { RefereeRequest, Verdict } from '@lockstep-arena/shared/relay/referee.ts';

/** Waking the thread costs more than a small room's rules, so the requests of all rooms cross together. */
const BATCH_INTERVAL_MS = 250;
/** Rules that allocate without end stop the thread here, and not the process. */
const MAX_HEAP_MB = 1024;

/** It has the same name beside the source and in the build. */
export const REFEREE_WORKER = new URL(`referee-worker${import.meta.url.slice(-3)}`, import.meta.url);

export interface RefereeOptions {
  readonly script: URL;
  /** How long one room's rules may keep the thread. */
  readonly timeoutMs: number;
  onVerdict(verdict: Verdict): void;
  /** A new thread is running, and knows no room yet. */
  onRestart(cause: unknown): void;
}

/** Keeps one worker thread running the referee. It replaces one that dies or hangs, and ends the room to blame. */
export class RefereeThread {
  private readonly options: RefereeOptions;
  private readonly timer = setInterval(() => this.check(), BATCH_INTERVAL_MS);
  private worker!: Worker;
  /** Shared with the worker: the room whose rules are running, or 0. */
  private busyRoomId!: Int32Array;
  private queue: RefereeRequest[] = [];
  private isAnswering = false;
  private death: { cause: unknown } | undefined;
  private stuck = { roomId: 0, forMs: 0 };
  /** Rooms whose rules were running when a thread died. Once may be chance. */
  private readonly suspects = new Set<number>();

  constructor(options: RefereeOptions) {
    this.options = options;
    this.start();
  }

  ask(request: RefereeRequest): void {
    if (request.type === 'close') this.suspects.delete(request.roomId);
    this.queue.push(request);
  }

  async close(): Promise<void> {
    clearInterval(this.timer);
    await this.stop();
  }

  private check(): void {
    const { timeoutMs } = this.options;
    const roomId = Atomics.load(this.busyRoomId, 0);
    // Counted in checks, so that a pause of the whole process is nobody's fault.
    this.stuck = {
      roomId,
      forMs: roomId > 0 && roomId === this.stuck.roomId ? this.stuck.forMs + BATCH_INTERVAL_MS : 0,
    };
    if (this.death) {
      if (this.suspects.has(roomId)) this.blame(roomId, 'The rules crashed the referee twice.');
      else if (roomId > 0) this.suspects.add(roomId);
      this.restart(this.death.cause);
    } else if (this.stuck.forMs >= timeoutMs) {
      this.blame(roomId, `The rules ran for over ${timeoutMs / 1000} s without finishing.`);
      this.restart(new Error('The referee hung.'));
    } else if (!this.isAnswering && this.queue.length > 0) {
      this.isAnswering = true;
      this.stuck.roomId = 0;
      this.worker.postMessage(this.queue);
      this.queue = [];
    }
  }

  private blame(roomId: number, message: string): void {
    this.options.onVerdict({ type: 'threw', roomId, message });
  }

  private restart(cause: unknown): void {
    void this.stop();
    this.start();
    this.options.onRestart(cause);
  }

  private start(): void {
    this.queue = [];
    this.isAnswering = false;
    this.death = undefined;
    this.busyRoomId = new Int32Array(new SharedArrayBuffer(4));
    this.worker = startWorker(this.options.script, this.busyRoomId)
      .on('message', (verdicts: Verdict[]) => {
        this.isAnswering = false;
        for (const verdict of verdicts) this.options.onVerdict(verdict);
      })
      .on('error', (cause) => (this.death = { cause }))
      .on('exit', (code) => (this.death ??= { cause: new Error(`The referee exited with code ${code}.`) }));
  }

  /** Nothing more is heard from it. */
  private stop(): Promise<number> {
    for (const event of ['message', 'error', 'exit']) this.worker.removeAllListeners(event);
    return this.worker.on('error', () => {}).terminate();
  }
}

function startWorker(script: URL, workerData: Int32Array): Worker {
  const options = { workerData, resourceLimits: { maxOldGenerationSizeMb: MAX_HEAP_MB } };
  if (!script.pathname.endsWith('.ts')) return new Worker(script, options);
  // Run from source. A worker does not inherit tsx on Node 20, so it loads tsx for itself.
  const loader = `import('tsx/esm/api').then(({ register }) => (register(), import(${JSON.stringify(script.href)})))`;
  return new Worker(loader, { ...options, eval: true, execArgv: [] });
}
