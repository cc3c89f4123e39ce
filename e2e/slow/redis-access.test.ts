// Passwords, users and TLS, as hosted Redis has them: a real redis-server, and the production build.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { connect, createServer as createPlainServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createServer } from 'node:tls';
import { projectFingerprints } from '../../server/src/fingerprint.ts';
import { SocketPlayer } from '../../server/src/testing/socket-player.ts';
import { games } from '@lockstep-arena/shared/games/index.ts';
import { Redis } from 'ioredis';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { startGameServer } from '../support/game-server.ts';
import { freePort, until } from '../support/programs.ts';
import { needProgram, startRedis } from '../support/redis.ts';

/** What docs/deployment.md says that a relay's user needs. */
const RIGHTS = '~lockstep:* &lockstep:* +@all -@dangerous +info';
const folder = mkdtempSync(join(tmpdir(), 'redis-access-'));
const [cert, key] = [join(folder, 'cert.pem'), join(folder, 'key.pem')];
let redis, admin, port, tlsPort;

const setUser = (rules, name = 'relay') => admin.acl('SETUSER', name, 'reset', 'on', ...rules.split(' '));

beforeAll(async () => {
  const request =
    'req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=DNS:localhost';
  execFileSync(needProgram('openssl'), [...request.split(' '), '-keyout', key, '-out', cert], {
    stdio: 'pipe',
  });
  [port, tlsPort] = [await freePort(), await freePort()];
  const tls = ['--tls-port', String(tlsPort), '--tls-cert-file', cert, '--tls-key-file', key];
  redis = await startRedis(port, folder, [...tls, '--tls-auth-clients', 'no', '--requirepass', 'admin']);
  admin = new Redis(port, '127.0.0.1', { password: 'admin' });
});

afterAll(async () => {
  admin?.disconnect();
  await redis?.stop();
  rmSync(folder, { recursive: true });
});

async function expectToPlay(REDIS_URL, trust = { NODE_EXTRA_CA_CERTS: cert }) {
  const relay = await startGameServer({ REDIS_URL, ...trust });
  const player = new SocketPlayer(relay.url, { games, fingerprints: projectFingerprints() });
  onTestFinished(() => (player.close(), relay.stop()));
  await until(() => player.frame > 5 || player.client.problem, 'frames');
  expect(player.client.problem).toBeUndefined();
  return relay;
}

test('a user with the documented rights and a / in the password plays over TLS', async () => {
  await setUser(`>se/cret ${RIGHTS}`);
  await expectToPlay(`rediss://relay:se%2Fcret@localhost:${tlsPort}`);
});

test('a self-signed certificate for another name, as on Heroku, is taken when the setting says so', async () => {
  await expectToPlay(`rediss://:admin@127.0.0.1:${tlsPort}`, { REDIS_TLS_VERIFY: 'off' });
});

test('a Redis with no run id is refused, and no change of rights is advised', async () => {
  const front = createPlainServer((socket) => {
    const back = connect(port, '127.0.0.1');
    for (const each of [socket, back]) each.on('error', () => {});
    socket.pipe(back).on('data', (data) => socket.write(String(data).replace('run_id', 'no_run')));
  });
  await once(front.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void front.close());
  const started = startGameServer({ REDIS_URL: `redis://:admin@127.0.0.1:${front.address().port}` });
  await expect(started).rejects.toThrow(/gives no run_id.*run a single relay without Redis/);
});

test('a host that finds its Redis by name is told the name', async () => {
  const names = new Set();
  const front = createServer({ cert: readFileSync(cert), key: readFileSync(key) }, (socket) => {
    names.add(socket.servername);
    const back = connect(port, '127.0.0.1');
    for (const each of [socket, back]) each.on('error', () => {});
    socket.pipe(back).pipe(socket);
  });
  await once(front.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void front.close());
  await expectToPlay(`rediss://:admin@localhost:${front.address().port}`);
  expect([...names]).toEqual(['localhost']);
});

test.concurrent.each([
  ['a wrong password', '', 'redis://relay:secret2@PLAIN', 'the password is wrong'],
  ['no password', '', 'redis://PLAIN', 'it wants a password'],
  ['a user without INFO', ' -info', 'redis://relay:secret@PLAIN', '+info'],
  ['a user without scripts', ' -@scripting', 'redis://relay:secret@PLAIN', 'lacks a command'],
  ['a user without channels', ' resetchannels', 'redis://relay:secret@PLAIN', '&lockstep:*'],
  ['a user without keys', ' resetkeys', 'redis://relay:secret@PLAIN', '~lockstep:*'],
  ['an unknown certificate', '', 'rediss://relay:secret@TLS', /NODE_EXTRA_CA_CERTS.*REDIS_TLS_VERIFY=off/],
  ['no Redis', '', 'redis://relay:secret@NONE', 'nothing listens'],
  ['redis:// to a TLS port', '', 'redis://relay:secret@TLS', 'rediss://'],
  ['rediss:// to a plain port', '', 'rediss://relay:secret@PLAIN', 'redis://'],
])('with %s, the relay names the mend in one line', async (fault, change, url, mend) => {
  const user = fault.replace(/\W/g, '');
  await setUser(`>secret ${RIGHTS}${change}`, user);
  const ports = { PLAIN: port, TLS: tlsPort, NONE: await freePort() };
  const REDIS_URL = url.replace('relay', user).replace(/[A-Z]+$/, (kind) => `localhost:${ports[kind]}`);
  const { message } = await startGameServer({ REDIS_URL }).then(
    (relay) => relay.stop().then(() => ({ message: 'It started.' })),
    (error) => error,
  );
  expect(message).toMatch(/\nCannot use Redis at .*\n$/);
  expect(message).toMatch(mend);
  expect(message).not.toContain('secret');
});

test('a changed password is logged once and tried ever less often, until it is changed back', async () => {
  await setUser(`>secret ${RIGHTS}`);
  const relay = await expectToPlay(`redis://relay:secret@127.0.0.1:${port}`);
  let log = '';
  relay.child.stderr.on('data', (chunk) => (log += chunk));
  const dialCount = async () => Number(/total_connections_received:(\d+)/.exec(await admin.info('stats'))[1]);
  const before = await dialCount();
  await setUser(`>changed ${RIGHTS}`);
  const startMs = performance.now();
  await admin.client('KILL', 'USER', 'relay');
  await until(async () => (await dialCount()) >= before + 8, 'four tries, of two connections each');
  // The waits between them add up to 1.75 s. A busy machine only makes that longer.
  expect(performance.now() - startMs).toBeGreaterThan(1500);
  expect(log.match(/WRONGPASS/g)).toHaveLength(1);
  expect(log).not.toContain('secret');
  await setUser(`>secret ${RIGHTS}`);
  await until(async () => (await fetch(`${relay.url}healthz`)).ok, 'the relay to rejoin');
});
