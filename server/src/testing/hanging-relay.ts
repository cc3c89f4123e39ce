// A program: a referee whose one room hangs. It prints the referee's process id once the rules are running.
import type { ChildProcess } from 'node:child_process';
import { subscribe } from 'node:diagnostics_channel';
import { encodeFrame } from '../../../shared/src/protocol/frame-codec.ts';
import { chooseSettings } from '../../../shared/src/rules/settings.ts';
import { RefereeProcess } from '../referee/process.ts';
import { TURN_PIPE } from '../referee/watchdog.ts';
import { quickGame, REFEREE_FAULTS, TEST_RULEBOOK } from './test-rules.ts';

let child: ChildProcess | undefined;
subscribe('child_process', (message) => (child = (message as { process: ChildProcess }).process));
const referee = new RefereeProcess(
  { script: TEST_RULEBOOK.refereeWorker, memoryMb: 384, timeoutMs: 600_000 },
  { onReply() {}, onDeath() {} },
);
child?.stdio[TURN_PIPE]?.once('data', () => console.log(`referee ${child?.pid}\n`));

const settings = chooseSettings(quickGame.settings, { throwAtTick: String(REFEREE_FAULTS.hang) });
const frames = [1, 2, 3, 4, 5].map((number) => encodeFrame(quickGame, { number, changes: [], inputs: [] }));
referee.ask({ type: 'open', roomId: 1, gameId: quickGame.id, settings, seed: 1 });
referee.ask({ type: 'run', roomId: 1, frames: Buffer.concat(frames), wantsState: false });
