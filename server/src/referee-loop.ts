// The inside of a referee's process. referee-process.ts is the outside.
import { writeSync } from 'node:fs';
import { Worker } from 'node:worker_threads';
import { Referee, type RefereeRequest, type Verdict } from '@lockstep-arena/shared/relay/referee.ts';
import type { Game } from '@lockstep-arena/shared/rules/game.ts';
import { stepAndNote } from './backend/notes.ts';

/** Before each turn, the room's id goes down this pipe, so the relay knows whom to blame for any death. */
export const TURN_PIPE = 3;
/** After this long at work, it answers and looks for new requests. */
const SPELL_MS = 20;

export interface RefereeReply {
  readonly verdicts: readonly Verdict[];
  /** At work since the last reply. */
  readonly busyMs: number;
  /** These two are for the whole process. */
  readonly cpuSeconds: number;
  readonly residentBytes: number;
}

/** Rules that never return would keep the main thread from noticing either of these. */
const WATCHDOG = `
  const { relayPid, maxBytes } = require('node:worker_threads').workerData;
  setInterval(() => {
    if (process.ppid !== relayPid || process.memoryUsage.rss() > maxBytes) process.kill(process.pid, 'SIGKILL');
  }, 50);`;

export function answerRefereeRequests(games: readonly Game[]): void {
  const [relayPid, maxBytes] = process.argv.slice(2).map(Number);
  const referee = new Referee(games, () => performance.now(), stepAndNote);
  const announceTurn = (roomId: number): void => {
    try {
      writeSync(TURN_PIPE, `${roomId}\n`);
    } catch {
      // The relay is gone.
      process.exit();
    }
  };

  function work(): void {
    const startMs = performance.now();
    const verdicts: Verdict[] = [];
    while (referee.hasWork && performance.now() - startMs < SPELL_MS) {
      const verdict = referee.work(announceTurn);
      if (verdict) verdicts.push(verdict);
      // The watchdog might look only in the next room's turn, and get that room blamed.
      if (isUsingOver(maxBytes)) process.kill(process.pid, 'SIGKILL');
    }
    announceTurn(0);
    const { user, system } = process.cpuUsage();
    const busyMs = performance.now() - startMs;
    process.send?.({
      verdicts,
      busyMs,
      cpuSeconds: (user + system) / 1e6,
      residentBytes: process.memoryUsage.rss(),
    } satisfies RefereeReply);
    if (referee.hasWork) setImmediate(work);
  }

  process.on('message', (requests: RefereeRequest[]) => {
    const wasWorking = referee.hasWork;
    for (const request of requests) referee.take(request);
    if (!wasWorking && referee.hasWork) work();
  });
  // A terminal or a service manager signals the whole group, and a relay that drains still needs its referee.
  process.on('SIGINT', () => {}).on('SIGTERM', () => {});
  // The relay is gone, whether the channel says so or a write to it fails.
  process.on('disconnect', () => process.exit()).on('error', () => process.exit());
  new Worker(WATCHDOG, { eval: true, execArgv: [], workerData: { relayPid, maxBytes } });
}

/** Reading the present size costs a fifth as much as a small room's turn, so the peak is asked first. */
function isUsingOver(maxBytes: number): boolean {
  return process.resourceUsage().maxRSS * 1024 > maxBytes && process.memoryUsage.rss() > maxBytes;
}
