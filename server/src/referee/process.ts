import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import type { RefereeRequest } from '../../../shared/src/relay/referee.ts';
import { type LoadRequest, type RefereeReply, RELAY_SIGNALS } from './loop.ts';
import { MB } from './sizes.ts';
import { TURN_PIPE, type WatchdogOptions } from './watchdog.ts';

/** Waking the process costs more than a small room's rules, so the requests of all rooms cross together. */
const CHECK_INTERVAL_MS = 250;
/** `load` and `speed` are averages over about this long. */
const LOAD_WINDOW_MS = 2000;
const SPEED_WINDOW_MS = 10_000;
/** A spell that waited longer than this for a core met a pause, which says nothing of the machine's speed. */
const LONGEST_WAIT_MS = 250;
/** A process that is silent for this many times the rules' time limit is replaced, whatever stopped it. */
const STALL_FACTOR = 12;
/** The heap's share of the memory. V8 then collects its garbage before the process reaches the limit. */
const HEAP_SHARE = 0.75;

export interface RefereeProcessOptions {
  readonly script: URL;
  /** How much CPU time one frame of a room's rules may take. */
  readonly timeoutMs: number;
  readonly memoryMb: number;
  readonly announcesEveryTurn?: boolean;
}

export interface Death {
  /** The room whose turn it was, or 0. */
  readonly roomId: number;
  readonly hasHung: boolean;
  readonly cause: string;
}

export interface RefereeProcessEvents {
  onReply(reply: RefereeReply): void;
  /** Nothing more is heard from the process. */
  onDeath(death: Death): void;
}

/** One referee, for as long as it lives. It is a process, as a thread that runs out of memory can abort the relay. */
export class RefereeProcess {
  readonly roomIds = new Set<number>();
  /** The share of its time that it has lately been at work, 0 to 1. */
  load = 0;
  /** At work, since it started. */
  busyMs = 0;
  lastReply: RefereeReply | undefined;
  private readonly options: RefereeProcessOptions;
  private readonly events: RefereeProcessEvents;
  private child: ChildProcess;
  private readonly timer = setInterval(() => this.check(), CHECK_INTERVAL_MS);
  private hasEnded = false;
  private lastTurnLine = '0';
  /** Time at work that `load` has yet to take in. */
  private uncountedMs = 0;
  /** Lately at work: by the clock, and in CPU time. */
  private readonly recent = { ms: 0, cpuMs: 0 };
  /** Undefined while it owes no reply. */
  private silentMs: number | undefined;
  private outbox: (RefereeRequest | LoadRequest)[] = [];

  constructor(options: RefereeProcessOptions, events: RefereeProcessEvents) {
    this.options = options;
    this.events = events;
    this.child = this.start();
  }

  /** The share of a core that it gets when it wants one. It is less than 1 on a host that rations CPU time. */
  get speed(): number {
    // Little work is little evidence.
    const assumedMs = 1000;
    return Math.min(1, (this.recent.cpuMs + assumedMs) / (this.recent.ms + assumedMs));
  }

  ask(request: RefereeRequest | LoadRequest): void {
    this.outbox.push(request);
    // Somebody may be waiting for it.
    if (request.type === 'load' || (request.type === 'run' && (request.wantsState || request.wantsSave)))
      setImmediate(() => this.flush());
  }

  async close(): Promise<void> {
    const isAlive = this.end();
    if (isAlive) await once(this.child, 'exit');
  }

  private start(): ChildProcess {
    const child = forkReferee(this.options)
      .on('message', (reply: RefereeReply) => this.takeReply(reply))
      .on('error', ({ message }) => this.die(message))
      // This comes only once the pipe of turns has been read to its end.
      .on('close', (code, signal) => this.takeExit(code, signal));
    let unread = '';
    // A process that could not be started has no pipes.
    child.stdio?.[TURN_PIPE]?.on('error', () => {}).on('data', (text: Buffer) => {
      const lines = (unread + text).split('\n');
      unread = lines.pop() ?? '';
      this.lastTurnLine = lines.at(-1) ?? this.lastTurnLine;
    });
    return child;
  }

