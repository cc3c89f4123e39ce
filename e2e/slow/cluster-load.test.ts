import type { RawClient } from '../../server/src/testing/raw-client.ts';
import { makeHello } from '../../server/src/testing/socket-player.ts';
import {
  commandGame,
  heavyGame,
  REFEREE_FAULTS,
  TEST_RULEBOOK,
} from '../../server/src/testing/test-rules.ts';
import { expectUnbroken, TestServer, until } from '../../server/src/testing/test-server.ts';
import { Store } from '../../server/src/cluster/store.ts';
import { FakeNetwork } from '../../shared/src/testing/fake-network.ts';
import { testGame } from '../../shared/src/testing/test-game.ts';
import { PACKET_EVENT } from '../../shared/src/protocol/socket-parser.ts';
import type { Redis } from 'ioredis';
import { expect } from 'vitest';
import { it, RelayProgram } from './cluster-relays.ts';

const HEAVY_ROOM = { roomCode: 'HEAVY', gameId: heavyGame.id };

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
  return new Promise((resolve, reject) => {
    if (!client.socket.connected) reject(new Error('It is not connected.'));
    void client.ended.then(() => reject(new Error('It was hung up on.')));
    client.socket.on(PACKET_EVENT, () => {
      for (const message of client.messages.splice(0)) {
        if (message.type === 'problem') reject(new Error(message.code));
        if (message.type === 'state') totalBytes = message.byteCount;
        if (message.type === 'piece')
          client.send({ type: 'receipt', byteCount: (byteCount += message.bytes.length) });
      }
      if (byteCount === totalBytes) resolve(byteCount);
    });
  });
}

it('a 2 MB state reaches a crowd through another relay, disturbs no other room, and outlives its owner', async ({
  cluster,
}) => {
  const [owner, other] = await cluster.start([new RelayProgram(), new RelayProgram()], {
    // On a busy machine, packing the heavy game's state could pass for a hang.
    REFEREE_TIMEOUT_SECONDS: '120',
    MAX_MESSAGES_PER_SECOND: '10000',
    MAX_UNSENT_BYTES: '50000',
  });
  // A quarter of the usual limit, which the crowd's 54 MB would pass if they were sent at once.
  await cluster.redis.config('SET', 'client-output-buffer-limit', 'pubsub 8mb 0 0');
  await owner.join();
  const bystander = await other.join();
  // One that ran these rules could stall the crowd, which shares its process.
  void (await owner.enter(HEAVY_ROOM)).chatterUntilEnded();
  await untilStateIsStored(cluster.redis);
  const crowd = await Promise.all(Array.from({ length: 32 }, () => other.connect()));
  const sizes = crowd.map(download);
  for (const client of crowd) client.send(makeHello(TEST_RULEBOOK, { ...HEAVY_ROOM, spectate: true }));
  expect(Math.min(...(await Promise.all(sizes)))).toBeGreaterThan(1_600_000);
  for (const client of crowd) client.socket.close();
  await expectUnbroken(bystander);
  for (const relay of [owner, other]) expect(await relay.metric('lockstep_takeovers_total')).toBe(0);

  const joiner = await other.join(HEAVY_ROOM);
  expect(joiner.client.connection.receivedBytes).toBeGreaterThan(1_600_000);
  await owner.kill();
  await until(() => joiner.dialCount > 1 && joiner.client.status === 'playing');
  const { frame, client } = joiner;
  await until(() => client.reporter.verifiedFrame > frame);
  expect(client.desyncs).toEqual([]);
  expect(client.playback?.loadCount).toBe(1);
});

