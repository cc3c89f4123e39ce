// The production build, started as each host's file says, with that host's headers and signals on loopback.
import { execSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { projectFingerprints } from '../../server/src/fingerprint.ts';
import { PROJECT_ROOT } from '../../server/src/project-root.ts';
import { RawClient } from '../../server/src/testing/raw-client.ts';
import { makeHello } from '../../server/src/testing/socket-player.ts';
import { games } from '@lockstep-arena/shared/games/index.ts';
import { expect, test } from 'vitest';
import { SERVER_READY } from '../support/game-server.ts';
import { findProgram, startProgram, until } from '../support/programs.ts';

const RULES = { games, fingerprints: projectFingerprints() };

const read = (file) => readFileSync(join(PROJECT_ROOT, file), 'utf8');
/** In YAML, TOML or TypeScript. */
const valueOf = (file, key) =>
  new RegExp(`^\\s*(?:- key: )?${key}(?:\\s+value)? ?[:=] ['"]?(.+?)['"]?,?$`, 'm').exec(read(file))[1];
const variablesOf = (file, ...names) => Object.fromEntries(names.map((name) => [name, valueOf(file, name)]));
const dockerCommand = JSON.parse(/^CMD (.+)$/m.exec(read('Dockerfile'))[1]).join(' ');

const HOSTS = [
  {
    name: 'Render',
    command: valueOf('render.yaml', 'startCommand'),
    variables: variablesOf('render.yaml', 'TRUSTED_PROXIES'),
    healthPath: valueOf('render.yaml', 'healthCheckPath'),
    graceSeconds: 30,
    forwarded: (player, turn) => `192.0.2.${turn},${player}, 172.70.247.${turn}, 10.19.6.${turn}`,
  },
  {
    name: 'Fly',
    command: dockerCommand,
    variables: variablesOf('fly.toml', 'TRUSTED_PROXIES'),
    healthPath: valueOf('fly.toml', 'path'),
    graceSeconds: valueOf('fly.toml', 'kill_timeout'),
    signal: valueOf('fly.toml', 'kill_signal'),
    forwarded: (player, turn) => `192.0.2.${turn}, ${player}, 66.241.124.1`,
  },
  {
    name: 'Railway',
    command: dockerCommand,
    variables: variablesOf('.railway/railway.ts', 'TRUSTED_PROXIES', 'MEMORY_MB'),
    healthPath: valueOf('.railway/railway.ts', 'healthcheck'),
    graceSeconds: valueOf('.railway/railway.ts', 'drainingSeconds'),
    forwarded: (player, turn) => [player, `${player}, 100.64.0.2`, `${player}, 152.233.33.1`][turn % 3],
  },
  {
    name: 'Heroku',
    command: valueOf('Procfile', 'web'),
    healthPath: '/healthz',
    graceSeconds: 30,
    signalsEveryProcess: true,
    forwarded: (player, turn) => `192.0.2.${turn}, ${player}`,
  },
];

test.skipIf(process.platform === 'win32').concurrent.for(HOSTS)(
  'on $name, players count apart, the metrics are hidden, and a stop drains',
  async (host, { onTestFinished }) => {
    const limits = { MAX_CONNECTIONS_PER_ADDRESS: '1', REFEREE_TIMEOUT_SECONDS: '60' };
    const env = { PATH: process.env.PATH, HOST: '127.0.0.1', PORT: '0', ...limits, ...host.variables };
    const options = { cwd: PROJECT_ROOT, env, detached: true };
    const { child, found: url } = await startProgram(
      findProgram('bash'),
      ['-c', host.command],
      SERVER_READY,
      options,
    );
    onTestFinished(() => void child.kill('SIGKILL'));
    const exited = once(child, 'exit');
    let log = '';
    child.stderr.on('data', (chunk) => (log += chunk));

    let turn = 0;
    const headersOf = (player) => ({ 'X-Forwarded-For': host.forwarded(player, ++turn) });
    async function enter(player) {
      const client = new RawClient(url, { extraHeaders: headersOf(player) });
      await client.connected;
      client.send(makeHello(RULES));
      await until(() => client.messages.length > 0, 'an answer');
      return { client, ended: client.chatterUntilEnded() };
    }
    const players = [await enter('203.0.113.1'), await enter('203.0.113.2')];
    for (const player of ['203.0.113.1', '203.0.113.2'])
      expect(await (await enter(player)).ended).toBe('TOO_MANY_CONNECTIONS');
    expect((await fetch(`${url}metrics`, { headers: headersOf('203.0.113.1') })).status).toBe(401);
    const health = async () => (await fetch(new URL(host.healthPath, url))).status;
    expect(await health()).toBe(200);
    await until(() => players.every(({ client }) => client.count('frames') > 0), 'frames');

    process.kill(host.signalsEveryProcess ? -child.pid : child.pid, host.signal ?? 'SIGTERM');
    const kill = setTimeout(() => child.kill('SIGKILL'), host.graceSeconds * 1000);
    await until(async () => (await health()) === 503, 'the drain');
    expect(await Promise.all(players.map(({ ended }) => ended))).toEqual(['RELAY_CLOSING', 'RELAY_CLOSING']);
    expect(await exited).toEqual([0, null]);
    clearTimeout(kill);
    expect(log).not.toMatch(/"level":"(warn|error)"/);
  },
);

test("Fly's proxy looks for the relay on the port that it is given", () => {
  expect(valueOf('fly.toml', 'internal_port')).toBe(valueOf('fly.toml', 'PORT'));
});

test.skipIf(process.platform === 'win32')("each host's worlds are on its volume, or in its database", () => {
  expect(valueOf('fly.toml', 'WORLD_STORE')).toBe(`${valueOf('fly.toml', 'destination')}/worlds`);
  expect(valueOf('render.yaml', 'WORLD_STORE')).toBe(`${valueOf('render.yaml', 'mountPath')}/worlds`);
  expect(read('.railway/railway.ts')).toContain(
    `'${dirname(valueOf('.railway/railway.ts', 'WORLD_STORE'))}': worlds`,
  );
  const command = valueOf('Procfile', 'web').replace(/exec .*/, 'printenv WORLD_STORE');
  const storeWith = (env) => String(execSync(command, { env: { PATH: process.env.PATH, ...env } })).trim();
  expect(storeWith({ DATABASE_URL: 'postgres://a:b@host/db' })).toBe(
    'postgres://a:b@host/db?sslmode=no-verify',
  );
  // A dyno's folder would be lost within a day.
  expect(storeWith({})).toMatch(/^postgres:.*invalid/);
});
