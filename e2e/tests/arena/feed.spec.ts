import { arena } from '@lockstep-arena/shared/games/arena/index.ts';
import { encodeReplay } from '../../../shared/src/replay/replay-file.ts';
import { randomRecording } from '../../../shared/src/testing/random-recording.ts';
import { expect, test } from '../../support/fixtures.ts';

test.use({ paints: false });

test('a replay of bots follows a bot, and a seek back takes their later kills off the feed', async ({
  room,
}) => {
  const player = await room.open();
  const { page } = player;
  await page.goto(`${room.url}?quality=low`);
  await player.drop(encodeReplay(randomRecording(arena, { seats: 0, settings: { bots: 8, maxHealth: 1 } })));
  await expect(page.locator('#follow-name')).toHaveText('Bot 1');
  await page.locator('.hud-feed li').first().waitFor();
  await page.keyboard.press('Space');
  await page.evaluate(() => document.getAnimations().forEach((fade) => fade.pause()));
  await expect(page.locator('.hud-feed li')).not.toHaveCount(0);
  await page.getByLabel('Seek').fill('1');
  await expect(page.locator('.hud-feed li')).toHaveCount(0);
});
