import { expect, onTestFinished, test } from 'vitest';
import { RefereeProcess } from './process.ts';

test('a referee outlives a signal to the whole group that comes while it is starting', async () => {
  const script = new URL('../testing/engine-referee-worker.ts', import.meta.url);
  const first = await new Promise((resolve) => {
    const referee = new RefereeProcess(
      { script, memoryMb: 384, timeoutMs: 5000 },
      { onReply: () => resolve('a reply'), onDeath: ({ cause }) => resolve(cause) },
    );
    onTestFinished(() => referee.close());
    referee.child.kill('SIGTERM');
  });
  expect(first).toBe('a reply');
});
