#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import type { Fingerprints } from '../../shared/src/rules/fingerprints.ts';
import { readEnvFile } from './config/env-file.ts';
import { pageFiles } from './page/files.ts';
import { PROJECT_ROOT } from './project-root.ts';
import { loadRulebook } from './rulebook.ts';
import { serve } from './serve.ts';

/** Set by the build, which then leaves out the tools that work them out. */
declare const BUILT_FINGERPRINTS: Fingerprints | undefined;

const HELP = `Usage: lockstep-arena [--port PORT] [--host HOST]   serve the game and its relay
       lockstep-arena replay --help                 record, verify and explain replays
       lockstep-arena worlds --help                 list, export, restore and delete stored worlds
       lockstep-arena --help | --version

Other settings come from the environment or from a .env file in the current folder.`;

function readOptions(args: string[]): { port?: string; host?: string; help?: boolean; version?: boolean } {
  try {
    return parseArgs({
      args,
      options: {
        port: { type: 'string' },
        host: { type: 'string' },
        help: { type: 'boolean', short: 'h' },
        version: { type: 'boolean', short: 'v' },
      },
    }).values;
  } catch (error) {
    console.error(`${(error as Error).message}\n\n${HELP}`);
    process.exit(2);
  }
}

const args = process.argv.slice(2);
const [isReplay, isWorlds] = [args[0] === 'replay', args[0] === 'worlds'];
const { port, host, help, version } = readOptions(isReplay || isWorlds ? [] : args);
if (isReplay) {
  // Only here, as it loads every game's engine.
  const { runReplayCommand } = await import('./replay-command/index.ts');
  process.exitCode = await runReplayCommand(args.slice(1));
} else if (isWorlds) {
  const { runWorldsCommand } = await import('./worlds/command.ts');
  const { text, exitCode } = await runWorldsCommand(args.slice(1), {
    ...readEnvFile('.env'),
    ...process.env,
  });
  (exitCode === 0 ? console.log : console.error)(text);
  process.exitCode = exitCode;
} else if (help) {
  console.log(HELP);
} else if (version) {
  console.log(JSON.parse(readFileSync(join(PROJECT_ROOT, 'package.json'), 'utf8')).version);
} else {
  const fingerprints =
    typeof BUILT_FINGERPRINTS === 'object'
      ? BUILT_FINGERPRINTS
      : (await import('./fingerprint.ts')).projectFingerprints();
  await serve(
    await loadRulebook(fingerprints),
    (_, settings) => pageFiles(join(PROJECT_ROOT, 'dist', 'client'), settings),
    {
      ...(port && { PORT: port }),
      ...(host && { HOST: host }),
    },
  );
}
