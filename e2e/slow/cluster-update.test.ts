// Relays of two deploys side by side. The newer changes the game `test`, removes `heavy` and adds `commands`.
import { fetchRoomList } from '../../client/src/net/public-rooms.ts';
import { startReceiver } from '../../server/src/testing/backend-doubles.ts';
import type { SocketPlayer } from '../../server/src/testing/socket-player.ts';
import { TEST_RULEBOOK } from '../../server/src/testing/test-rules.ts';
import { TestServer, until } from '../../server/src/testing/test-server.ts';
import { describe, expect } from 'vitest';
import { it } from './cluster-relays.ts';

function deployOf(games: Record<string, string>, protocol = 'same') {
  const fingerprints = { protocol, games, registry: Object.values(games).join() };
  return { ...TEST_RULEBOOK, games: TEST_RULEBOOK.games.filter(({ id }) => id in games), fingerprints };
}

const OLDER = deployOf({ test: 'test1', club: 'club1', heavy: 'heavy1' });
const NEWER = deployOf({ test: 'test2', club: 'club1', commands: 'commands1' });
const OLD_PAGE = { fingerprints: OLDER.fingerprints };
const NEW_PAGE = { fingerprints: NEWER.fingerprints };
const CLUB = { roomCode: 'CLUB', gameId: 'club' };
const QUICK_PLAY = { roomCode: undefined };

/** The game of the room that let this hello in, or else the problem. */
async function answerTo(relay: TestServer, greeting): Promise<string> {
  const [answer] = (await relay.enter(greeting)).messages;
  return answer.type === 'welcome' ? answer.gameId : answer.code;
}

async function expectVerified({ client, frame }: SocketPlayer): Promise<void> {
  await until(() => client.problem ?? client.reporter.verifiedFrame > frame);
  expect([client.problem, client.desyncs]).toEqual([undefined, []]);
}

