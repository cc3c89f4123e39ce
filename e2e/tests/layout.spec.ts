import { games } from '@lockstep-arena/shared/games/index.ts';
import { encodeReplay } from '../../shared/src/replay/replay-file.ts';
import { randomRecording } from '../../shared/src/testing/random-recording.ts';
import { expect, test } from '../support/fixtures.ts';
import { expectTidyOnEveryScreen, PHONE } from '../support/layout.ts';

const NAME = 'Wilhelmina Wormwood';

/** News and banners come when the match has any. These copies, as long as real ones get, stay. */
function pinNews(name) {
  // On a small screen a toast hides other panels, so it has a turn of its own.
  for (const toast of document.querySelectorAll('#toasts p')) toast.getAnimations()[0]?.finish();
  const feed = document.querySelector('.hud-feed');
  const line = `<li><bdi>${name}</bdi> ƀŕöúĝĥţƀŕöú ðöŵñðö <bdi>${name}</bdi></li>`;
  if (feed) feed.replaceWith(Object.assign(feed.cloneNode(), { innerHTML: line.repeat(4) }));
  const banner = document.querySelector('.hud-banner');
  const innerHTML = `<strong><bdi>${name}</bdi> ŵíñšŵí</strong><small>Ñéẋţñé ŕöúñðŕöú íñí 5</small>`;
  if (banner) banner.replaceWith(Object.assign(banner.cloneNode(), { innerHTML, hidden: true }));
}

/** Nothing fades while it is being measured. */
function holdAnimations() {
  for (const animation of document.getAnimations()) animation.pause();
}

test.use({ paints: false });

for (const game of games) {
  test(`nothing covers anything else in ${game.id}, played or watched, in a long language`, async ({
    room,
  }) => {
    room.link = { game: game.id, room: `${room.code}WWWW`, name: NAME, lang: 'en-XA' };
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
