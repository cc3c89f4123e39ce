import { defineConfig } from 'vitest/config';

const SLOW_TESTS = 'e2e/slow/**/*.test.ts';

// The timeouts only end a hang: no test may depend on how fast the machine is.
export default defineConfig({
  test: {
    maxWorkers: '100%',
    projects: [
      {
        test: {
          name: 'unit',
          include: ['{shared,server,client,e2e,scripts,lint}/**/*.test.ts'],
          exclude: ['**/node_modules/**', SLOW_TESTS],
          setupFiles: ['shared/src/testing/seed-property-tests.ts'],
          testTimeout: 120_000,
          hookTimeout: 120_000,
        },
      },
      {
        test: {
          name: 'slow',
          include: [SLOW_TESTS],
          // Each starts relays and browsers, but spends much of its time waiting for frames.
          maxWorkers: 2,
          sequence: { groupOrder: 1 },
          testTimeout: 900_000,
          hookTimeout: 900_000,
        },
      },
    ],
  },
});
