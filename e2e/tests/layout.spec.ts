import { games } from '@lockstep-arena/shared/games/index.ts';
import { encodeReplay } from '../../shared/src/replay/replay-file.ts';
import { randomRecording } from '../../shared/src/testing/random-recording.ts';
import { expect, test } from '../support/fixtures.ts';
import { expectTidyOnEveryScreen, PHONE } from '../support/layout.ts';

const NAME = 'Wilhelmina Wormwood';

/** News and banners come when the match has any. These copies, as long as real ones get, stay. */
function pinNews(name) {
  // On a small screen a toast hides other panels, so it has a turn of its own.
  document.querySelector('#toasts').replaceChildren();
  const feed = document.querySelector('.hud-feed');
  const line = `<li><bdi>${name}</bdi> brought down <bdi>${name}</bdi></li>`;
  if (feed) feed.replaceWith(Object.assign(feed.cloneNode(), { innerHTML: line.repeat(4) }));
  const banner = document.querySelector('.hud-banner');
  const innerHTML = `<strong>${name} wins</strong><small>Next round in 5</small>`;
  if (banner) banner.replaceWith(Object.assign(banner.cloneNode(), { innerHTML, hidden: true }));
}

/** Nothing fades while it is being measured. */
function holdAnimations() {
  for (const animation of document.getAnimations()) animation.pause();
}

test.use({ paints: false });

for (const game of games) {
  test(`nothing covers anything else in ${game.id}, played or watched, on any screen`, async ({ room }) => {
    room.link = { game: game.id, room: `${room.code}WWWW`, name: NAME };
    const player = await room.join({ context: PHONE });
    const { page } = player;
    await page.locator('.game-hud').waitFor();
    await page.evaluate(pinNews, NAME);
    await page.evaluate(holdAnimations);
    await expectTidyOnEveryScreen(page, `${game.id} at the start`);

    await page.locator('#chat-toggle').tap();
    await page.locator('#chat-text').fill('A line that is far too long for the toolbar of any phone');
    await page.keyboard.press('Enter');
    await expect(page.locator('#chat-log p')).toHaveCount(1);
    await page.keyboard.press('KeyN');
    await page
      .locator('.hud-banner')
      .evaluateAll((banners) => banners.forEach((each) => (each.hidden = false)));
    await page.evaluate(holdAnimations);
    await expectTidyOnEveryScreen(page, `${game.id} with chat, net graph and banner`);

    await page.keyboard.press('KeyM');
    await page.evaluate(holdAnimations);
    await expectTidyOnEveryScreen(page, `${game.id} with a toast`);

    await player.drop(encodeReplay(randomRecording(game, { seconds: 3 })));
    await page.locator('#follow').waitFor();
    await page.evaluate(pinNews, NAME);
    await page.evaluate(holdAnimations);
    await expectTidyOnEveryScreen(page, `${game.id} in a replay`);
  });
}
