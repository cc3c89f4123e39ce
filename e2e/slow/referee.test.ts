import { once } from 'node:events';
import { join } from 'node:path';
import { PROJECT_ROOT } from '../../server/src/project-root.ts';
import { REFEREE_FAULTS } from '../../server/src/testing/test-rules.ts';
import { expectUnbroken, it, until } from '../../server/src/testing/test-server.ts';
import { problemOf } from '../../shared/src/protocol/problems.ts';
import { expect } from 'vitest';
import { startProgram } from '../support/programs.ts';

const roomWith = (fault: keyof typeof REFEREE_FAULTS) => ({
  roomCode: 'FAULTY',
  choices: { throwAtTick: String(REFEREE_FAULTS[fault]) },
});

it.for([
  { fault: 'hang', reason: 'without finishing', restarts: 1 },
  // The first sudden crash has no suspect.
  { fault: 'crash', reason: 'crashed the referee twice', restarts: 3 },
  { fault: 'block', reason: 'crashed the referee twice', restarts: 2 },
  { fault: 'fillHeap', reason: '320 MB' },
  { fault: 'fillBuffers', reason: '320 MB' },
  // A little in each turn, where no account can see it.
  { fault: 'leak', code: 'ROOM_TOO_COSTLY', reason: 'ran short', restarts: 0 },
] as const)(
  'rules that $fault end only their own room',
  async ({ fault, code = 'RULES_THREW', reason, restarts }, { server }) => {
    const REFEREE_TIMEOUT_SECONDS = fault === 'block' || fault === 'hang' ? '1' : '30';
    await server.start({ REFEREE: 'on', MEMORY_MB: '512', REFEREE_TIMEOUT_SECONDS });
    const bystander = await server.join();
    const victim = await server.enter(roomWith(fault));
    expect(await victim.chatterUntilEnded()).toBe(code);
    expect(problemOf(code, victim.messages.at(-1).detail).message).toContain(reason);
    const { frame, client } = bystander;
    await until(() => client.reporter.verifiedFrame > frame);
    await expectUnbroken(bystander);
    expect(await server.metric('lockstep_rooms')).toBe(1);
    if (restarts !== undefined) expect(await server.metric('lockstep_referee_restarts_total')).toBe(restarts);
  },
);

it('a referee whose rules hang does not outlive a relay that is killed', async () => {
  const script = join(PROJECT_ROOT, 'server', 'src', 'testing', 'hanging-relay.ts');
  const { child } = await startProgram(process.execPath, ['--import', 'tsx', script], /referee (\d+)\n/);
  child.kill('SIGKILL');
  // The referee shares the relay's standard output, which closes only once both are gone.
  expect(await once(child, 'close')).toEqual([null, 'SIGKILL']);
});
