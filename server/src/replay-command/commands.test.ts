import { mkdtempSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { MAX_FILE_BYTES } from '../../../shared/src/replay/container.ts';
import { encodeDesyncReport } from '../../../shared/src/replay/desync-report.ts';
import { encodeReplay } from '../../../shared/src/replay/replay-file.ts';
import { randomRecording } from '../../../shared/src/testing/random-recording.ts';
import { ScriptedMatch } from '../../../shared/src/testing/scripted-match.ts';
import { makeTestGame, testGame } from '../../../shared/src/testing/test-game.ts';
import { afterAll, afterEach, beforeAll, describe, expect, it, vi } from 'vitest';
import { runCommand } from './commands.ts';
import { runReplayCommand } from './index.ts';

const games = [testGame, makeTestGame({ id: 'quick', framesPerSecond: 30 })];
const shelf = { games, fingerprintOf: () => 'today', frozen: {} };
const directory = mkdtempSync(join(tmpdir(), 'replay command '));
const write = (name: string, bytes: Uint8Array | string): void => writeFileSync(join(directory, name), bytes);
const read = (name: string): Buffer => readFileSync(join(directory, name));

async function run(commandLine: string): Promise<[exitCode: number, text: string]> {
  const { exitCode, lines } = await runCommand(commandLine.split(' ').filter(Boolean), shelf, directory);
  return [exitCode, lines.join('\n')];
}

function desyncReport(): Uint8Array {
  const { simulation, state } = new ScriptedMatch(testGame).run(4);
  const [before, frame] = [simulation.snapshot(), { number: 5, changes: [], inputs: [] }];
  simulation.step(frame);
  const expectedChecksum = simulation.checksum();
  state.ticks = 99;
  const evidence = {
    before,
    actual: simulation.snapshot(),
    frameHere: frame,
    frameSent: frame,
    expectedChecksum,
  };
  return encodeDesyncReport({ ...evidence, match: simulation.match, userAgent: 'WebKit\u001b' });
}

beforeAll(() => {
  const recording = randomRecording(testGame, { seconds: 10 });
  const file = encodeReplay(recording);
  write('good', file);
  write('cut', file.subarray(0, -3));
  write('damaged', file.with(2000, file[2000] ^ 1));
  write('diverged', encodeReplay({ ...recording, checksums: recording.checksums.with(6, 0) }));
  write('older', encodeReplay(randomRecording(makeTestGame({ seats: 3 }), { seconds: 1 })));
  write('report', desyncReport());
  write('text', 'A shopping list, not a replay');
  write('empty', '');
  write('huge', '');
  truncateSync(join(directory, 'huge'), MAX_FILE_BYTES + 1);
});
afterEach(() => void (vi.unstubAllEnvs(), vi.restoreAllMocks()));
afterAll(() => rmSync(directory, { recursive: true }));

describe('the replay command', () => {
  it('records what it is asked for, the same bytes each time', async () => {
    const options = '--game quick --mode windy --seconds 4 --seed 9 --set speed=1.5';
    expect(await run(`record ${options} --out new/a`)).toEqual([
      0,
      expect.stringContaining('120 frames of quick'),
    ]);
    await run(`record ${options} --out new/b`);
    expect(read('new/a')).toEqual(read('new/b'));
    expect(await run('verify new/a')).toEqual([0, 'Verified: all 120 frames have the recorded checksums.']);
    expect((await run('info new/a'))[1]).toMatch(
      /quick\nmode +windy\nseed +9\n.*except speed\n.*\nlength +4 s\n.*Player 1/,
    );
  });

  it.each([
    ['--help', 0, 'Usage'],
    ['info cut', 0, 'cut short'],
    ['info report', 0, 'frame     5'],
    ['explain good', 0, 'Verified'],
    ['verify diverged', 1, 'Diverged at frame 7'],
    ['explain diverged', 1, 'Diverged at frame 7'],
    ['explain report', 1, 'on WebKit\nThe first frame that differs is 5.'],
    ['explain report', 1, 'frame 5: ticks 99 here, 10 expected'],
    [
      'explain report',
      1,
      'Tick 10 (frame 5): 9 -> 10, by the rules\n  at step shared/src/testing/test-game.ts:',
    ],
    ['state good --frame 3', 0, '\nticks=6\nwalkers[id=1] seat=0 x='],
    ['state good --frame 0', 0, 'ticks=0\nwalkers has no rows'],
    ['state diverged --frame 6', 0, 'ticks=12'],
    ['state diverged', 1, 'Diverged at frame 7'],
    ['why good ticks --frame 3', 0, 'state.ticks += 1;\n  input of seat 0: move='],
    ['why good ticks --frame 1 --count 3', 0, 'Nothing else changed it since the replay began'],
    ['why good walkers[id=9999].x', 2, 'has had no row 9999 by frame 150. Its ids are then ['],
    ['why good walkers[id=1].hp', 2, 'A row of walkers has: seat, x'],
    ['why good', 2, 'takes a file and a value'],
    ['state good --frame 151', 2, '--frame must be a whole number from 0 to 150'],
    ['state good --frame soon', 2, '--frame must be a whole number'],
    ['state report', 2, 'is a desync report'],
    ['record --out x --set throwAtTick=3', 1, 'The rules threw at frame 2'],
    ['verify cut', 2, '128 of its 150 frames are whole.\n128 frames have the recorded checksums'],
    ['verify older', 2, 'checksums cannot be compared'],
    ['verify damaged', 2, 'damaged'],
    ['verify report', 2, 'is a desync report'],
    ['verify text', 2, 'not a replay'],
    ['explain text', 2, 'not a desync report'],
    ['info empty', 2, 'empty'],
    ['verify huge', 2, 'too large'],
    ['verify missing', 2, 'There is no file'],
    ['verify .', 2, 'is not a file'],
    ['', 2, 'Name a command'],
    ['play good', 2, "no command 'play'"],
    ['verify', 2, 'takes one file'],
    ['record', 2, '--out'],
    ['record --out good/x', 2, 'Cannot write'],
    ['record --out x --colour red', 2, '--colour'],
    ['record --out x --game chess', 2, 'one of: test, quick'],
    ['record --out x --mode stormy', 2, 'calm or windy'],
    ['record --out x --seconds 0', 2, 'from 1 to 7200'],
    ['record --out x --seed 1.5', 2, '--seed must be a whole number'],
    ['record --out x --set speed', 2, 'NAME=VALUE'],
    ['record --out x --set nothing=1', 2, "no setting 'nothing'"],
  ])('answers "%s" with exit code %i and says: %j', async (commandLine, exitCode, text) => {
    const outcome = await run(commandLine);
    expect(outcome).toEqual([exitCode, expect.stringContaining(text)]);
    if (exitCode !== 0) expect(outcome[1]).not.toMatch(/verified/i);
  });

  it('gives the state and its writes as JSON, in real units', async () => {
    const { state } = JSON.parse((await run('state good --frame 9 --json'))[1]);
    const { value, writes } = JSON.parse(
      (await run('why good walkers[id=1].x --frame 9 --count 2 --json'))[1],
    );
    expect(Math.abs(value)).toBeLessThan(10);
    expect(state.walkers[0]).toMatchObject({ id: 1, x: value });
    expect(writes).toMatchObject([{ after: value, before: writes[1].after }, { by: 'rules' }]);
    expect(writes[0].callers[0]).toMatchObject({
      file: 'shared/src/testing/test-game.ts',
      code: expect.stringContaining('walker.x ='),
    });
  });

  it('looks for files where npm was run', async () => {
    vi.stubEnv('INIT_CWD', directory);
    const printError = vi.spyOn(console, 'error').mockImplementation(() => {});
    expect(await runReplayCommand(['verify', 'empty'])).toBe(2);
    expect(printError).toHaveBeenCalledWith('The file is empty.');
  });
});
