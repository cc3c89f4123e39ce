// Who can reach the dev server, which shows the project's source.
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PROJECT_ROOT } from '../../server/src/project-root.ts';
import { expect, onTestFinished, test } from 'vitest';
import { startProgram } from '../support/programs.ts';

async function startDev(args, ready) {
  const command = [
    join(PROJECT_ROOT, 'node_modules/tsx/dist/cli.mjs'),
    join(PROJECT_ROOT, 'server/src/dev.ts'),
  ];
  const env = { PATH: process.env.PATH, PORT: '0', REFEREE: 'off' };
  // Out of reach of the developer's own .env.
  const { found, stop } = await startProgram(process.execPath, [...command, ...args], ready, {
    cwd: tmpdir(),
    env,
  });
  onTestFinished(stop);
  return (host, path = '') =>
    fetch(`http://${host}:${found}/${path}`).then(
      ({ status }) => status,
      ({ cause }) => cause.code,
    );
}

// Only Linux has a second loopback address, which stands in for the machine's address on a network.
const testOnLinux = test.runIf(process.platform === 'linux');

testOnLinux("dev listens on loopback, says how to ask for more, and hides the relay's source", async () => {
  const statusAt = await startDev([], /localhost:(\d+)\/\nFrom a phone:.*npm run dev -- --host/);
  expect(await statusAt('127.0.0.2')).toBe('ECONNREFUSED');
  expect(await statusAt('localhost', `@fs${join(PROJECT_ROOT, 'shared/src/index.ts')}`)).toBe(200);
  expect(await statusAt('localhost', `@fs${join(PROJECT_ROOT, 'server/src/hooks.ts')}`)).toBe(403);
});

testOnLinux('dev listens where --host says', async () => {
  const statusAt = await startDev(['--host', '127.0.0.2'], /127\.0\.0\.2:(\d+)\//);
  expect(await statusAt('127.0.0.2')).toBe(200);
});
