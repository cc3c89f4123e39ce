// Relays of the test games, that share a real Redis.
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PROJECT_ROOT } from '../../server/src/project-root.ts';
import type { RawClient } from '../../server/src/testing/raw-client.ts';
import { makeHello } from '../../server/src/testing/socket-player.ts';
import {
  commandGame,
  heavyGame,
  REFEREE_FAULTS,
  TEST_RULEBOOK,
} from '../../server/src/testing/test-rules.ts';
import { expectUnbroken, TestServer, until } from '../../server/src/testing/test-server.ts';
import { PACKET_EVENT } from '../../shared/src/protocol/socket-parser.ts';
import { Redis } from 'ioredis';
import { expect, it, onTestFinished } from 'vitest';
import { SERVER_READY } from '../support/game-server.ts';
import { freePort, type StartedProgram, startProgram } from '../support/programs.ts';
import { startRedis } from '../support/redis.ts';

const HEAVY_ROOM = { roomCode: 'HEAVY', gameId: heavyGame.id };
/** On a busy machine, packing the heavy game's state could pass for a hang. */
const PATIENT = { REFEREE_TIMEOUT_SECONDS: '120' };

/** A relay in a process of its own: it can be killed, and a client that is busy with a state does not stall it. */
class RelayProgram extends TestServer {
  program!: StartedProgram;

  override get url(): string {
    return this.program.found;
  }

  override async start(settings = {}): Promise<void> {
    const script = join(PROJECT_ROOT, 'server', 'src', 'testing', 'test-relay.ts');
    const env = { ...process.env, ...settings };
    this.program = await startProgram(process.execPath, ['--import', 'tsx', script], SERVER_READY, { env });
  }

  override async close(): Promise<void> {
    await super.close();
    await this.program?.stop();
  }
}

async function startCluster(settings: Record<string, string> = {}, Relay = TestServer) {
  const port = await freePort();
  const { stop } = await startRedis(port, tmpdir());
  const REDIS_URL = `redis://127.0.0.1:${port}`;
  const redis = new Redis(REDIS_URL);
  const relays = [new Relay(), new Relay()];
  onTestFinished(async () => {
    await Promise.all(relays.map((relay) => relay.close()));
    redis.disconnect();
    await stop();
  });
  for (const relay of relays) await relay.start({ REDIS_URL, REFEREE: 'on', REFEREES: '1', ...settings });
  return { redis, owner: relays[0], other: relays[1] };
}

/** Before that, a joiner whose state is slow in the making is rightly started from the seed instead. */
async function untilStateIsStored(redis: Redis): Promise<void> {
  await until(async () => {
    const [key] = await redis.keys('*:room:HEAVY');
    return key && (await redis.hstrlen(key, 'state')) > 1_600_000;
  });
}

/** Confirms each piece, as a page does, and resolves with the size of the state once it is all there. */
function download(client: RawClient): Promise<number> {
  let [byteCount, totalBytes] = [0, Infinity];
  return new Promise((resolve) => {
    client.socket.on(PACKET_EVENT, () => {
      for (const message of client.messages.splice(0)) {
        if (message.type === 'state') totalBytes = message.byteCount;
        if (message.type === 'piece')
          client.send({ type: 'receipt', byteCount: (byteCount += message.bytes.length) });
      }
      if (byteCount === totalBytes) resolve(byteCount);
    });
  });
}

it('a 2 MB state joins through another relay, and outlives its owner', async () => {
  const { redis, owner, other } = await startCluster({ ...PATIENT, MAX_UNSENT_BYTES: '50000' }, RelayProgram);
  await owner.join(HEAVY_ROOM);
  await untilStateIsStored(redis);
  const joiner = await other.join(HEAVY_ROOM);
  expect(joiner.client.connection.receivedBytes).toBeGreaterThan(1_600_000);
  await expectUnbroken(joiner);

  owner.program.child.kill('SIGKILL');
  await until(() => other.metric('lockstep_takeovers_total'));
  const { frame, client } = joiner;
  await until(() => client.reporter.verifiedFrame > frame + 10);
  expect(client.desyncs).toEqual([]);
  expect(client.playback?.loadCount).toBe(1);
});

