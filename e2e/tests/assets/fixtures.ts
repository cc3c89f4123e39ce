import type { Page } from '@playwright/test';
import { expect, test as base } from '../../support/fixtures.ts';
import { startSite } from './site.ts';

export { expect };

/** `range` plays the test range under a white light, with the globals of site/main.ts, and `assets`. */
export const test = base.extend<{ range: Page }, { siteUrl: string }>({
  siteUrl: [
    // oxlint-disable-next-line no-empty-pattern
    async ({}, use) => {
      const site = await startSite();
      await use(site.url);
      site.stop();
    },
    { scope: 'worker' },
  ],
  range: async ({ room, siteUrl }, use) => {
    const { page } = await room.open();
    await page.goto(siteUrl);
    await page.evaluate(`play({ controls, createView(view) {
      view.scene.add(new three.AmbientLight('white', 3));
      window.assets = addAssets(view, files);
    } })`);
    await use(page);
  },
});
