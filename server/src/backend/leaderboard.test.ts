import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { PROJECT_ROOT } from '../project-root.ts';
import { it, until } from '../testing/test-server.ts';

it("runs the docs' leaderboard", async ({ server, onTestFinished }) => {
  const code = /```js\n([^]*?)```/.exec(readFileSync(join(PROJECT_ROOT, 'docs', 'backend.md'), 'utf8'))![1];
  const secret = () => randomBytes(32).toString('base64');
  const secrets = { AUTH_SECRET: secret(), RESULT_WEBHOOK_SECRET: `whsec_${secret()}` };
  const backend = spawn(process.execPath, ['--input-type=module', '--eval', code], {
    cwd: PROJECT_ROOT,
    env: { ...process.env, ...secrets, BACKEND_PORT: '0' },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  onTestFinished(() => void backend.kill());
  const url = String(await once(backend.stdout, 'data')).trim();
  const names = { AUTH_ISSUER: 'leaderboard', AUTH_AUDIENCE: 'game' };
  await server.start({ ...secrets, ...names, RESULT_WEBHOOK_URL: `${url}results`, REFEREE: 'on' });
  const logIn = async (name: string, roomCode?: string) => {
    const { headers } = await fetch(`${url}login?name=${name}`, { redirect: 'manual' });
    return server.join({ gameId: 'race', roomCode, ticket: headers.get('location')!.split('#ticket=')[1] });
  };

  const [ada, bob, cy] = [await logIn('Ada'), await logIn('Bob'), await logIn('Cy', 'FRIENDS')];
  const { playback } = bob.client;
  const firstFrame = playback.frame;
  await until(() => playback.frame > 2 * firstFrame + 15);
  ada.close();
  await until(() => playback.presenceOf(0) === 'empty');
  for (const { client } of [bob, cy]) {
    client.sendCommand('score', { points: 1 });
    client.sendCommand('whistle', {});
  }
  await until(async () => (await server.metric('lockstep_results_total{outcome="delivered"}')) === 2);
  expect(await (await fetch(url)).json()).toEqual([
    { id: 'Bob', won: 1, lost: 0, draw: 0 },
    { id: 'Ada', won: 0, lost: 1, draw: 0 },
  ]);
  expect((await fetch(`${url}results`, { method: 'POST', body: '{}' })).status).toBe(400);
});
