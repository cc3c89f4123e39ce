import { subscribe } from 'node:diagnostics_channel';
import { REFEREE_FAULTS } from '../../server/src/testing/test-rules.ts';
import { it, until } from '../../server/src/testing/test-server.ts';
import { expect } from 'vitest';

it('a second referee takes the rooms that the first has no time for', async ({ server }) => {
  const children = [];
  subscribe('child_process', (child) => children.push(child));
  await server.start({ REFEREE: 'on', REFEREES: '2' });
  const first = await server.join({
    roomCode: 'DEAR1',
    choices: { throwAtTick: String(REFEREE_FAULTS.labour) },
  });
  await until(() => first.client.reporter.verifiedFrame > 30);
  expect(children).toHaveLength(1);
  const second = await server.join();
  await until(() => second.client.reporter.verifiedFrame > 0);
  expect(children).toHaveLength(2);
});
