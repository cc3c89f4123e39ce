// Real relays, referees and sockets over a folder. e2e/slow/worlds.test.ts has kills, Postgres and Redis.
import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { uploadOf } from '../../../shared/src/saves/upload.ts';
import { startFrom } from '../../../shared/src/relay/start.ts';
import { summaryOf } from '../../../shared/src/saves/summary.ts';
import { campGame } from '../../../shared/src/testing/camp-game.ts';
import { ScriptedMatch } from '../../../shared/src/testing/scripted-match.ts';
import {
  ADA,
  BOB,
  campOf,
  chop,
  CY,
  DEE,
  enter,
  logsIn,
  startRelay,
  storedLogs,
  temporaryFolder,
} from '../testing/campers.ts';
import { LASTING_RULEBOOK, raceGame } from '../testing/test-rules.ts';
import { expectUnbroken, TestServer, until } from '../testing/test-server.ts';
import { TIMING } from './awake-world.ts';
import { runWorldsCommand } from './command.ts';
import { openStore } from './open-store.ts';
import { decodeWorld, encodeWorld } from './world-file.ts';

async function setUp(onTestFinished, settings = {}, server?) {
  const home = temporaryFolder(onTestFinished);
  const WORLD_STORE = join(home, 'worlds');
  const relay = await startRelay(onTestFinished, { WORLD_STORE, ...settings }, server);
  return {
    home,
    WORLD_STORE,
    relay,
    store: await openStore(WORLD_STORE),
    command: (...args) => runWorldsCommand(args, { WORLD_STORE }),
    async leave(...players) {
      for (const player of players) {
        player.close();
        await until(() => player.client.status === 'stopped');
      }
      await until(async () => (await relay.metric('lockstep_rooms')) === 0);
    },
  };
}

