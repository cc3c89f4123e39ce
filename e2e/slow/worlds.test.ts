// Lasting rooms under kills and outages, on a real Postgres and a real Redis.
import { describe, expect } from 'vitest';
import {
  ADA,
  BOB,
  campOf,
  chop,
  enter,
  logsIn,
  startRelay,
  storedLogs,
  temporaryFolder,
} from '../../server/src/testing/campers.ts';
import { expectStoreToWork } from '../../server/src/testing/store-contract.ts';
import { LASTING_RULEBOOK } from '../../server/src/testing/test-rules.ts';
import { TestServer, until } from '../../server/src/testing/test-server.ts';
import { openStore } from '../../server/src/worlds/open-store.ts';
import { decodeWorld, encodeWorld } from '../../server/src/worlds/world-file.ts';
import { TestPostgres } from '../support/postgres.ts';
import { it, RelayProgram } from './cluster-relays.ts';

async function startPostgres(onTestFinished) {
  const postgres = new TestPostgres();
  onTestFinished(() => postgres.remove());
  await postgres.start();
  return postgres;
}

async function storeAt(place, onTestFinished) {
  const store = await openStore(place);
  onTestFinished(() => store.close());
  return store;
}

describe.concurrent('a lasting room', () => {
  it('has a store in Postgres, which two relays may set up at once', async ({ onTestFinished }) => {
    const { url } = await startPostgres(onTestFinished);
    await expectStoreToWork(
      ...(await Promise.all([storeAt(url, onTestFinished), storeAt(url, onTestFinished)])),
    );
  });

  it.for(['a folder', 'Postgres'])(
    'in %s has one writer, though two relays wake it and one is killed',
    async (kind, { onTestFinished }) => {
      const WORLD_STORE =
        kind === 'Postgres' ? (await startPostgres(onTestFinished)).url : temporaryFolder(onTestFinished);
      const store = await storeAt(WORLD_STORE, onTestFinished);
      const relays = await Promise.all(
        [0, 1].map(() => startRelay(onTestFinished, { WORLD_STORE }, new RelayProgram(LASTING_RULEBOOK))),
      );
      const founder = await enter(relays[0], ADA);
      await chop(founder);
      founder.close();
      await until(async () => !(await store.isHeld('TEST')));

      const rivals = await Promise.all(relays.map((relay) => relay.join(ADA)));
      const winner = rivals.findIndex(({ client }) => client.welcome);
      const loser = rivals[1 - winner];
      await until(() => loser.client.problem?.code === 'WORLD_UNAVAILABLE');
      expect(loser.client.welcome).toBeUndefined();
      await chop(rivals[winner], 2);
      await until(async () => (await storedLogs(store)) === '3');
      // It stores four times a second, so this is never far from a write.
      await relays[winner].kill();
      await until(() => loser.client.status === 'playing');
      expect(logsIn(campOf(loser))).toEqual([3]);
    },
  );

  it('outlasts a crash of its database, and one that was restored meanwhile writes no more', async ({
    onTestFinished,
  }) => {
    const postgres = await startPostgres(onTestFinished);
    const store = await storeAt(postgres.url, onTestFinished);
    const relay = await startRelay(onTestFinished, { WORLD_STORE: postgres.url });
    const [ada, bob] = [await enter(relay, ADA), await enter(relay, { ...BOB, roomCode: 'BOBS' })];
    await Promise.all([chop(ada), chop(bob)]);
    await until(async () => (await storedLogs(store, 'BOBS')) === '1');
    const earlier = decodeWorld(await store.read('BOBS', (await store.copies('BOBS')).at(-1).number));

    await postgres.crash();
    await Promise.all([chop(ada, 4), chop(bob, 4)]);
    ada.close();
    await until(async () => (await relay.metric('lockstep_world_store_failures_total')) > 10);
    expect(await relay.metric('lockstep_rooms')).toBe(2);
    await postgres.start();
    await until(async () => (await relay.metric('lockstep_rooms')) === 1);
    expect(await storedLogs(store)).toBe('5');

    const restored = encodeWorld({ ...earlier, matchId: 'restored' });
    await until(async () => store.add('BOBS', (await store.copies('BOBS')).at(-1).number + 1, restored));
    await until(() => bob.client.problem?.code === 'WORLD_REOPENED');
    expect(logsIn(campOf(await enter(relay, { ...BOB, roomCode: 'BOBS' })))).toEqual([1]);
  });

  it('with Redis, goes on unbroken when its relay is killed, and is stored by the heir', async ({
    cluster,
    onTestFinished,
  }) => {
    const { url: WORLD_STORE } = await startPostgres(onTestFinished);
    const store = await storeAt(WORLD_STORE, onTestFinished);
    const settings = { WORLD_STORE, REFEREE_TIMEOUT_SECONDS: '60' };
    const [doomed, heir] = await cluster.start(
      [new RelayProgram(LASTING_RULEBOOK), new TestServer(LASTING_RULEBOOK)],
      settings,
    );
    const founder = await enter(heir, ADA);
    await chop(founder);
    founder.close();
    await until(async () => !(await store.isHeld('TEST')));

    await enter(doomed, BOB);
    const ada = await enter(heir, ADA);
    const { matchId } = ada.client.welcome;
    await chop(ada);
    expect(await heir.metric('lockstep_rooms')).toBe(0);
    await doomed.kill();
    await chop(ada);
    await until(async () => (await storedLogs(store)) === '3,0');
    expect([ada.client.welcome.matchId, ada.client.problem, ada.client.desyncs]).toEqual([
      matchId,
      undefined,
      [],
    ]);
    expect(await heir.metric('lockstep_takeovers_total')).toBe(1);
  });
});
