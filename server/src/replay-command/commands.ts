import { readFile, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { PathError } from '../../../shared/src/inspect/path.ts';
import type { Shelf } from '../../../shared/src/replay/choose-rules.ts';
import { checkFileSize, FileError } from '../../../shared/src/replay/container.ts';
import { SettingError } from '../../../shared/src/rules/settings.ts';
import { RulesError } from '../../../shared/src/rules/simulation.ts';
import { explainFile, info, verify } from './inspect.ts';
import { lookInside } from './look-inside.ts';
import { DIVERGED, FINE, type Outcome, UNUSABLE, UsageError } from './outcome.ts';
import { record } from './record.ts';

const USAGE = `Usage: npm run replay -- COMMAND

  record --out FILE   record a match of random players
      [--game ID] [--mode MODE] [--seconds 60] [--seed 1] [--set NAME=VALUE]...
  verify FILE         play a replay, and compare every checksum
  info FILE           describe a replay or a desync report
  explain FILE        name the frame, the fields and the lines of a desync
  state FILE          print a replay's state after a frame, by default the last
      [--frame N] [--json]
  why FILE VALUE      give the last writes that changed a value, such as 'fighters[id=3].health'
      [--frame N] [--count 1] [--json]

Exit code: 0 fine, 1 diverged, 2 unreadable or misused.`;

const INSPECTIONS = new Map([
  ['verify', verify],
  ['info', info],
  ['explain', explainFile],
]);

/** Paths are relative to `directory`. */
export async function runCommand(args: string[], shelf: Shelf, directory: string): Promise<Outcome> {
  const [command, ...rest] = args;
  if (args.includes('--help') || args.includes('-h')) return { exitCode: FINE, lines: [USAGE] };
  try {
    if (command === 'record') return await record(rest, shelf, directory);
    const read = (path: string): Promise<Uint8Array> => readBounded(resolve(directory, path));
    if (command === 'state' || command === 'why') return await lookInside(command, rest, shelf, read);
    const inspect = INSPECTIONS.get(command);
    if (!inspect) throw new UsageError(command ? `There is no command '${command}'.` : 'Name a command.');
    if (rest.length !== 1) throw new UsageError(`${command} takes one file.`);
    return await inspect(await read(rest[0]), shelf);
  } catch (error) {
    if (error instanceof UsageError) return { exitCode: UNUSABLE, lines: [error.message, '', USAGE] };
    if (error instanceof RulesError) return { exitCode: DIVERGED, lines: [error.message] };
    if (error instanceof FileError || error instanceof SettingError || error instanceof PathError)
      return { exitCode: UNUSABLE, lines: [error.message] };
    throw error;
  }
}

async function readBounded(path: string): Promise<Uint8Array> {
  const fail = ({ code }: NodeJS.ErrnoException): never => {
    throw new FileError(code === 'ENOENT' ? `There is no file ${path}.` : `Cannot read ${path} (${code}).`);
  };
  const stats = await stat(path).catch(fail);
  if (!stats.isFile()) throw new FileError(`${path} is not a file.`);
  checkFileSize(stats.size);
  return readFile(path).catch(fail);
}
