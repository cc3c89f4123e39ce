import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import type { RefereeRequest, Verdict } from '@lockstep-arena/shared/relay/referee.ts';
import { type RefereeReply, TURN_PIPE } from './referee-loop.ts';

/** Waking the process costs more than a small room's rules, so the requests of all rooms cross together. */
const CHECK_INTERVAL_MS = 250;
/** `load` is an average over about this long. */
const LOAD_WINDOW_MS = 2000;
/** The heap's share of the memory. V8 then collects its garbage before the process reaches the limit. */
const HEAP_SHARE = 0.75;

/** It has the same name beside the source and in the build. */
export const REFEREE_WORKER = new URL(`referee-worker${import.meta.url.slice(-3)}`, import.meta.url);

export interface RefereeProcessOptions {
  readonly script: URL;
  /** How long one frame of a room's rules may take. */
  readonly timeoutMs: number;
  readonly memoryMb: number;
}

export interface RefereeProcessEvents {
  onVerdict(verdict: Verdict): void;
  /** `roomId` is the room whose turn it was, or 0. Nothing more is heard from the process. */
  onDeath(how: 'hung' | 'crashed', roomId: number, detail: string): void;
}

type Phase =
  | { readonly name: 'resting' }
  | { readonly name: 'running'; readonly roomId: number; forMs: number }
  | { readonly name: 'ended' };

/** One referee, for as long as it lives. It is a process, as a thread that runs out of memory can abort the relay. */
export class RefereeProcess {
  readonly roomIds = new Set<number>();
  /** The share of its time that it has lately been at work, 0 to 1. */
  load = 0;
  cpuSeconds = 0;
  residentBytes = 0;
  private readonly options: RefereeProcessOptions;
  private readonly events: RefereeProcessEvents;
  private readonly child: ChildProcess;
  private readonly timer = setInterval(() => this.check(), CHECK_INTERVAL_MS);
  private phase: Phase = { name: 'resting' };
  /** Time at work that `load` has yet to take in. */
  private uncountedMs = 0;
  private outbox: RefereeRequest[] = [];

  constructor(options: RefereeProcessOptions, events: RefereeProcessEvents) {
    this.options = options;
    this.events = events;
    this.child = forkReferee(options)
      .on('message', (reply: RefereeReply) => this.takeReply(reply))
      .on('error', ({ message }) => this.die('crashed', message))
      // This comes only once the pipe of turns has been read to its end.
      .on('close', (code, signal) => this.die('crashed', `It ended with ${signal ?? `code ${code}`}.`));
    let unread = '';
    // A process that could not be started has no pipes.
    this.child.stdio?.[TURN_PIPE]?.on('error', () => {}).on('data', (text: Buffer) => {
      const lines = (unread + text).split('\n');
      unread = lines.pop() ?? '';
      if (lines.length > 0) this.takeTurn(Number(lines.at(-1)));
    });
  }

  ask(request: RefereeRequest): void {
    this.outbox.push(request);
    // Somebody may be waiting for it.
    if (request.type === 'run' && request.wantsState) setImmediate(() => this.flush());
  }

  async close(): Promise<void> {
    const isAlive = this.end();
    if (isAlive) await once(this.child, 'exit');
  }

  private takeTurn(roomId: number): void {
    if (this.phase.name === 'ended') return;
    this.phase = roomId > 0 ? { name: 'running', roomId, forMs: 0 } : { name: 'resting' };
  }

  private takeReply({ verdicts, busyMs, cpuSeconds, residentBytes }: RefereeReply): void {
    if (this.phase.name === 'ended') return;
    this.uncountedMs += busyMs;
    this.cpuSeconds = cpuSeconds;
    this.residentBytes = residentBytes;
    for (const verdict of verdicts) this.events.onVerdict(verdict);
    // A room that is behind has its next batch ready.
    this.flush();
  }

  private check(): void {
    const { phase } = this;
    const busyMs = Math.min(this.uncountedMs, CHECK_INTERVAL_MS);
    this.uncountedMs = Math.min(this.uncountedMs - busyMs, LOAD_WINDOW_MS);
    this.load += (busyMs - this.load * CHECK_INTERVAL_MS) / LOAD_WINDOW_MS;
    this.flush();
    if (phase.name !== 'running') return;
    // Counted in checks, so that a pause of the whole machine is nobody's fault.
    phase.forMs += CHECK_INTERVAL_MS;
    if (phase.forMs > this.options.timeoutMs) this.die('hung', 'It was killed.');
  }

  private flush(): void {
    // A send fails only if the process has died, which is heard of anyway.
    if (this.outbox.length > 0 && this.child.connected) this.child.send(this.outbox, () => {});
    this.outbox = [];
  }

  private die(how: 'hung' | 'crashed', detail: string): void {
    const { phase } = this;
    if (phase.name === 'ended') return;
    this.end();
    this.events.onDeath(how, phase.name === 'running' ? phase.roomId : 0, detail);
  }

  /** Returns whether there was still a process to kill. */
  private end(): boolean {
    this.phase = { name: 'ended' };
    clearInterval(this.timer);
    return this.child.pid !== undefined && this.child.kill('SIGKILL');
  }
}

function forkReferee({ script, memoryMb }: RefereeProcessOptions): ChildProcess {
  const execArgv = [`--max-old-space-size=${Math.floor(memoryMb * HEAP_SHARE)}`];
  if (script.pathname.endsWith('.ts'))
    execArgv.push('--import', pathToFileURL(createRequire(import.meta.url).resolve('tsx')).href);
  return fork(script, [String(process.pid), String(memoryMb * 2 ** 20)], {
    execArgv,
    serialization: 'advanced',
    stdio: ['ignore', 'inherit', 'inherit', 'pipe', 'ipc'],
  });
}
