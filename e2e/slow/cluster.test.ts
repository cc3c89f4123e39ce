import { once } from 'node:events';
import { RawClient } from '../../server/src/testing/raw-client.ts';
import { readMetric } from '../../server/src/testing/read-metric.ts';
import { makeHello } from '../../server/src/testing/socket-player.ts';
import { TEST_RULEBOOK } from '../../server/src/testing/test-rules.ts';
import { TestServer } from '../../server/src/testing/test-server.ts';
import { decodeFrames } from '../../shared/src/protocol/frame-codec.ts';
import { afterEach, beforeEach, describe, expect, it, onTestFinished } from 'vitest';
import { startGameServer } from '../support/game-server.ts';
import { until } from '../support/programs.ts';
import { ClusterMatch, game } from './cluster-match.ts';
import { ClusterRig, kill, RULES } from './cluster-rig.ts';

let rig: ClusterRig;
let match: ClusterMatch;

beforeEach(() => {
  rig = new ClusterRig();
  match = new ClusterMatch(rig);
  return rig.start();
});
afterEach(() => rig.close());

/** Printed and not asserted, as it depends on the machine. */
function reportPause(cause: string, pauseMs: number): void {
  console.log(`The longest pause after ${cause}: ${pauseMs} ms`);
}

async function untilHealth(status: number): Promise<void> {
  for (const { url } of rig.relays)
    await until(async () => (await fetch(`${url}healthz`)).status === status, `a health check of ${status}`);
}

const roomKeys = (): Promise<string[]> => rig.askRedis((redis) => redis.keys('*:TEST'));

describe('a match goes on from its next frame', () => {
  it('when its relay is killed', async () => {
    await match.play();
    await kill(rig.relays[match.ownerIndex]);
    reportPause('SIGKILL', await match.expectCarriedOn());
  });

  it('when its relay hangs, which can publish nothing once it wakes', async () => {
    await match.play();
    const owner = rig.relays[match.ownerIndex];
    // This one stays on the line, to hear whatever the relay says as it wakes.
    const listener = new RawClient(owner.url);
    listener.send(makeHello(RULES, { spectate: true }));
    await until(() => listener.count('frames') > 1, 'the listener to join');
    owner.child.kill('SIGSTOP');
    await match.resumed();
    owner.child.kill('SIGCONT');
    await listener.ended;
    reportPause('SIGSTOP', await match.expectCarriedOn());

    const history = match.history();
    const heard = listener.messages.flatMap((message) =>
      message.type === 'frames' ? decodeFrames(game, message.bytes) : [],
    );
    expect(heard).toEqual(heard.map(({ number }) => history.get(number)));
    await untilHealth(200);
    expect(await readMetric(owner.url, 'lockstep_rooms')).toBe(0);
  });

  it('when its relay drains', async () => {
    await match.play();
    const { child } = rig.relays[match.ownerIndex];
    child.kill('SIGTERM');
    expect(await once(child, 'exit')).toEqual([0, null]);
    reportPause('SIGTERM', await match.expectCarriedOn());
  });

  it('when every relay is killed and one restarts, after Redis has trimmed its frames', async () => {
    await match.play(57);
    const frameCount = await rig.askRedis(async (redis) =>
      redis.xlen((await redis.keys('*:frames:TEST'))[0]),
    );
    expect(frameCount).toBeLessThan(match.newestFrame - 5 * game.framesPerSecond);
    await Promise.all(rig.relays.map(kill));
    await rig.startRelay(match.ownerIndex);
    await match.expectCarriedOn();
  });

  it('when Redis hangs and comes back, while nobody new is let in', async () => {
    await match.play();
    rig.redis.child.kill('SIGSTOP');
    await untilHealth(503);
    const pausedFrame = match.newestFrame;
    expect((await rig.join({ roomCode: 'OTHER' })).client.problem?.code).toBe('RELAY_UNAVAILABLE');
    expect(match.newestFrame).toBe(pausedFrame);
    rig.redis.child.kill('SIGCONT');
    await match.expectCarriedOn();
  });
});

