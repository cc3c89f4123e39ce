import { readdirSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readSettings } from '../config/settings.ts';
import { temporaryFolder } from '../testing/campers.ts';
import { expectStoreToWork } from '../testing/store-contract.ts';
import { LASTING_RULEBOOK, TEST_RULEBOOK } from '../testing/test-rules.ts';
import { spareOf } from './earlier-copies.ts';
import { openStore } from './open-store.ts';
import { openWorldStore } from './worlds.ts';

test('a folder is a store', async ({ onTestFinished }) => {
  const path = temporaryFolder(onTestFinished);
  await expectStoreToWork(await openStore(path), await openStore(path));
});

test('what a killed relay left in a folder is no copy, and its hold lapses', async ({ onTestFinished }) => {
  const path = temporaryFolder(onTestFinished);
  const store = await openStore(path);
  await store.add('HOME', 1, Uint8Array.of(1));
  await store.hold(['HOME']);
  writeFileSync(join(path, 'HOME_world', 'half.unfinished'), 'half');
  utimesSync(join(path, 'awake', 'HOME_world'), new Date(), new Date(Date.now() - 7000));
  expect([(await store.copies('HOME')).length, await store.isHeld('HOME')]).toEqual([1, false]);
  await store.add('HOME', 2, Uint8Array.of(2));
  expect(readdirSync(join(path, 'HOME_world'))).toEqual(['1.copy', '2.copy']);
});

test('over a month of evenings, a world keeps its last three copies, hours and seven days', () => {
  let [copies, number, most] = [[], 0, 0];
  for (let day = 1; day <= 30; day += 2) {
    for (let step = 0; step < 600; step++) {
      copies.push({ number: ++number, storedAt: new Date(Date.UTC(2030, 0, day, 18, 0, step * 30)) });
      const spare = spareOf(copies);
      copies = copies.filter((copy) => !spare.includes(copy.number));
      most = Math.max(most, copies.length);
    }
  }
  const earlierDays = [17, 19, 21, 23, 25, 27].map((day) => `${day}T22:59:30`);
  const lastDay = ['20:59:30', '21:59:30', '22:58:30', '22:59:00', '22:59:30'].map((time) => `29T${time}`);
  expect(copies.map(({ storedAt }) => storedAt.toISOString().slice(8, 19))).toEqual([
    ...earlierDays,
    ...lastDay,
  ]);
  expect(most).toBe(11);
});

test('a store that cannot keep worlds stops the start, and is not touched unless a game lasts', async ({
  onTestFinished,
}) => {
  const file = join(temporaryFolder(onTestFinished), 'file');
  writeFileSync(file, '');
  const open = async (environment, { games } = LASTING_RULEBOOK) =>
    openWorldStore(readSettings(environment), games);
  await expect(open({ REDIS_URL: 'redis://127.0.0.1' })).rejects.toThrow(
    /'camp' has lasting rooms.*postgres/,
  );
  await expect(open({ REFEREE: 'off' })).rejects.toThrow(/Remove REFEREE=off/);
  await expect(open({ WORLD_STORE: file })).rejects.toThrow(/Cannot keep worlds in the folder .*ENOTDIR/);
  for (const WORLD_STORE of [
    'mysql://a:secret@host/db',
    'postgres:/host',
    '$DATABASE_URL',
    'postgres://a:se/cret@host',
  ])
    await expect(open({ WORLD_STORE })).rejects.toThrow(/^The setting WORLD_STORE is wrong/);
  expect(await open({ WORLD_STORE: file, REFEREE: 'off' }, TEST_RULEBOOK)).toBeUndefined();
  for (const WORLD_STORE of ['C:\\my worlds', '/var/lib/worlds', 'postgresql://a:b@host/db?sslmode=require'])
    expect(readSettings({ WORLD_STORE }).WORLD_STORE).toBe(WORLD_STORE);
});