it('a crowd that loads 54 MB of states through another relay disturbs no other room', async () => {
  const { redis, owner, other } = await startCluster(
    { ...PATIENT, MAX_MESSAGES_PER_SECOND: '10000' },
    RelayProgram,
  );
  // A quarter of the usual limit.
  await redis.config('SET', 'client-output-buffer-limit', 'pubsub 8mb 0 0');
  await owner.join();
  const bystander = await other.join();
  await owner.join(HEAVY_ROOM);
  await untilStateIsStored(redis);
  const crowd = await Promise.all(Array.from({ length: 32 }, () => other.connect()));
  const sizes = crowd.map(download);
  for (const client of crowd) client.send(makeHello(TEST_RULEBOOK, { ...HEAVY_ROOM, spectate: true }));
  expect(Math.min(...(await Promise.all(sizes)))).toBeGreaterThan(1_600_000);
  await expectUnbroken(bystander);
  for (const relay of [owner, other]) expect(await relay.metric('lockstep_takeovers_total')).toBe(0);
});

it('every command of a burst lands once and in order, though the owner is killed in the middle', async () => {
  const { owner, other } = await startCluster({}, RelayProgram);
  const room = { gameId: commandGame.id };
  await owner.join({ ...room, spectate: true });
  const players = [await other.join(room), await other.join(room)];
  const landed = (seat: number | undefined) =>
    players[0].arrivals
      .flatMap(({ frame }) => frame.commands ?? [])
      .filter((command) => command.seat === seat)
      .map(({ packed }) => commandGame.commandCodec.unpack(packed).mark);

  const marks = Array.from({ length: 120 }, (_, index) => index);
  for (const { client } of players)
    for (const mark of marks) client.sendCommand('say', { mark, padding: [] });
  await until(() => landed(0).length > 50);
  owner.program.child.kill('SIGKILL');
  expect(landed(0).length).toBeLessThan(marks.length);
  await until(() => players.every(({ client }) => client.pendingCommands.length === 0));
  const frame = Math.max(...players.map((player) => player.frame));
  await until(() => players.every(({ client }) => client.reporter.verifiedFrame > frame));
  expect(players.map(({ client }) => landed(client.seat))).toEqual([marks, marks]);
  expect(await other.metric('lockstep_takeovers_total')).toBe(1);
});

it('new rooms go to the relay whose referee has time, by quick play or by code', async () => {
  const { owner: busy, other: idle } = await startCluster();
  const choices = { throwAtTick: String(REFEREE_FAULTS.labour) };
  await Promise.all(['DEAR1', 'DEAR2'].map((roomCode) => busy.join({ roomCode, choices })));
  // More rooms than the busy one, so that their count alone would choose wrongly.
  await Promise.all(['IDLE1', 'IDLE2', 'IDLE3'].map((roomCode) => idle.join({ roomCode })));
  await until(async () => (await busy.metric('lockstep_referee_load')) > 0.9);
  const players = [await busy.join({ roomCode: undefined }), await busy.join({ roomCode: 'FRESH' })];
  expect(players.map(({ client }) => client.problem?.code ?? client.status)).toEqual(['playing', 'playing']);
  expect(await busy.metric('lockstep_rooms')).toBe(2);
  expect(await idle.metric('lockstep_rooms')).toBe(5);
});

it('a live room that release 0.1.0 left in Redis ends with RULES_CHANGED, and its code starts a new one', async () => {
  const { redis, owner } = await startCluster();
  const [lease] = await redis.keys('lockstep:v3:*:node:*');
  const key = `lockstep:v1:${lease.split(':')[2]}:room:TEST`;
  const header = { code: 'TEST', matchId: 'old', isPublic: false, gameId: 'test', settings: {}, seed: 1 };
  await redis.hset(key, {
    owner: 'gone',
    fingerprint: 'older',
    header: JSON.stringify(header),
    seats: '[]',
    newest: 0,
  });
  const returning = await owner.connect();
  returning.send({
    ...makeHello(TEST_RULEBOOK, { fingerprint: 'older' }),
    resume: { matchId: 'old', frame: 0 },
  });
  expect(await returning.ended).toBe('RULES_CHANGED');
  expect((await owner.join()).client.welcome?.matchId).not.toBe('old');
  expect(await owner.metric('lockstep_takeovers_total')).toBe(0);
});