describe.concurrent('a deploy', () => {
  it('moves the rooms of an unchanged game over with their open pages, and ends the others', async ({
    cluster,
  }) => {
    const [older, newer] = await cluster.start([new TestServer(OLDER), new TestServer(NEWER)]);
    await older.enter(CLUB);
    const [kept, changed] = [await newer.join({ ...OLD_PAGE, ...CLUB }), await newer.join(OLD_PAGE)];
    expect([await older.metric('lockstep_rooms'), await newer.metric('lockstep_rooms')]).toEqual([2, 0]);
    const { matchId, stayId } = kept.client.welcome;

    await older.running.drain();
    await until(() => changed.client.problem && kept.dialCount > 1 && kept.client.status === 'playing');
    await expectVerified(kept);
    expect(kept.client.welcome).toMatchObject({ matchId, stayId });
    expect(changed.client.problem.code).toBe('RULES_CHANGED');
    // An invite, on an old page that had chosen the changed game.
    expect(await answerTo(newer, { ...OLD_PAGE, roomCode: 'CLUB', gameId: 'test' })).toBe('club');
    expect((await newer.join()).client.welcome.isNewMatch).toBe(true);
    expect(await newer.metric('lockstep_takeovers_total')).toBe(1);
  });

  it("judges a page by its room's game, through either relay", async ({ cluster }) => {
    const [older, newer] = await cluster.start([new TestServer(OLDER), new TestServer(NEWER)], {
      REFEREE: 'off',
    });
    const rooms = [
      [OLD_PAGE, 'CLUB', 'club'],
      [OLD_PAGE, 'OLDTEST', 'test'],
      [OLD_PAGE, 'REMOVED', 'heavy'],
      [NEW_PAGE, 'NEWTEST', 'test'],
      [NEW_PAGE, 'ADDED', 'commands'],
    ] as const;
    for (const [page, roomCode, gameId] of rooms)
      expect(await answerTo(page === OLD_PAGE ? newer : older, { ...page, roomCode, gameId })).toBe(gameId);

    const otherProtocol = { fingerprints: { ...NEWER.fingerprints, protocol: 'other' } };
    const [other, changed] = ['OTHER_VERSION', 'RULES_CHANGED'];
    for (const relay of [older, newer]) {
      const answersTo = (page) =>
        Promise.all(
          rooms.map(([, roomCode]) => answerTo(relay, { ...page, roomCode, gameId: 'club', spectate: true })),
        );
      expect(await answersTo(OLD_PAGE)).toEqual(['club', 'test', 'heavy', other, other]);
      expect(await answersTo(NEW_PAGE)).toEqual(['club', other, other, 'test', 'commands']);
      expect(await answersTo(otherProtocol)).toEqual(rooms.map(() => changed));
      expect(await answerTo(relay, { ...NEW_PAGE, roomCode: 'CHESS', gameId: 'chess' })).toBe('UNKNOWN_GAME');
    }

    await older.running.drain();
    await until(async () => (await answerTo(newer, { ...OLD_PAGE, roomCode: 'ADDED' })) === changed);
    expect(await answerTo(newer, { ...OLD_PAGE, ...QUICK_PLAY, gameId: 'heavy' })).toBe(changed);
    expect(await answerTo(newer, { roomCode: 'REMOVED', mustExist: true })).toBe('NO_SUCH_ROOM');
  });

  it('leaves quick play and the list of rooms whole for an unchanged game, and splits a changed one', async ({
    cluster,
  }) => {
    const [older, ...newer] = await cluster.start(
      [OLDER, NEWER, NEWER].map((deploy) => new TestServer(deploy)),
      { REFEREE: 'off' },
    );
    const roomFor = async (relay, page, gameId) =>
      (await relay.enter({ ...page, ...QUICK_PLAY, gameId })).messages[0].roomCode;
    const club = await roomFor(newer[0], NEW_PAGE, 'club');
    expect(await roomFor(older, OLD_PAGE, 'club')).toBe(club);
    const [oldTest, newTest] = [
      await roomFor(newer[0], OLD_PAGE, 'test'),
      await roomFor(older, NEW_PAGE, 'test'),
    ];
    // Twice through a relay that lacks the game, and so cannot read the hello's choices.
    const added = await roomFor(older, NEW_PAGE, 'commands');
    const listOf = async ({ url }) => (await fetchRoomList(url)).rooms.map(({ code }) => code).sort();
    for (const relay of newer) await until(async () => (await listOf(relay)).length >= 3);
    expect(await roomFor(older, NEW_PAGE, 'commands')).toBe(added);

    await older.enter({ ...CLUB, roomCode: 'SECRET' });
    for (const relay of newer) expect(await listOf(relay)).toEqual([club, newTest, added].sort());
    expect(await listOf(older)).toEqual([club, oldTest].sort());
  });

  it('delivers the results that release 0.2.0 left in Redis, once their relay has gone', async ({
    cluster,
    onTestFinished,
  }) => {
    const { redis } = cluster;
    const receiver = await startReceiver();
    onTestFinished(receiver.close);
    // As that release wrote them.
    const prefix = `lockstep:v2:${/^run_id:(\w{12})/m.exec(await redis.info('server'))[1]}:`;
    for (const id of ['dead', 'live']) {
      const body = JSON.stringify({
        type: 'match.result',
        timestamp: new Date().toISOString(),
        data: { id },
      });
      await redis
        .multi()
        .hset(`${prefix}result:${id}`, { owner: id, body })
        .sadd(`${prefix}results`, id)
        .exec();
    }
    await redis.multi().set(`${prefix}node:live`, '{}').sadd(`${prefix}nodes`, 'live').exec();

    await cluster.start([new TestServer()], receiver.settings);
    await until(async () => (await redis.scard(`${prefix}results`)) < 2);
    expect([receiver.results, await redis.hget(`${prefix}result:live`, 'owner')]).toEqual([
      [{ id: 'dead' }],
      'live',
    ]);
    await redis.del(`${prefix}node:live`);
    await until(async () => (await redis.keys('*:result*')).length === 0);
    expect(receiver.results).toEqual([{ id: 'dead' }, { id: 'live' }]);
  });
});
