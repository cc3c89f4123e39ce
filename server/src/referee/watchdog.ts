// A second thread in a referee's process, since rules that never return keep the main one from noticing anything.
import { writeSync } from 'node:fs';
import { Worker } from 'node:worker_threads';

/** Lines of `ROOM_ID` or `ROOM_ID hung` go down this pipe. If the process dies, the last one says in whose turn. */
export const TURN_PIPE = 3;

export interface WatchdogOptions {
  readonly relayPid: number;
  readonly maxBytes: number;
  /** Of CPU time in one turn, so that no pause of the process is blamed on a room. */
  readonly timeoutMs: number;
  /** Each line wakes the relay, so as a rule only long turns are announced. A sudden crash then has no suspect. */
  readonly announcesEveryTurn: boolean;
}

const THREAD = `
  const { writeSync } = require('node:fs');
  const { turn, relayPid, maxBytes, timeoutMs } = require('node:worker_threads').workerData;
  const cpuMs = () => { const { user, system } = process.cpuUsage(); return (user + system) / 1000; };
  const die = () => process.kill(process.pid, 'SIGKILL');
  const announce = (line) => { try { writeSync(${TURN_PIPE}, line + '\\n'); } catch { die(); } };
  let lastNumber, startMs, announcedId = 0;
  setInterval(() => {
    if (process.ppid !== relayPid) die();
    const [roomId, number] = turn;
    const isLong = roomId > 0 && number === lastNumber;
    if (!isLong) [lastNumber, startMs] = [number, cpuMs()];
    if (isLong && cpuMs() - startMs > timeoutMs) announce(roomId + ' hung'), die();
    if (process.memoryUsage.rss() > maxBytes) announce(roomId), die();
    if (announcedId !== (isLong ? roomId : 0)) announce(announcedId = isLong ? roomId : 0);
  }, 50);`;

/** Ends the process if the relay is gone, a turn hangs, or memory passes its limit. Returns what to call with each turn's room, and with 0 after it. */
export function startWatchdog(options: WatchdogOptions): (roomId: number) => void {
  /** The room whose turn it is, and a number that is new for each turn. */
  const turn = new Int32Array(new SharedArrayBuffer(8));
  new Worker(THREAD, { eval: true, execArgv: [], workerData: { ...options, turn } });
  return (roomId) => {
    turn[0] = roomId;
    turn[1]++;
    try {
      if (options.announcesEveryTurn) writeSync(TURN_PIPE, `${roomId}\n`);
    } catch {
      // The relay is gone.
      process.exit();
    }
  };
}
