import { cpSync } from 'node:fs';
import { expect, it } from 'vitest';
import {
  ADA,
  BOB,
  campOf,
  chop,
  enter,
  logsIn,
  startRelay,
  temporaryFolder,
} from '../../server/src/testing/campers.ts';

it('a world that 0.3.0 stored wakes, and knows who is who', async ({ onTestFinished }) => {
  const WORLD_STORE = temporaryFolder(onTestFinished);
  cpSync(new URL('0.3.0/worlds', import.meta.url), WORLD_STORE, { recursive: true });
  const relay = await startRelay(onTestFinished, { WORLD_STORE });
  const [bob, ada] = [await enter(relay, BOB), await enter(relay, ADA)];
  await chop(bob, 10);
  await chop(ada, 20);
  expect(logsIn(campOf(ada))).toEqual([21, 12]);
});
