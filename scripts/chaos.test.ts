import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';

// In processes of their own, the halves use both cores and are spared the test runner's slower modules.
test.concurrent.each([0, 50])(
  'every promise holds under the faults of 50 seeds from %i',
  async (first) => {
    const command = ['--import', 'tsx', 'scripts/chaos.ts', '--seeds', '50', '--from', String(first)];
    const { stdout } = await promisify(execFile)(process.execPath, command);
    expect(stdout).toContain('50 passed, 0 failed');
  },
  300_000,
);
