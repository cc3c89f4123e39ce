import { expect, test } from '../../support/fixtures.ts';
import { Observer, pressGamepad } from './observer.ts';

const GAMEPAD_B = 1;

test.use({ paints: false });

test('an upgrade is picked by click, key, touch and gamepad', async ({ room }) => {
  // The bots clear the waves.
  room.link = { game: 'arena', mode: 'horde', 'set.bots': '8' };
  const player = await room.join({ context: { hasTouch: true } });
  const seen = await Observer.of(room, player);
  const { page } = player;
  const cards = page.getByRole('group', { name: 'Upgrades' }).getByRole('button');
  const ways = [
    { offer: 1, pick: () => cards.nth(1).click() },
    { offer: 2, pick: () => page.keyboard.press('Digit3') },
    { offer: 0, pick: () => cards.nth(0).tap() },
    { offer: 2, pick: () => pressGamepad(page, GAMEPAD_B) },
  ];
  const levels = new Map<string, number>();

  for (const { offer, pick } of ways) {
    await page.locator('.arena-card:enabled').first().waitFor();
    await expect(cards).toHaveCount(3);
    await expect(page.getByRole('heading', { name: 'Pick an upgrade' })).toBeVisible();
    const upgrade = String(await cards.nth(offer).getAttribute('data-upgrade'));
    levels.set(upgrade, (levels.get(upgrade) ?? 0) + 1);
    await pick();
    await expect(page.locator('.is-picked')).toHaveAttribute('data-upgrade', upgrade);
    await expect(page.locator(`.arena-levels [data-upgrade=${upgrade}]`)).toHaveText(
      String(levels.get(upgrade)),
    );
    await expect(cards).toHaveCount(0);
  }

  await expect
    .poll(() => seen.commands)
    .toEqual(ways.map(({ offer }, index) => ({ type: 'pick', wave: index + 2, offer })));
  expect(seen.countTaps('shoot'), 'shots that a click on a card fired').toBe(0);
});
