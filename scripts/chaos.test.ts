import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';

// e2e/slow/chaos.test.ts goes on from there.
test('every promise holds under the faults of the first 15 seeds', () => {
  const command = ['--import', 'tsx', 'scripts/chaos.ts', '--seeds', '15'];
  expect(execFileSync(process.execPath, command, { encoding: 'utf8' })).toContain('15 passed, 0 failed');
});