  private takeExit(code: number | null, signal: NodeJS.Signals | null): void {
    if (this.hasEnded) return;
    // It cannot ignore the relay's signals until it has started. It had been asked nothing, so nothing is lost.
    if (!this.lastReply && signal && RELAY_SIGNALS.includes(signal)) this.child = this.start();
    else this.die(`It ended with ${signal ?? `code ${code}`}.`);
  }

  private takeReply(reply: RefereeReply): void {
    if (this.hasEnded) return;
    const spellMs = Math.min(reply.spellMs, reply.spellCpuMs + LONGEST_WAIT_MS);
    this.lastReply = reply;
    this.silentMs = reply.hasWork ? 0 : undefined;
    this.busyMs += spellMs;
    this.uncountedMs += spellMs;
    this.recent.ms += spellMs;
    this.recent.cpuMs += reply.spellCpuMs;
    this.events.onReply(reply);
    // A room that is behind has its next batch ready.
    this.flush();
  }

  private check(): void {
    const busyMs = Math.min(this.uncountedMs, CHECK_INTERVAL_MS);
    this.uncountedMs = Math.min(this.uncountedMs - busyMs, LOAD_WINDOW_MS);
    this.load += (busyMs - this.load * CHECK_INTERVAL_MS) / LOAD_WINDOW_MS;
    this.recent.ms *= 1 - CHECK_INTERVAL_MS / SPEED_WINDOW_MS;
    this.recent.cpuMs *= 1 - CHECK_INTERVAL_MS / SPEED_WINDOW_MS;
    this.flush();
    if (this.silentMs === undefined) return;
    // Counted in checks, so that a pause of the whole machine is nobody's fault.
    this.silentMs += CHECK_INTERVAL_MS;
    if (this.silentMs > this.options.timeoutMs * STALL_FACTOR) this.die('It had stopped answering.');
  }

  private flush(): void {
    // Starting up may take any time, and so nothing is asked until it is over.
    if (this.outbox.length === 0 || !this.lastReply) return;
    // A send fails only if the process has died, which is heard of anyway.
    if (this.child.connected) this.child.send(this.outbox, () => {});
    this.outbox = [];
    this.silentMs ??= 0;
  }

  private die(detail: string): void {
    if (this.hasEnded) return;
    this.end();
    const [roomId, how = 'crashed'] = this.lastTurnLine.split(' ');
    this.events.onDeath({
      roomId: Number(roomId),
      hasHung: how === 'hung',
      cause: `The referee ${how}. ${detail}`,
    });
  }

  /** Returns whether there was still a process to kill. */
  private end(): boolean {
    this.hasEnded = true;
    clearInterval(this.timer);
    return this.child.pid !== undefined && this.child.kill('SIGKILL');
  }
}

function forkReferee({
  script,
  memoryMb,
  timeoutMs,
  announcesEveryTurn = false,
}: RefereeProcessOptions): ChildProcess {
  const execArgv = [
    `--max-old-space-size=${Math.floor(memoryMb * HEAP_SHARE)}`,
    // Rules make little garbage that lasts, and the default would keep 48 MB for it.
    '--max-semi-space-size=4',
    // Optimising the physics engine takes 170 MB that never come back, for a tick that is a tenth quicker.
    '--liftoff-only',
    '--expose-gc',
  ];
  if (script.pathname.endsWith('.ts'))
    execArgv.push('--import', pathToFileURL(createRequire(import.meta.url).resolve('tsx')).href);
  const watchdog: WatchdogOptions = {
    relayPid: process.pid,
    maxBytes: memoryMb * MB,
    timeoutMs,
    announcesEveryTurn,
  };
  return fork(script, [JSON.stringify(watchdog)], {
    execArgv,
    // Left to itself, glibc raises this limit, and then keeps what closed rooms have freed.
    env: { MALLOC_MMAP_THRESHOLD_: String(MB / 4), ...process.env },
    serialization: 'advanced',
    stdio: ['ignore', 'inherit', 'inherit', 'pipe', 'ipc'],
  });
}
