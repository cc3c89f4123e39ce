// The editor loses no work.
import { readFileSync } from 'node:fs';
import type { Locator, Page } from '@playwright/test';
import { expect, test } from '../../support/fixtures.ts';
import { expectTidyOnEveryScreen } from '../../support/layout.ts';

// Too narrow for the preview, which would take most of the time.
const SCREEN = { viewport: { width: 800, height: 600 } };
const EDITOR = '?game=arena&page=editor&quality=low';

const released = (name: string): string =>
  readFileSync(new URL(`../../released/0.2.0/${name}`, import.meta.url), 'utf8');
const button = (within: Page | Locator, name: string): Locator =>
  within.getByRole('button', { name, exact: true });
const nameField = (page: Page): Locator => page.getByLabel("The map's name");
const advice = (page: Page): Locator => page.getByRole('main').getByRole('status');

async function downloadMap(page: Page): Promise<{ name: string; pieces: object[] }> {
  await button(page, 'Share').click();
  const [file] = await Promise.all([
    page.waitForEvent('download'),
    button(page, 'Download the file').click(),
  ]);
  await button(page, 'Close').click();
  return JSON.parse(readFileSync(await file.path(), 'utf8'));
}

async function importMap(page: Page, text: string): Promise<void> {
  await button(page, 'Maps').click();
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    button(page, 'Open a file…').click(),
  ]);
  await chooser.setFiles({ name: 'map.json', mimeType: 'application/json', buffer: Buffer.from(text) });
}

async function openMap(page: Page, name: string): Promise<void> {
  await button(page, 'Maps').click();
  await button(page, name).click();
}

test.use({ paints: false });

test('a map that 0.2.0 kept in the browser, a link or a file opens whole', async ({ room }) => {
  const { page } = await room.open({ context: SCREEN });
  const map = JSON.parse(released('map.json'));
  const { localStorage: items } = JSON.parse(released('browser-storage.json'));
  const expectWhole = async (): Promise<void> => {
    await expect(nameField(page)).toHaveValue('Höhe "7" 🙂');
    expect(await downloadMap(page)).toEqual(map);
  };
  const startWith = async (stored: object, address: string): Promise<void> => {
    await page.goto(`${room.url}healthz`);
    await page.evaluate((items) => {
      for (const area of [localStorage, sessionStorage]) area.clear();
      Object.assign(localStorage, items);
    }, stored);
    await page.goto(room.url + address);
  };

  await startWith(items, EDITOR);
  await expectWhole();
  await expect(page.getByLabel('Symmetry')).toHaveValue('mirror');
  await openMap(page, 'Overlaps');
  expect(await downloadMap(page)).toEqual(JSON.parse(items['lockstep.arena.map.myb4p5asedxb']));

  const { search, hash } = new URL(released('map-link.txt'));
  await startWith({}, search + hash);
  await expectWhole();

  // A browser without links still opens and downloads a file.
  await page.addInitScript('delete window.CompressionStream');
  await startWith({}, search + hash);
  await expect(page.getByRole('dialog')).toContainText('too old');
  await button(page, 'Close').click();
  await importMap(page, released('map.json'));
  await expectWhole();
});

test('work outlasts reloads, a second tab, a delete and full storage', async ({ room }) => {
  const { page } = await room.open({ context: SCREEN });
  const dialog = page.getByRole('dialog', { name: 'Maps' });
  await page.goto(room.url + EDITOR);

  await test.step('a start from a shipped map, and a name or a number that is still being typed', async () => {
    await openMap(page, 'Gorge');
    await page.reload();
    await expect(nameField(page)).toHaveValue('My Gorge');
    await openMap(page, 'Empty');
    await nameField(page).clear();
    await nameField(page).pressSequentially('Two words');
    await button(page, 'Undo').click();
    await expect(nameField(page)).toHaveValue('My map');
    await nameField(page).fill('Two words');
    await page.reload();
    await expect(nameField(page)).toHaveValue('Two words');
    await page.getByLabel('Size').fill('60');
    await page.reload();
    await expect(page.getByLabel('Size')).toHaveValue('60');
  });

  await test.step('the width of a centred block', async () => {
    await page.keyboard.press('Enter');
    await expect(page.getByLabel('Width')).toHaveValue('6');
    await page.getByLabel('Width').fill('10');
    await page.keyboard.press('Enter');
    await expect(page.getByLabel('Depth')).toHaveValue('10');
    await expect(page.getByLabel('Width')).toHaveValue('10');
  });

  await test.step('two tabs', async () => {
    const second = await page.context().newPage();
    await second.goto(room.url + EDITOR);
    await nameField(second).fill('Shared');
    await expect(nameField(page)).toHaveValue('Shared');
    await page.getByLabel('Size').fill('40');
    await page.keyboard.press('Enter');
    await expect(second.getByLabel('Size')).toHaveValue('40');
    await expect(nameField(second)).toHaveValue('Shared');
    await second.close();
  });

  await test.step('a delete, and the keys while Maps is open', async () => {
    const cardOf = (name: string): Locator => dialog.getByRole('listitem').filter({ hasText: name });
    await button(page, 'Maps').click();
    await dialog.getByText('Start from').click();
    for (const key of ['Control+z', 'p', 'Delete']) await page.keyboard.press(key);
    await button(cardOf('My Gorge'), 'Delete').dblclick();
    await expect(cardOf('My Gorge')).toContainText('Deleted');
    await page.keyboard.press('Escape');
    await expect(dialog).toBeHidden();
    await page.keyboard.press('Control+z');
    await expect(advice(page)).toHaveText('My Gorge is back.');
    await expect(page.getByLabel('Size')).toHaveValue('40');

    await button(page, 'Maps').click();
    await button(cardOf('Shared'), 'Delete').click();
    await page.reload();
    await button(page, 'Maps').click();
    await button(cardOf('Shared'), 'Restore').click();
    await button(dialog, 'Shared').click();
    expect(await downloadMap(page)).toMatchObject({
      halfSize: 20,
      pieces: [{ kind: 'spawn' }, { width: 10 }],
    });
  });

  await test.step('an import with storage full', async () => {
    await page.evaluate(() => {
      for (let [key, size] = [0, 2 ** 22]; size >= 1; key++) {
        try {
          localStorage.setItem(`filler${key}`, 'x'.repeat(size));
        } catch {
          size /= 2;
        }
      }
    });
    await importMap(page, released('map.json'));
    await expect(advice(page)).toContainText('not saving your work');
    const asked = page.waitForEvent('dialog');
    await page.close({ runBeforeUnload: true });
    await (await asked).dismiss();
  });
});

test('Back from Play returns to the editor as it was, and its button covers nothing', async ({ room }) => {
  const player = await room.open({ context: SCREEN });
  const { page } = player;
  await page.goto(`${room.url}?quality=low`);
  await button(page, 'Map editor').click();
  await nameField(page).fill('Tried');
  await button(page, 'Play').click();
  await player.playing();
  const [wayBack, menu] = await Promise.all(
    ['Back to the editor', 'Menu'].map((name) => button(page, name).boundingBox()),
  );
  expect(wayBack.y, "it is in the toolbar's row, since the feed is below that").toBe(menu.y);
  await expectTidyOnEveryScreen(page, "the editor's match");
  await page.goBack();
  await button(page, 'Undo').click();
  await expect(nameField(page)).toHaveValue('My map');

  await button(page, 'Play').click();
  await player.playing();
  await button(page, 'Back to the editor').click();
  await expect(nameField(page)).toBeVisible();
  await page.goBack();
  await expect(button(page, 'Map editor')).toBeVisible();
});