describe('a match ends with a named message, and its code starts a new one', () => {
  it('when Redis restarts with an older copy of it', async () => {
    await match.play(2);
    await rig.askRedis((redis) => redis.save());
    await match.resumed();
    await kill(rig.redis);
    await rig.startRedis();
    expect(await roomKeys()).toHaveLength(2);
    await match.expectEnded('MATCH_GONE');
    await untilHealth(200);
    const { client } = await rig.join();
    expect(client.status).toBe('playing');
    expect(client.welcome?.matchId).not.toBe(match.clients[0].client.welcome?.matchId);
  });

  it('when what Redis holds of it is damaged', async () => {
    await match.play(1);
    await rig.askRedis(async (redis) => redis.hset((await redis.keys('*:room:TEST'))[0], 'header', '{'));
    rig.relays[match.ownerIndex].child.kill('SIGTERM');
    await match.expectEnded('MATCH_GONE');
    expect((await rig.join()).client.status).toBe('playing');
  });

  it('when only a relay with other rules is left, which until then passes players on', async () => {
    const newer = new TestServer();
    onTestFinished(() => newer.close());
    await newer.start({ REDIS_URL: rig.redisUrl });
    await match.play(1);
    const passedOn = await rig.join({ spectate: true }, newer.url);
    expect(passedOn.client.status).toBe('playing');
    expect((await rig.join({}, newer.url, TEST_RULEBOOK)).client.problem?.code).toBe('OTHER_VERSION');

    await Promise.all(rig.relays.map(kill));
    await until(() => passedOn.client.problem, 'the match to end');
    expect(passedOn.client.problem?.code).toBe('RULES_CHANGED');
    expect((await rig.join({}, newer.url, TEST_RULEBOOK)).client.status).toBe('playing');
    expect(await newer.metric('lockstep_takeovers_total')).toBe(0);
  });
});

describe('relays that share a Redis', () => {
  it.each([
    ['one new code', 'TEST'],
    ['quick play', undefined],
  ])('bring together players who come at once through both, by %s', async (_, roomCode) => {
    const players = await Promise.all(rig.relays.map(({ url }) => rig.join({ roomCode }, url)));
    expect(players.map(({ client }) => client.seat).sort()).toEqual([0, 1]);
    expect((await rig.metrics('lockstep_rooms')).sort()).toEqual([0, 1]);
  });

  it('let every key expire, and remove those of a room that closes', async () => {
    const player = await rig.join();
    expect(await roomKeys()).toHaveLength(2);
    const lifetimesMs = await rig.askRedis(async (redis) =>
      Promise.all((await redis.keys('*')).map((key) => redis.pttl(key))),
    );
    expect(Math.min(...lifetimesMs)).toBeGreaterThan(0);
    player.close();
    await until(async () => (await roomKeys()).length === 0, 'the keys to go', 30_000);
  });

  it('serve the page and polling through nginx, but not the metrics', async () => {
    expect((await fetch(rig.url)).headers.get('content-security-policy')).toContain("default-src 'self'");
    expect((await fetch(`${rig.url}metrics`)).status).toBe(404);
    const poller = new RawClient(rig.url, {
      transports: ['polling'],
      query: { route: 'any' },
      extraHeaders: { Origin: new URL(rig.url).origin },
    });
    onTestFinished(() => void poller.socket.close());
    poller.send(makeHello(RULES));
    await until(() => poller.count('frames') > 20, 'frames by polling');
  });

  it('do not start without it, and say so in one line that keeps its password', async () => {
    await kill(rig.redis);
    const REDIS_URL = rig.redisUrl.replace('//', '//:secret@');
    await expect(startGameServer({ REDIS_URL })).rejects.toThrow(
      /:\nCannot use Redis at 127[^@\n]+ Check REDIS_URL\.\n$/,
    );
  });
});
