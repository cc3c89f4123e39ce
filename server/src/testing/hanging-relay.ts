// A program: a referee pool whose one room hangs. It prints the referee's process id once the rules are running.
import type { ChildProcess } from 'node:child_process';
import { subscribe } from 'node:diagnostics_channel';
import { encodeFrame } from '@lockstep-arena/shared/protocol/frame-codec.ts';
import { chooseSettings } from '@lockstep-arena/shared/rules/settings.ts';
import { TURN_PIPE } from '../referee-loop.ts';
import { RefereePool } from '../referee-pool.ts';
import { quickGame, REFEREE_FAULTS, TEST_RULEBOOK } from './test-rules.ts';

let referee: ChildProcess | undefined;
subscribe('child_process', (message) => (referee = (message as { process: ChildProcess }).process));
const limits = { maxCount: 1, memoryMb: 384, timeoutMs: 600_000 };
const pool = new RefereePool({
  ...limits,
  script: TEST_RULEBOOK.refereeWorker,
  onVerdict() {},
  onRestart() {},
});
referee?.stdio[TURN_PIPE]?.once('data', () => console.log(`referee ${referee?.pid}\n`));

const settings = chooseSettings(quickGame.settings, { throwAtTick: String(REFEREE_FAULTS.hang) });
const frames = [1, 2, 3, 4, 5].map((number) => encodeFrame(quickGame, { number, changes: [], inputs: [] }));
pool.ask({ type: 'open', roomId: 1, gameId: quickGame.id, settings, seed: 1 });
pool.ask({ type: 'run', roomId: 1, frames: Buffer.concat(frames), wantsState: false });
