// `npm test -- [GAME]`: the quick checks, of everything or of one game. They run side by side, and all must pass.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { games } from '@lockstep-arena/shared/games/index.ts';
import { type Check, checksOf } from './test-checks.ts';

/** Holds the output back, so that checks do not print through each other. */
async function passes({ name, command }: Check): Promise<boolean> {
  const startMs = performance.now();
  const child = spawn(command, { shell: true, stdio: ['ignore', 'pipe', 'pipe'] });
  let output = '';
  for (const stream of [child.stdout, child.stderr])
    stream.setEncoding('utf8').on('data', (text) => (output += text));
  const [status] = await once(child, 'close');
  const seconds = Math.round((performance.now() - startMs) / 1000);
  console.log(`${output}${status === 0 ? 'Passed' : 'FAILED'}: ${name} (${seconds} s)\n`);
  return status === 0;
}

function readChecks(): Check[][] {
  try {
    return checksOf(process.argv.slice(2), games);
  } catch (error) {
    console.error((error as Error).message);
    process.exit(2);
  }
}

for (const together of readChecks()) {
  console.log(`Running: ${together.map(({ name }) => name).join(', ')}…\n`);
  const results = await Promise.all(together.map(passes));
  const failed = together.filter((_, index) => !results[index]);
  for (const { name, command } of failed) console.error(`Failed: ${name}. To run it again: ${command}`);
  if (failed.length > 0) process.exit(1);
}
