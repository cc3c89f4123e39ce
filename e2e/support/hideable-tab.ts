import { chromium } from '@playwright/test';
import { chromiumOptions } from './browsers.ts';
import { freePort } from './programs.ts';
import { playwrightTab, type Tab, VIEWPORT } from './tab.ts';

export interface HideableTab extends Tab {
  /** Brings another tab to the front. Draws stop and timers slow down, but messages still arrive. */
  hide(): Promise<void>;
  /** Stops all of a hidden page's scripts, as a phone does. */
  freeze(): Promise<void>;
  show(): Promise<void>;
}

/** Playwright's own pages always count as visible, so this one is reached over CDP with that turned off. */
export async function openHideableTab(): Promise<HideableTab> {
  const port = await freePort();
  const options = chromiumOptions();
  const launched = await chromium.launch({
    ...options,
    args: [...options.args, `--remote-debugging-port=${port}`],
    ignoreDefaultArgs: [
      '--disable-background-timer-throttling',
      '--disable-backgrounding-occluded-windows',
      '--disable-renderer-backgrounding',
    ],
  });
  const [context] = (
    await chromium.connectOverCDP(`http://127.0.0.1:${port}`, { noDefaults: true })
  ).contexts();
  const [cover, page] = [await context.newPage(), await context.newPage()];
  const session = await context.newCDPSession(page);
  await page.setViewportSize(VIEWPORT);
  return {
    ...playwrightTab(page, () => launched.close()),
    hide: () => cover.bringToFront(),
    async freeze() {
      await session.send('Page.setWebLifecycleState', { state: 'frozen' });
    },
    async show() {
      await session.send('Page.setWebLifecycleState', { state: 'active' });
      await page.bringToFront();
    },
  };
}
