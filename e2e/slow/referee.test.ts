import { once } from 'node:events';
import { join } from 'node:path';
import { PROJECT_ROOT } from '@lockstep-arena/server/fingerprint.ts';
import { REFEREE_FAULTS } from '@lockstep-arena/server/testing/test-rules.ts';
import { expectUnbroken, it, until } from '@lockstep-arena/server/testing/test-server.ts';
import { expect } from 'vitest';
import { startProgram } from '../support/programs.ts';

const roomWith = (fault: keyof typeof REFEREE_FAULTS, roomCode = 'FAULTY') => ({
  roomCode,
  choices: { throwAtTick: String(REFEREE_FAULTS[fault]) },
});

it.for(['fillHeap', 'fillBuffers', 'leak'] as const)(
  'rules that take memory without end (%s) end only their own room',
  async (fault, { server }) => {
    await server.start({ REFEREE: 'on', REFEREES: '1', REFEREE_TIMEOUT_SECONDS: '30' });
    const bystander = await server.join();
    const victim = await server.enter(roomWith(fault));
    expect(await victim.chatterUntilEnded()).toBe('RULES_THREW');
    expect(victim.messages.at(-1)).toMatchObject({ message: expect.stringContaining('384 MB') });
    const { frame, client } = bystander;
    await until(() => client.reporter.verifiedFrame > frame);
    await expectUnbroken(bystander);
    expect(await server.metric('lockstep_rooms')).toBe(1);
  },
);

it('an overloaded relay refuses new rooms by name, until the dear ones hang up', async ({ server }) => {
  await server.start({ REFEREE: 'on', REFEREES: '1' });
  const cheap = await server.join();
  const dear = await Promise.all(
    ['DEAR1', 'DEAR2', 'DEAR3'].map((code) => server.join(roomWith('labour', code))),
  );
  await until(async () => (await server.metric('lockstep_referee_lag_seconds')) > 4);
  await until(async () => (await server.metric('lockstep_referee_load')) > 0.9);
  expect((await server.join({ roomCode: 'MORE' })).client.problem?.code).toBe('RELAY_BUSY');
  const { frame, client } = cheap;
  await until(() => client.reporter.verifiedFrame > frame);
  expect(Math.max(...dear.map((player) => player.client.reporter.verifiedFrame))).toBeLessThan(frame);

  for (const player of dear) player.client.connection.close();
  await until(async () => (await server.metric('lockstep_referee_load')) < 0.5);
  expect(await server.metric('lockstep_rooms')).toBe(4);
  expect((await server.join({ roomCode: 'MORE' })).client.status).toBe('playing');
});

it('a second referee takes the rooms that the first has no time for', async ({ server }) => {
  await server.start({ REFEREE: 'on', REFEREES: '2' });
  await server.join(roomWith('labour', 'DEAR1'));
  await until(async () => (await server.metric('lockstep_referee_load')) > 0.2);
  await server.join(roomWith('labour', 'DEAR2'));
  // One referee alone can bring the figure to no more than a half.
  await until(async () => (await server.metric('lockstep_referee_load')) > 0.55);
  expect((await server.join()).client.status).toBe('playing');
});

it('a referee whose rules hang does not outlive a relay that is killed', async () => {
  const script = join(PROJECT_ROOT, 'server', 'src', 'testing', 'hanging-relay.ts');
  const { child } = await startProgram(process.execPath, ['--import', 'tsx', script], /referee (\d+)\n/);
  child.kill('SIGKILL');
  // The referee shares the relay's standard output, which closes only once both are gone.
  expect(await once(child, 'close')).toEqual([null, 'SIGKILL']);
});
