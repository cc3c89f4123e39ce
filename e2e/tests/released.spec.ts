import { readFileSync } from 'node:fs';
import { expect, test } from '../support/fixtures.ts';

const stored = JSON.parse(
  readFileSync(new URL('../released/0.1.0/browser-storage.json', import.meta.url), 'utf8'),
);

test('what 0.1.0 stored in a browser is still its name, its options and its seat token', async ({ room }) => {
  const player = await room.open();
  const { page } = player;
  await page.goto(`${room.url}healthz`);
  await page.evaluate((areas) => {
    for (const [area, items] of Object.entries(areas)) Object.assign(window[area], items);
  }, stored);
  await room.enter(player, { link: { name: undefined } });
  await expect.poll(async () => (await room.node()).client.playback.names).toContain('Zoë 🙂');
  await expect(page.locator('#sound')).not.toBeChecked();
  await expect(page.locator('#volume')).toHaveValue('1');
  await expect(page.locator('#prediction')).not.toBeChecked();
  expect(await page.evaluate(() => ({ ...sessionStorage }))).toMatchObject(stored.sessionStorage);
});
