import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'tests',
  outputDir: '../test-results',
  // One test already runs several browsers, and they may all be drawing in software.
  workers: 1,
  retries: 0,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  // Tests wait on conditions and frame numbers. These limits only end a hang.
  timeout: 240_000,
  expect: { timeout: 60_000 },
});
