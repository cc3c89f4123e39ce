import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'tests',
  outputDir: '../test-results',
  // A test spends much of its time waiting for frames, but one may run several browsers that draw in software.
  workers: 2,
  fullyParallel: true,
  retries: 0,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  // Tests wait on conditions and frame numbers. These limits only end a hang.
  timeout: 240_000,
  expect: { timeout: 60_000 },
});
