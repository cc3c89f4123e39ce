// What a player is told and offered on leaving a match, losing it and coming back, by roles and words alone.
import { games } from '@lockstep-arena/shared/games/index.ts';
import { expect, test, until } from '../support/fixtures.ts';
import { NodeClient } from '../support/node-client.ts';

const context = { viewport: { width: 640, height: 360 } };

const button = ({ page }, name) => page.getByRole('button', { name, exact: true });

test.use({ paints: false });

for (const [index, { id }] of games.entries()) {
  test(`with the site gone, ${id} plays offline, and nothing else is offered`, async ({ room, tcpProxy }) => {
    const player = await room.join({ url: tcpProxy.url, context, link: { game: id } });
    const { page } = player;
    await player.waitFrames(15);
    tcpProxy.cut();
    await button(player, 'Offline practice').click();
    await player.playing();
    await player.waitFrames(3);
    await expect(page.getByText(/could not be loaded/)).toBeHidden();
    expect(await player.countColours()).toBeGreaterThan(1);
    if (index > 0) return;

    await button(player, 'Menu').click();
    await button(player, 'Leave').click();
    await expect(page.getByText('The site does not answer')).toBeVisible();
    const countBrokenPictures = () => [...document.images].filter((image) => !image.naturalWidth).length;
    await expect.poll(() => page.evaluate(countBrokenPictures)).toBe(0);
    const offered = page.getByRole('button', { disabled: false });
    await expect(offered).toHaveText(['Offline practice']);
    await page.getByRole('radio').last().click();
    await expect(offered).toHaveCount(games.length > 1 ? 0 : 1);

    tcpProxy.restore();
    await expect(button(player, 'Quick play')).toBeEnabled();
    await page.evaluate(() => history.go(-2));
    await expect(page.getByRole('button', { name: `Invite ${room.code}` })).toBeVisible();
  });
}

test('a second tab is a second player, and a tab that was closed leaves its seat to the next', async ({
  room,
}) => {
  const first = await room.join({ context });
  const { playback } = (await room.node()).client;
  const openTab = async () => {
    const page = await first.page.context().newPage();
    await page.goto(room.linkFor(first));
    await page.waitForFunction(() => window.lockstep?.status === 'playing');
    const seat = await page.evaluate(() => window.lockstep.seat);
    await until(() => playback.presenceOf(seat) === 'present', 'Node to see the tab');
    return { page, seat, person: playback.currentStore.personOf(seat) };
  };
  const second = await openTab();
  expect([second.seat, second.person]).toEqual([1, 2]);
  await second.page.close();
  await until(() => playback.presenceOf(1) === 'away', 'the relay to miss the tab');
  const third = await openTab();
  expect([third.seat, third.person, (await first.read()).status]).toEqual([1, 2, 'playing']);
});

test('whoever leaves and comes back is not told of a lost seat, and hears if the match is new', async ({
  room,
}) => {
  const player = await room.join({ context });
  const { page } = player;
  let other = new NodeClient(room.url, room.code, false);
  const leave = async () => {
    await button(player, 'Menu').click();
    await button(player, 'Leave').click();
  };
  try {
    await until(() => other.frame > 0, 'the other to join');
    await leave();
    await until(() => other.client.playback.presenceOf(0) === 'empty', 'the seat to be free');
    await page.goBack();
    await player.playing();
    await player.waitFrames(3);
    await expect(page.getByText(/given up|new match/)).toBeHidden();

    await leave();
    const { matchId } = other.client.welcome;
    await until(async () => {
      other.close();
      await button(player, 'Quick play').hover();
      other = new NodeClient(room.url, room.code, false);
      await until(() => other.frame > 0, 'the other to join');
      return other.client.welcome.matchId !== matchId;
    }, 'the other to open the room anew');
    await page.goBack();
    const note = page.getByText('this is a new match');
    await expect(note).toBeVisible();

    // Short messages are above the bottom middle, on a phone on its side too.
    const { x, y, width } = await note.boundingBox();
    expect(Math.abs(x + width / 2 - 320)).toBeLessThan(20);
    expect(y).toBeGreaterThan(200);
  } finally {
    other.close();
  }
});
