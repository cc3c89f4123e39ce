import { deflateSync } from 'node:zlib';
import { expect, test } from '../../support/fixtures.ts';

const mapNamed = (name) =>
  JSON.stringify({ format: 'lockstep-arena-map', version: 1, name, halfSize: 12, pieces: [] });
const fragmentOf = (name) => `#map=${deflateSync(mapNamed(name)).toString('base64url')}`;

test.use({ paints: false });

test("on the front page, a map's file or link leads to the editor, with that map", async ({ room }) => {
  const player = await room.open();
  const { page } = player;
  const name = page.getByRole('textbox', { name: "The map's name" });
  await page.goto(`${room.url}?quality=low${fragmentOf('Opened')}`);
  await expect(name).toHaveValue('Opened');

  await page.getByRole('button', { name: 'Main menu' }).click();
  await page
    .getByRole('textbox', { name: 'Room code' })
    .fill(`${room.url}?game=arena&page=editor${fragmentOf('Pasted')}`);
  await page.keyboard.press('Enter');
  await expect(name).toHaveValue('Pasted');

  await page.goBack();
  await page.getByRole('button', { name: 'Quick play' }).waitFor();
  await player.drop(Buffer.from(mapNamed('Dropped')));
  await expect(page.getByRole('dialog')).toContainText('This file is a map');
  await page.getByRole('button', { name: 'Open in Map editor' }).click();
  await expect(name).toHaveValue('Dropped');
});
