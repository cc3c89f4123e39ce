import axe from 'axe-core';
import { expect, type Locator, type Page } from '@playwright/test';

const MOST_TABS = 60;

export async function expectAccessible(page: Page): Promise<void> {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>('axe.run()');
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
}

export async function tabTo(target: Locator): Promise<void> {
  for (let count = 0; count < MOST_TABS; count++) {
    await target.page().keyboard.press('Tab');
    if (await target.evaluate((element) => element === document.activeElement)) return;
  }
  throw new Error(`Tab never reaches ${String(target)}.`);
}
