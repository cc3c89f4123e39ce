import { readFileSync } from 'node:fs';
import { expect, test } from '../support/fixtures.ts';

test.use({ paints: false });

for (const [release, volume] of [
  ['0.1.0', '1'],
  ['0.2.0', '0.35'],
]) {
  test(`what ${release} stored in a browser is still its name, its options and its seat token`, async ({
    room,
  }) => {
    const stored = JSON.parse(
      readFileSync(new URL(`../released/${release}/browser-storage.json`, import.meta.url), 'utf8'),
    );
    const player = await room.open();
    const { page } = player;
    await page.goto(`${room.url}healthz`);
    await page.evaluate((areas) => {
      for (const [area, items] of Object.entries(areas)) Object.assign(window[area], items);
    }, stored);
    await room.enter(player, { link: { name: undefined } });
    await expect.poll(async () => (await room.node()).client.playback.names).toContain('Zoë 🙂');
    await page.getByRole('button', { name: 'Menu' }).click();
    await expect(page.getByRole('checkbox', { name: 'Sound' })).not.toBeChecked();
    await expect(page.getByLabel('Volume')).toHaveValue(volume);
    await expect(page.getByLabel('Instant controls')).not.toBeChecked();
    expect(await page.evaluate(() => ({ ...sessionStorage }))).toMatchObject(stored.sessionStorage);
  });
}
