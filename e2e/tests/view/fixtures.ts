import type { Page } from '@playwright/test';
import { expect, test as base } from '../../support/fixtures.ts';
import { openRange } from './open.ts';

export { expect };

/** `range` is a page that can be touched as well as clicked. What it throws is in `errors`, which must end empty. */
export const test = base.extend<{ range: Page; errors: string[] }>({
  // oxlint-disable-next-line no-empty-pattern
  errors: ({}, use) => use([]),
  range: async ({ browsers, errors }, use) => {
    const page = await openRange(browsers, { hasTouch: true });
    page.on('pageerror', ({ message }) => errors.push(message));
    await use(page);
    await page.context().close();
    expect(errors).toEqual([]);
  },
});

/** Waits until the rules have seen this of the player. */
export function expectGunner(page: Page, wanted: Record<string, unknown>): Promise<void> {
  const read = (): Promise<object> =>
    page.evaluate(() => ({ ...window.view.followed('gunners'), fired: window.view.state.fired }));
  return expect.poll(read, { intervals: [30] }).toMatchObject(wanted);
}