describe.concurrent('a lasting room', () => {
  test('sleeps when it empties, and wakes once for all who come, each as who they were', async ({
    onTestFinished,
  }) => {
    const { relay, leave } = await setUp(onTestFinished);
    const [ada, bob] = [await enter(relay, ADA), await enter(relay, BOB)];
    await Promise.all([chop(ada), chop(bob, 2)]);
    await leave(ada, bob);

    const comers = await Promise.all([{ ...CY, gameId: 'test' }, BOB, ADA].map((each) => enter(relay, each)));
    await Promise.all(comers.map((each) => chop(each, 10)));
    await until(() => logsIn(campOf(comers[0])).join() === '11,12,10');
    expect(new Set(comers.map(({ client }) => client.welcome.matchId)).size).toBe(1);
    expect(comers[0].client.welcome).toMatchObject({ isLasting: true, isNewMatch: false });
    await until(() =>
      comers.every(({ client }) => client.reporter.verifiedFrame > client.welcome.newestFrame),
    );

    const others = [
      await enter(relay, { ...DEE, roomCode: undefined }),
      await enter(relay, { roomCode: 'BRIEF', gameId: 'test' }),
    ];
    expect(others.map(({ client }) => client.welcome.isLasting)).toEqual([false, false]);
  });

  test('is stored to its last frame on a drain, and a newcomer gets a seat that its player has not come for', async ({
    onTestFinished,
  }) => {
    const unhurried = Object.assign(new TestServer(LASTING_RULEBOOK), { timing: TIMING });
    const { relay, WORLD_STORE } = await setUp(onTestFinished, {}, unhurried);
    const players = [await enter(relay, ADA), await enter(relay, BOB), await enter(relay, CY)];
    await Promise.all(players.map((each, index) => chop(each, index + 1)));
    const PORT = String(relay.running.port);
    for (const { client } of players.slice(0, 2)) client.connection.close();
    await relay.running.drain();

    const next = await startRelay(onTestFinished, { WORLD_STORE, PORT });
    await until(() => players[2].client.status === 'stopped');
    expect(players[2].client.problem.code).toBe('WORLD_REOPENED');
    const [cy, dee] = [await enter(next, CY), await enter(next, DEE)];
    await chop(dee);
    expect([cy.client.seat, dee.client.seat, logsIn(campOf(dee)), campOf(dee).leaves]).toEqual([
      2,
      0,
      [1, 2, 3, 1],
      1,
    ]);
  });

  test('keeps its round, and its pause, when everyone has left', async ({ onTestFinished }) => {
    const { relay, leave } = await setUp(onTestFinished);
    const first = await enter(relay, { ...ADA, gameId: 'long-race' });
    await until(() => campOf(first).lobbyPhase === 'playing');
    first.client.askPace(1, true);
    await until(() => first.client.isPaused);
    const { lobbyRound, lobbySince } = campOf(first);
    await leave(first);
    const second = await enter(relay, BOB);
    expect(second.client.pace).toMatchObject({ pausedBy: 'Ada', maySet: true });
    second.client.askPace(1, false);
    await until(() => second.client.playback.presenceOf(1) === 'present');
    expect(campOf(second)).toMatchObject({ lobbyPhase: 'playing', lobbyRound, lobbySince });
  });

  test('that was locked lets its own people in, and no stranger, and sleeps though nobody has a seat', async ({
    onTestFinished,
  }) => {
    const { relay, leave } = await setUp(onTestFinished);
    const [ada, bob] = [
      await enter(relay, { ...ADA, gameId: 'long-race', choices: { lobby: '1' } }),
      await enter(relay, BOB),
    ];
    ada.client.sendCommand('lobbyLock', { isLocked: true });
    await until(() => campOf(bob).lobbyIsLocked);
    ada.close();
    await until(() => bob.client.playback.presenceOf(0) === 'empty');
    await leave(bob, await enter(relay, { ...CY, roomCode: 'SEATLESS', spectate: true }));

    expect((await enter(relay, CY)).client.problem.code).toBe('ROOM_LOCKED');
    const back = await enter(relay, ADA);
    expect(campOf(back)).toMatchObject({ lobbyIsLocked: false });
    expect(campOf(back).lobbyIsLockedOut[0]).toBe(false);
  });

  test('stays awake, and says so, for as long as it cannot be stored', async ({ onTestFinished }) => {
    const { relay, store, WORLD_STORE } = await setUp(onTestFinished);
    const ada = await enter(relay, { ...ADA, roomCode: 'SECRETCODE' });
    const told = [];
    ada.client.events.on('declined', ({ code }) => told.push(code));
    renameSync(WORLD_STORE, `${WORLD_STORE}-away`);
    await chop(ada, 3);
    await until(() => told.length > 0);
    ada.close();
    expect((await relay.join({ ...BOB, roomCode: 'NEWW' })).client.problem.code).toBe('WORLD_UNAVAILABLE');
    await expectUnbroken(await relay.join({ roomCode: 'BRIEF', gameId: 'test' }));
    renameSync(`${WORLD_STORE}-away`, WORLD_STORE);
    await until(async () => (await storedLogs(store, 'SECRETCODE')) === '3');
    expect(told).toEqual(['WORLD_NOT_STORED']);
    expect(relay.logLines.join()).toMatch(/WORLD_STORE failed/);
    expect(relay.logLines.join()).not.toMatch(/SECRETCODE/);
  });

  test('that cannot be opened is never written over, and can be restored, exported and deleted', async ({
    onTestFinished,
  }) => {
    const { relay, store, leave, command, home, WORLD_STORE } = await setUp(onTestFinished);
    const ada = await enter(relay, ADA);
    await chop(ada, 2);
    await leave(ada);
    const good = (await store.copies('TEST')).at(-1).number;
    const bytes = await store.read('TEST', good);
    const renamed = { ...campGame, rules: { ...campGame.rules, migrations: { later() {} } } };
    const faults = [
      [bytes.subarray(0, -1), /damaged/],
      [bytes.with(8, 2), /newer version \(format 2/],
      [encodeWorld({ ...decodeWorld(bytes), save: new ScriptedMatch(renamed).save() }), /migration 'later'/],
    ];
    for (const [bad, cause] of faults) {
      writeFileSync(join(WORLD_STORE, 'TEST_world', `${good + 1}.copy`), bad);
      expect((await enter(relay, BOB)).client.problem).toMatchObject({
        code: 'WORLD_REFUSED',
        detail: expect.stringMatching(cause),
      });
      expect((await store.copies('TEST')).at(-1).number).toBe(good + 1);
    }

    expect((await command('list')).text).toMatch(
      /^TEST {2}asleep {2}copy \d+ .* camp {2}people: 1\nWorlds: 1/,
    );
    expect(await command('restore', 'TEST', '--copy', '999')).toMatchObject({
      exitCode: 1,
      text: expect.stringMatching(/no copy 999/),
    });
    expect((await command('restore', 'http://localhost/?room=test', '--copy', String(good))).exitCode).toBe(
      0,
    );
    const path = join(home, 'camp.save');
    expect([
      (await command('export', 'TEST', path)).exitCode,
      (await command('export', 'TEST', path)).exitCode,
    ]).toEqual([0, 1]);
    const file = readFileSync(path);
    expect(summaryOf(file).players).toEqual([{ seat: 0, name: 'Ada' }]);
    expect(file.includes(ada.token)).toBe(false);

    const back = await enter(relay, ADA);
    expect(logsIn(campOf(back))).toEqual([2]);
    expect((await command('delete', 'TEST')).exitCode).toBe(0);
    await until(() => back.client.problem?.code === 'MATCH_GONE');
    expect(await store.codes()).toEqual([]);

    const copy = await enter(relay, { ...ADA, upload: uploadOf(file, ['mine'], false) });
    await chop(copy);
    await leave(copy);
    const { isFromSave } = decodeWorld(await store.read('TEST', (await store.copies('TEST')).at(-1).number));
    expect([await storedLogs(store), isFromSave]).toEqual(['3', true]);
  });

  test('is refused past each limit, and none makes way', async ({ onTestFinished }) => {
    const limits = { MAX_WORLDS: '2', MAX_UPLOAD_BYTES: '5000', MAX_UPLOADS_PER_MINUTE: '1' };
    const { relay, store, leave, WORLD_STORE } = await setUp(onTestFinished, limits);
    const answerTo = async (server, greeting) => (await server.join(greeting)).client.problem?.code;
    const players = await Promise.all(
      ['AAAA', 'BBBB', 'CCCC'].map((roomCode) => enter(relay, { ...ADA, roomCode })),
    );
    expect(players.flatMap(({ client }) => client.problem?.code ?? [])).toEqual(['TOO_MANY_WORLDS']);
    await leave(...players);
    const [code] = await store.codes();
    expect((await enter(relay, { ...ADA, roomCode: code })).client.status).toBe('playing');

    const uploads = [5001, 100, 100].map((length) => ({
      gameId: 'test',
      upload: uploadOf(new Uint8Array(length), [], true),
    }));
    for (const refusal of ['SAVE_TOO_BIG', 'SAVE_REFUSED', 'TOO_MANY_UPLOADS'])
      expect(await answerTo(relay, uploads.shift())).toBe(refusal);

    const small = await startRelay(onTestFinished, { WORLD_STORE: `${WORLD_STORE}-small`, MAX_ROOMS: '1' });
    await Promise.all(['AAAA', 'BBBB', 'CCCC'].map((roomCode) => small.join({ roomCode })));
    expect(await small.metric('lockstep_rooms')).toBe(1);

    const daily = await startRelay(onTestFinished, { WORLD_STORE, MAX_NEW_WORLDS_PER_DAY: '1' });
    expect([
      await answerTo(daily, { roomCode: 'DDDD' }),
      await answerTo(daily, { roomCode: 'EEEE' }),
    ]).toEqual([undefined, 'TOO_MANY_WORLDS']);
    await store.add('LARGE', 1, new Uint8Array(1e6));
    const full = await startRelay(onTestFinished, { WORLD_STORE, MAX_WORLDS_MB: '1' });
    expect(await answerTo(full, { roomCode: 'FFFF' })).toBe('TOO_MANY_WORLDS');
    expect(await store.codes()).toHaveLength(4);
  });
});

test("a leaver's part in a round is not put down to whoever has their seat in a save", () => {
  const match = new ScriptedMatch(raceGame).join(0, 1).run(5).change(1, 'leave').run(5);
  expect(startFrom(raceGame, match.save(), 'uploaded').participants).toEqual([{ seat: 0, frame: 1 }]);
});
