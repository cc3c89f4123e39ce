import type { ChildProcess } from 'node:child_process';
import { subscribe } from 'node:diagnostics_channel';
import { once } from 'node:events';
import { describe, expect } from 'vitest';
import type { Greeting, SocketPlayer } from '../testing/socket-player.ts';
import { REFEREE_FAULTS } from '../testing/test-rules.ts';
import { expectUnbroken, it, until } from '../testing/test-server.ts';
import { TURN_PIPE } from './watchdog.ts';

const children: ChildProcess[] = [];
subscribe('child_process', (message) => children.push((message as { process: ChildProcess }).process));

const faultyRoom = (throwAtTick: number): Greeting => ({
  roomCode: 'FAULTY',
  choices: { throwAtTick: String(throwAtTick) },
});

async function expectRefereed(player: SocketPlayer): Promise<void> {
  const { frame, client } = player;
  await until(() => client.reporter.verifiedFrame > frame);
  await expectUnbroken(player);
}

describe.concurrent("one room's rules", () => {
  // e2e/slow/referee.test.ts has the faults that cost a referee its life.
  it('end only that room when they throw', async ({ server }) => {
    await server.start({ REFEREE: 'on' });
    const bystander = await server.join();
    const victim = await server.enter(faultyRoom(5));
    expect(await victim.chatterUntilEnded()).toBe('RULES_THREW');
    expect(victim.messages.at(-1)).toMatchObject({ detail: expect.stringContaining('a planted fault') });
    await expectRefereed(bystander);
    expect(await server.metric('lockstep_referee_restarts_total')).toBe(0);
    expect(await server.metric('lockstep_rooms')).toBe(1);
  });

  it('hold up no frame and no joiner when they wait for longer than the time limit', async ({ server }) => {
    await server.start({ REFEREE: 'on', REFEREE_TIMEOUT_SECONDS: '1' });
    const player = await server.join(faultyRoom(REFEREE_FAULTS.dawdle));
    await until(async () => (await server.metric('lockstep_referee_lag_seconds')) > 1.5);
    const joiner = await server.join(faultyRoom(REFEREE_FAULTS.dawdle));
    await Promise.all([player, joiner].map(expectRefereed));
    expect(await server.metric('lockstep_referee_restarts_total')).toBe(0);
  });
});

describe('a referee', () => {
  it('that dies is replaced by one that checks players and lets joiners in', async ({ server }) => {
    await server.start({ REFEREE: 'on' });
    const player = await server.join();
    await until(() => player.client.reporter.verifiedFrame > 0);
    children.at(-1)?.kill('SIGKILL');
    await until(() => server.metric('lockstep_referee_restarts_total'));
    await expectRefereed(player);
    const joiner = await server.join();
    await expectRefereed(joiner);
    expect(joiner.client.playback?.loadCount).toBe(1);
  });

  it.skipIf(process.platform === 'win32')('that is paused in a turn blames nobody', async ({ server }) => {
    await server.start({ REFEREE: 'on', REFEREE_TIMEOUT_SECONDS: '1' });
    const player = await server.join(faultyRoom(REFEREE_FAULTS.dawdle));
    const referee = children.at(-1);
    await once(referee.stdio[TURN_PIPE], 'data');
    referee.kill('SIGSTOP');
    const { frame } = player;
    await until(() => player.frame > frame + 90);
    referee.kill('SIGCONT');
    await expectRefereed(player);
    expect(await server.metric('lockstep_referee_restarts_total')).toBe(0);
  });
});
