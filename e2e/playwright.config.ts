import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'tests',
  outputDir: '../test-results',
  // A test spends much of its time waiting for frames.
  workers: 2,
  fullyParallel: true,
  // A match in three engines takes most of two cores, so no two of those run at once.
  projects: [{ grep: /@heavy/, workers: 1 }, { grepInvert: /@heavy/ }],
  retries: 0,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  // Tests wait on conditions and frame numbers. These limits only end a hang.
  timeout: 240_000,
  expect: { timeout: 60_000 },
});
