import { once } from 'node:events';
import { RawClient } from '../../server/src/testing/raw-client.ts';
import { readMetric } from '../../server/src/testing/read-metric.ts';
import { makeHello } from '../../server/src/testing/socket-player.ts';
import { decodeFrames } from '../../shared/src/protocol/frame-codec.ts';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { until } from '../support/programs.ts';
import { ClusterMatch, game } from './cluster-match.ts';
import { ClusterRig, kill, RULES } from './cluster-rig.ts';

// The tests share these, and each but the last leaves both relays running.
const rig = new ClusterRig();
const match = new ClusterMatch(rig);

beforeAll(() => rig.start());
afterAll(() => rig.close());

/** Printed and not asserted, as it depends on the machine. */
function reportPause(cause: string, pauseMs: number): void {
  console.log(`The longest pause after ${cause}: ${pauseMs} ms`);
}

async function untilHealth(status: number): Promise<void> {
  for (const { url } of rig.relays)
    await until(async () => (await fetch(`${url}healthz`)).status === status, `a health check of ${status}`);
}

const roomKeys = (code = 'TEST'): Promise<string[]> => rig.askRedis((redis) => redis.keys(`*:${code}`));

async function untilNoRoom(): Promise<void> {
  const keys = (): Promise<string[]> => rig.askRedis((redis) => redis.keys('lockstep:v3:*:*:*'));
  await until(async () => (await keys()).length === 0, "the rooms' keys to go");
}

describe('relays that share a Redis', () => {
  it.each([
    ['one new code', 'TEST'],
    ['quick play', undefined],
  ])(
    'bring together players who come at once through both, by %s, and keep no key for good',
    async (_, roomCode) => {
      const players = await Promise.all(rig.relays.map(({ url }) => rig.join({ roomCode }, url)));
      expect(players.map(({ client }) => client.seat).sort()).toEqual([0, 1]);
      expect((await rig.metrics('lockstep_rooms')).sort()).toEqual([0, 1]);
      const lifetimesMs = await rig.askRedis(async (redis) =>
        Promise.all((await redis.keys('*')).map((key) => redis.pttl(key))),
      );
      expect(Math.min(...lifetimesMs)).toBeGreaterThan(0);
      expect(await roomKeys(players[0].client.welcome.roomCode)).toHaveLength(2);
      for (const player of players) player.close();
      await untilNoRoom();
    },
  );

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
    await until(() => poller.count('frames') > 5, 'frames by polling');
    poller.send({ type: 'leave' });
    await untilNoRoom();
  });
});

describe('a match goes on from its next frame', () => {
  it('when its relay is killed', async () => {
    await match.play();
    await kill(rig.relays[match.ownerIndex]);
    reportPause('SIGKILL', await match.expectCarriedOn());
    await rig.startRelay(match.ownerIndex);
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
    await rig.startRelay(match.ownerIndex);
  });

  it('when every relay is killed, and they restart', async () => {
    await match.play();
    await Promise.all(rig.relays.map(kill));
    await Promise.all([0, 1].map((index) => rig.startRelay(index)));
    await match.expectCarriedOn();
  });

  it('when Redis hangs and comes back, while nobody new is let in', async () => {
    await match.play();
    rig.redis.child.kill('SIGSTOP');
    await untilHealth(503);
    const pausedFrame = match.newestFrame;
    const newcomer = await rig.join({ roomCode: 'OTHER' });
    expect(newcomer.client.problem?.code).toBe('RELAY_UNAVAILABLE');
    newcomer.close();
    expect(match.newestFrame).toBe(pausedFrame);
    rig.redis.child.kill('SIGCONT');
    await match.expectCarriedOn();
  });
});

describe('a match ends with a named message, and its code starts a new one', () => {
  it('when Redis restarts with an older copy of it', async () => {
    await match.play();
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
    const next = new ClusterMatch(rig);
    await next.play();
    // The older copy is still there, under the run id that Redis had then.
    await rig.askRedis(async (redis) => {
      for (const key of await redis.keys('*:room:TEST')) await redis.hset(key, 'header', '{');
    });
    rig.relays[next.ownerIndex].child.kill('SIGTERM');
    await next.expectEnded('MATCH_GONE');
    expect((await rig.join()).client.status).toBe('playing');
  });
});
