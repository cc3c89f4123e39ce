import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { fetchPublicRooms } from '../../client/src/net/public-rooms.ts';
import { startIssuer, startReceiver } from '../../server/src/testing/backend-doubles.ts';
import { readMetric } from '../../server/src/testing/read-metric.ts';
import { type Greeting, SocketPlayer } from '../../server/src/testing/socket-player.ts';
import { TEST_RULEBOOK } from '../../server/src/testing/test-rules.ts';
import { Redis } from 'ioredis';
import { expect, it, onTestFinished } from 'vitest';
import { freePort, startProgram, until } from '../support/programs.ts';
import { startRedis } from '../support/redis.ts';
import { kill } from './cluster-rig.ts';

const RELAY = fileURLToPath(new URL('../../server/src/testing/test-relay.ts', import.meta.url));

/** Two relays with sign-in and a webhook, and their Redis. */
async function startCluster() {
  const folder = mkdtempSync(join(tmpdir(), 'backend-'));
  const port = await freePort();
  const [issuer, receiver, redis] = await Promise.all([
    startIssuer(),
    startReceiver(),
    startRedis(port, folder),
  ]);
  const REDIS_URL = `redis://127.0.0.1:${port}`;
  const admin = new Redis(REDIS_URL);
  onTestFinished(async () => {
    for (const each of [issuer, receiver]) each.close();
    admin.disconnect();
    await kill(redis);
    rmSync(folder, { recursive: true });
  });
  const startRelay = async () => {
    const env = { ...process.env, ...issuer.settings, ...receiver.settings, REDIS_URL };
    const relay = await startProgram(process.execPath, ['--import', 'tsx', RELAY], /(http:\S+)/, { env });
    onTestFinished(() => kill(relay));
    return { ...relay, url: relay.found };
  };
  const enter = async ({ url }: { url: string }, id: string, greeting: Greeting = {}) => {
    const ticket = await issuer.ticketFor(id);
    const player = new SocketPlayer(url, TEST_RULEBOOK, { gameId: 'club', name: id, ticket, ...greeting });
    onTestFinished(() => player.close());
    await until(() => ['playing', 'stopped'].includes(player.client.status), `${id} to join`);
    return player;
  };
  const [owner, other] = await Promise.all([startRelay(), startRelay()]);
  return { issuer, receiver, admin, owner, other, enter };
}

function win({ client }: SocketPlayer): Promise<void> {
  client.sendCommand('win', { inTicks: 0 });
  return new Promise((resolve) => (client.onEvent = ({ type }) => type === 'won' && resolve()));
}

it.each(['nobody comes back', 'everyone has left'])(
  'loses no result when the relay is killed as a round ends, and %s',
  async (ending) => {
    const { receiver, admin, owner, other, enter } = await startCluster();
    const ada = await enter(owner, 'ada');
    const bob = await enter(owner, 'bob');
    // So that the dead relay cannot have delivered it.
    receiver.answer = () => 503;
    await win(bob);
    if (ending === 'everyone has left') {
      for (const player of [ada, bob]) player.close();
      await until(async () => (await readMetric(owner.url, 'lockstep_players')) === 0, 'both to leave');
    }
    await kill(owner);
    for (const player of [ada, bob]) player.close();
    receiver.answer = () => 200;
    await until(() => receiver.results.length > 0, 'the result');
    expect(receiver.results[0]).toMatchObject({
      players: [{ id: 'ada' }, { id: 'bob' }],
      event: { winnerSeats: 2 },
    });
    expect(new Set(receiver.posts.map(({ id }) => id)).size).toBe(1);
    await until(async () => (await admin.keys('*:result*')).length === 0, 'Redis to forget it');
    expect(await readMetric(other.url, 'lockstep_results_total{outcome="delivered"}')).toBeGreaterThan(0);
  },
);

it('hands on a result that is under way to a receiver that hangs, after its room has closed', async () => {
  const { receiver, admin, owner, enter } = await startCluster();
  const ada = await enter(owner, 'ada');
  receiver.answer = () => 'hang';
  await win(ada);
  ada.close();
  await until(
    async () => receiver.posts.length > 0 && (await admin.keys('*:TEST')).length === 0,
    'the room to close',
  );
  for (const key of await admin.keys('*')) expect(await admin.pttl(key), key).not.toBe(-1);
  await kill(owner);
  receiver.answer = () => 200;
  await until(() => receiver.results.length > 0, 'the result');
  expect(receiver.posts.at(-1)).toEqual(receiver.posts[0]);
});

it('keeps a lock, a removal and an expired ticket over a takeover, and no ticket in Redis', async () => {
  const { issuer, admin, owner, other, enter } = await startCluster();
  const commands: string[] = [];
  const watcher = await admin.monitor();
  onTestFinished(() => watcher.disconnect());
  watcher.on('monitor', (_, args: string[]) => commands.push(args.join(' ')));
  const host = await enter(owner, 'host');
  const exp = Math.ceil(Date.now() / 1000) + 4;
  const ticket = await issuer.ticketFor('ada', { exp });
  const ada = await enter(other, 'ada', { ticket });
  const eve = await enter(other, 'eve');
  const heard = new Promise((resolve) => eve.client.events.on('chat', resolve));
  ada.client.sendChat('not for the log', 'everyone');
  expect(await heard).toMatchObject({ name: 'ada', text: 'not for the log' });
  host.client.sendCommand('lock', { isLocked: true });
  host.client.sendCommand('remove', { target: 2 });
  await until(() => eve.client.problem?.code === 'REMOVED', 'the removal');
  await until(() => ada.client.playback?.presenceOf(2) === 'empty' && Date.now() > exp * 1000, 'the expiry');

  await kill(owner);
  await until(() => ada.dialCount > 1 && ada.client.status === 'playing', 'the takeover');
  expect(ada.client.welcome).toMatchObject({ seat: 1, hasLostSeat: false });
  expect((await enter(other, 'eve')).client.problem?.code).toBe('REMOVED');
  expect((await enter(other, 'new')).client.problem?.code).toBe('ROOM_LOCKED');
  expect((await enter(other, 'host')).client.seat).toBe(0);
  expect(commands.filter((command) => command.includes('"hello"')).length).toBeGreaterThan(0);
  expect(commands.filter((command) => command.includes(ticket.slice(0, 20)))).toEqual([]);
});

it('lists the public rooms of every relay, and no private one', async () => {
  const { owner, other, enter } = await startCluster();
  await enter(owner, 'ada', { roomCode: 'SECRET' });
  const codes = [];
  for (const mode of ['calm', 'rough'])
    codes.push(
      (await enter(owner, mode, { roomCode: undefined, choices: { mode } })).client.welcome?.roomCode,
    );
  for (const { url } of [owner, other]) {
    expect(await readMetric(url, 'lockstep_rooms')).toBeGreaterThan(0);
    await until(async () => (await fetchPublicRooms(url)).length >= 2, 'both rooms');
    expect((await fetchPublicRooms(url)).map(({ code }) => code).sort()).toEqual(codes.toSorted());
  }
});
