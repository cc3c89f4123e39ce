import { readdirSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

const SOURCES = ['shared/src', 'server/src', 'client/src', 'e2e', 'scripts', 'lint'];
const SLOW_TESTS = 'e2e/slow/**/*.test.ts';
/** A relay admits rooms by the CPU time that it really gets, so these have the machine to themselves. */
const CAPACITY_TESTS = 'e2e/slow/capacity*.test.ts';

/** Those that use `vi` may mock modules or stub globals, so each gets a process of its own. */
const mockingTests = SOURCES.flatMap((folder) =>
  readdirSync(new URL(folder, import.meta.url), { recursive: true, encoding: 'utf8' })
    .map((path) => `${folder}/${path.replaceAll('\\', '/')}`)
    .filter((path) => path.endsWith('.test.ts') && !/node_modules|^e2e\/slow\//.test(path))
    .filter((path) => /\bvi\./.test(readFileSync(new URL(path, import.meta.url), 'utf8'))),
);

// The timeouts only end a hang: no test may depend on how fast the machine is.
const unit = {
  setupFiles: ['shared/src/testing/seed-property-tests.ts'],
  // Many wait for frames.
  maxWorkers: availableParallelism() + 1,
  testTimeout: 120_000,
  hookTimeout: 120_000,
};
const slow = { testTimeout: 900_000, hookTimeout: 900_000 };

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          ...unit,
          name: 'unit',
          include: ['{shared,server,client,e2e,scripts,lint}/**/*.test.ts'],
          exclude: ['**/node_modules/**', SLOW_TESTS, ...mockingTests],
          // Starting a process and loading the kit takes longer than most files' tests.
          isolate: false,
        },
      },
      { test: { ...unit, name: 'unit-with-mocks', include: mockingTests } },
      {
        test: {
          ...slow,
          name: 'slow',
          include: [SLOW_TESTS],
          exclude: [CAPACITY_TESTS],
          // Each starts relays and browsers, but spends much of its time waiting for frames.
          maxWorkers: 3,
          sequence: { groupOrder: 1 },
        },
      },
      {
        test: {
          ...slow,
          name: 'slow-alone',
          include: [CAPACITY_TESTS],
          maxWorkers: 1,
          sequence: { groupOrder: 2 },
        },
      },
    ],
  },
});