it('a match goes on from what Redis has of it, after its early frames have been trimmed', async ({
  cluster,
}) => {
  const [first, second] = [0, 1].map(() => new Store({ url: cluster.url, checksCertificate: true }));
  const rules = { gameId: testGame.id, version: 'any' };
  const appends: Parameters<Store['append']>[] = [];
  // Two minutes under a fake clock, stored afterwards.
  const network = new FakeNetwork(testGame, {
    holdFrame(room, { frame: { number }, bytes }, publish) {
      appends.push(['TEST', number, bytes, number % 75 === 1 ? room.save() : undefined]);
      publish();
    },
  });
  const { client } = network.join({ drawsPerSecond: 5 });
  network.clock.pass(120_000);
  const room = network.relay.rooms.get('TEST');
  await first.open({});
  // Nothing renews its lease here.
  await cluster.redis.persist((await cluster.redis.keys('*:node:*'))[0]);
  await first.create(
    { header: room.options.header, seats: [], baseFrame: 0, state: undefined },
    rules,
    false,
  );
  await Promise.all(appends.map((append) => first.append(...append)));
  await first.close();
  await second.open({});
  const stored = (await second.claim('TEST', rules, second.nodeId)).readStored();
  await second.close();

  expect(stored.frames.length).toBeLessThan(appends.length / 2);
  network.relay.closeRoom(room);
  network.relay.restoreRoom(stored, network.clock.nowMs);
  network.clock.pass(5000);
  expect(client.reporter.verifiedFrame).toBeGreaterThan(room.log.newestFrame);
  expect([client.desyncs, client.playback.loadCount]).toEqual([[], 0]);
});

it('every command of a burst lands once and in order, though the owner is killed in the middle', async ({
  cluster,
}) => {
  const [owner, other] = await cluster.start([new RelayProgram(), new TestServer()]);
  const room = { gameId: commandGame.id };
  await owner.join({ ...room, spectate: true });
  const players = [await other.join(room), await other.join(room)];
  const landed = (seat: number | undefined) =>
    players[0].arrivals
      .flatMap(({ frame }) => frame.commands ?? [])
      .filter((command) => command.seat === seat)
      .map(({ packed }) => commandGame.commandCodec.unpack(packed).mark);

  const marks = Array.from({ length: 90 }, (_, index) => index);
  for (const { client } of players)
    for (const mark of marks) client.sendCommand('say', { mark, padding: [] });
  await until(() => landed(0).length > 50);
  await owner.kill();
  expect(landed(0).length).toBeLessThan(marks.length);
  await until(() => players.every(({ client }) => client.pendingCommands.length === 0));
  const frame = Math.max(...players.map((player) => player.frame));
  await until(() => players.every(({ client }) => client.reporter.verifiedFrame > frame));
  expect(players.map(({ client }) => landed(client.seat))).toEqual([marks, marks]);
  expect(await other.metric('lockstep_takeovers_total')).toBe(1);
});

it('new rooms go to the relay whose referee has time, by quick play or by code', async ({ cluster }) => {
  const [busy, idle] = await cluster.start([new TestServer(), new TestServer()]);
  const choices = { throwAtTick: String(REFEREE_FAULTS.labour) };
  // More rooms than the busy one, so that their count alone would choose wrongly.
  await Promise.all(['IDLE1', 'IDLE2', 'IDLE3'].map((roomCode) => idle.join({ roomCode })));
  const hosts = await Promise.all(['DEAR1', 'DEAR2'].map((roomCode) => busy.join({ roomCode, choices })));
  // Together they need more than a core, and would soon be ended for it. Paused, they keep their share.
  await until(() => hosts.every(({ frame }) => frame > 30));
  for (const { client } of hosts) client.askPace(1, true);
  await until(async () => (await busy.metric('lockstep_referee_time_taken')) > 0.9);
  const players = [await busy.join({ roomCode: undefined }), await busy.join({ roomCode: 'FRESH' })];
  expect(players.map(({ client }) => client.problem?.code ?? client.status)).toEqual(['playing', 'playing']);
  expect(await busy.metric('lockstep_rooms')).toBe(2);
  expect(await idle.metric('lockstep_rooms')).toBe(5);
});
