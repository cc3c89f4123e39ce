import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import type { Shelf } from '../../../shared/src/replay/choose-rules.ts';
import { FileError } from '../../../shared/src/replay/container.ts';
import { encodeReplay, MAX_REPLAY_FRAMES } from '../../../shared/src/replay/replay-file.ts';
import { randomRecording } from '../../../shared/src/testing/random-recording.ts';
import { FINE, type Outcome, parsed, UsageError, wholeNumber } from './outcome.ts';

const OPTIONS = {
  game: { type: 'string' },
  mode: { type: 'string' },
  seconds: { type: 'string', default: '60' },
  seed: { type: 'string', default: '1' },
  set: { type: 'string', multiple: true },
  out: { type: 'string' },
} as const;

export async function record(args: string[], shelf: Shelf, directory: string): Promise<Outcome> {
  const { games } = shelf;
  const options = parsed(() => parseArgs({ args, options: OPTIONS })).values;
  if (!options.out) throw new UsageError('record needs --out FILE.');
  const game = options.game === undefined ? games[0] : games.find(({ id }) => id === options.game);
  if (!game) throw new UsageError(`--game must be one of: ${games.map(({ id }) => id).join(', ')}.`);
  const settings = Object.fromEntries((options.set ?? []).map(parseSetting));
  const recording = randomRecording(game, {
    seconds: wholeNumber(
      '--seconds',
      options.seconds,
      1,
      Math.floor(MAX_REPLAY_FRAMES / game.framesPerSecond),
    ),
    seed: wholeNumber('--seed', options.seed, 0, 0xffffffff),
    settings: options.mode === undefined ? settings : { ...settings, mode: options.mode },
  });
  const file = encodeReplay(recording, shelf.fingerprintOf(game.id));
  const path = resolve(directory, options.out);
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, file);
  } catch (error) {
    throw new FileError(`Cannot write ${path} (${(error as NodeJS.ErrnoException).code}).`);
  }
  return {
    exitCode: FINE,
    lines: [`Recorded ${recording.frames.length} frames of ${game.id} in ${path} (${file.length} bytes).`],
  };
}

function parseSetting(text: string): [name: string, value: string] {
  const [, name, value] = /^([^=]+)=(.*)$/.exec(text) ?? [];
  if (name === undefined) throw new UsageError(`--set takes NAME=VALUE, not '${text}'.`);
  return [name, value];
}
