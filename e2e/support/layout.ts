import { expect, type Page } from '@playwright/test';

export const PHONE = { viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true };

/** The smallest phones both ways, common ones, and sizes on each side of where the styles change. */
const SCREENS = [
  [320, 568],
  [568, 280],
  [430, 740],
  [667, 375],
  [844, 340],
  [700, 430],
  [768, 1024],
  [1024, 610],
];

/** Runs in the page. Names each panel that covers another or the player, leaves the screen or has tiny text. */
function findFaults(): string[] {
  const [SMALLEST_TEXT_PX, PLAYER_PX] = [12, 40];
  const nameOf = ({ id, className, tagName, textContent }: Element): string =>
    id || className || `${tagName} "${textContent}"`;
  const isShown = (element: Element): boolean =>
    element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  const game = (document.querySelector('.game') as Element).getBoundingClientRect();

  /** The outermost elements that paint something, short of those that only tint the whole game. */
  function panelsIn(element: Element): Element[] {
    if (!isShown(element) || element.matches('.name-plates')) return [];
    const { backgroundColor, backgroundImage } = getComputedStyle(element);
    const { width, height } = element.getBoundingClientRect();
    const paints = backgroundColor !== 'rgba(0, 0, 0, 0)' || backgroundImage !== 'none';
    const isPanel = paints && width * height > 0 && (width < game.width || height < game.height);
    return isPanel ? [element] : [...element.children].flatMap(panelsIn);
  }

  const panels = [...document.body.children].flatMap(panelsIn);
  const boxes = panels.map((panel) => ({ name: nameOf(panel), box: panel.getBoundingClientRect() }));
  const [x, y] = [game.width, game.height].map((length) => (length - PLAYER_PX) / 2);
  if (!document.querySelector('.lobby.is-open'))
    boxes.push({ name: 'the player', box: new DOMRect(x, y, PLAYER_PX, PLAYER_PX) });

  const faults = boxes.flatMap(({ name, box: a }, index) => [
    ...(a.left < 0 || a.top < 0 || a.right > innerWidth + 1 || a.bottom > innerHeight + 1
      ? [`${name} leaves the screen`]
      : []),
    ...boxes
      .slice(index + 1)
      .filter(({ box: b }) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)
      .map((other) => `${name} meets ${other.name}`),
  ]);
  for (const element of document.body.querySelectorAll('*')) {
    const hasText = [...element.childNodes].some((node) => node instanceof Text && node.data.trim());
    if (
      element.matches('button:not(:has(#muted))') &&
      isShown(element) &&
      element.scrollWidth > element.clientWidth + 1
    )
      faults.push(`${nameOf(element)} is too narrow for its text`);
    const sizePx = parseFloat(getComputedStyle(element).fontSize);
    if (hasText && isShown(element) && sizePx < SMALLEST_TEXT_PX)
      faults.push(`${nameOf(element)} has text of ${sizePx} px`);
  }
  return faults;
}

/** Runs in the page. The made-up language has no plain letters, so only names and keys may show any. */
function findStrayWords(): string[] {
  if (document.documentElement.lang !== 'en-XA') return [];
  // Keys, room codes, addresses, and the word with which the browser joins a list.
  const UNTRANSLATED = /\b(WASD|Esc|Enter|Shift|Ctrl|Tab|Delete|or|and|[0-9A-F]{8}W*)\b|\S*room=\S*/g;
  return [...document.body.querySelectorAll('*')]
    .filter((element) => !element.closest('bdi, kbd, noscript, body [lang]'))
    .flatMap((element) => [
      ...[...element.childNodes].flatMap((node) => (node instanceof Text ? node.data : [])),
      ...['aria-label', 'title', 'placeholder', 'alt'].flatMap((name) => element.getAttribute(name) ?? []),
    ])
    .filter((text) => /[a-z]{2}/i.test(text.replace(/\u2068.*?\u2069/g, '').replace(UNTRANSLATED, '')));
}

export async function expectNoStrayWords(page: Page, scene: string): Promise<void> {
  expect(await page.evaluate(findStrayWords), `what no catalogue has, in ${scene}`).toEqual([]);
}

/** Shows the page as it now is on each screen. `scene` names it in a failure. */
export async function expectTidyOnEveryScreen(page: Page, scene: string, screens = SCREENS): Promise<void> {
  await expectNoStrayWords(page, scene);
  for (const [width, height] of screens) {
    await page.setViewportSize({ width, height });
    await expect.poll(() => page.evaluate(findFaults), `${scene}, at ${width} by ${height}`).toEqual([]);
  }
}
