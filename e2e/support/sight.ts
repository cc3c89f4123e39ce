// What a player can see, whatever the markup.
import { expect, type Locator } from '@playwright/test';

/** Runs in the page. Names what lies over the element's middle or the ends of its edges, or says that it is off screen. */
function findCover(element: Element): string | undefined {
  const INSET_PX = 5;
  const { left, right, top, bottom } = element.getBoundingClientRect();
  if (left < 0 || top < 0 || right > innerWidth || bottom > innerHeight) return 'the edge of the screen';
  for (const x of [left + INSET_PX, (left + right) / 2, right - INSET_PX]) {
    for (const y of [top + INSET_PX, (top + bottom) / 2, bottom - INSET_PX]) {
      const onTop = document.elementFromPoint(x, y);
      if (!element.contains(onTop)) return onTop?.outerHTML.slice(0, 100);
    }
  }
  return undefined;
}

/** It is whole on screen, with no scrolling, and nothing that takes clicks lies over it. */
export async function expectInSight(target: Locator, where = ''): Promise<void> {
  await expect(target, where).toBeVisible();
  await expect
    .poll(() => target.evaluate(findCover), `what hides ${String(target)} ${where}`)
    .toBeUndefined();
}
