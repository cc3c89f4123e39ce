import { ONE } from '@lockstep-arena/shared';
import { downloadsOf } from '../../support/downloads.ts';
import { expect, test } from '../../support/fixtures.ts';
import { Gamepads } from '../../support/gamepads.ts';
import { openingOf, readText } from '../../support/manual.ts';
import { EMPTY_ARENA } from './observer.ts';

test.use({ paints: false });

const fightersOf = async (player) => (await player.state()).fighters.toSorted((a, b) => a.seat - b.seat);
const plates = ({ page }) => page.locator('.name-plate.is-followed');
const columns = ({ page }) => page.locator('.arena-local > bdi');

const told = ({ page }, text) => page.getByText(text).waitFor({ state: 'attached' });

test('four play at one screen online, each predicted and in sight, through an unplugging and a reload', async ({
  room,
}) => {
  expect(readText('shared/src/games/arena/index.ts')).toContain(openingOf('one-screen').join('\n'));
  room.link = { ...EMPTY_ARENA, name: 'Ada', 'set.lobby': '1', mode: 'teams', net: 'broadband' };
  const player = await room.open();
  const { page } = player;
  const pads = await Gamepads.of(player);
  await room.enter(player);
  const node = await room.node();
  const presences = () => [0, 1, 2, 3].map((seat) => node.client.playback.presenceOf(seat)).join(' ');

  await test.step('alone, neither the arrows nor a gamepad adds a player', async () => {
    for (const key of ['ArrowLeft', 'Period']) await page.keyboard.press(key);
    expect((await downloadsOf(player)).filter(({ path }) => path.includes('/guests-'))).toEqual([]);
    await Promise.all([told(player, 'Add a player: Hold Start'), pads.press(0, 'X')]);
    await player.waitFrames(15);
    expect(presences()).toBe('present empty empty empty');
  });

  await test.step('they join, and a fifth is told why not', async () => {
    await pads.holdStart(0, 'Player 2 has joined');
    await pads.press(2, 'X');
    await Promise.all([told(player, 'Player 3 has joined'), pads.press(1, 'A')]);
    await Promise.all([told(player, 'Player 4 has joined'), page.keyboard.press('Backspace')]);
    await pads.holdStart(2, 'Up to 4 can play at one screen.');
  });

  await test.step('each chooses for themselves in the lobby', async () => {
    await page.locator('[data-action=guest-3-ready]').click();
    await pads.press(1, 'right');
    await pads.press(1, 'A');
    await pads.press(0, 'A');
    await page.locator('#options-toggle').click();
    await page.getByLabel('On gamepad 1').fill('Bo');
    await page.keyboard.press('Enter');
    await page.locator('#options-toggle').click();
    await page.locator('[data-action=ready]').click();
    await expect(columns(player)).toHaveText(['Ada', 'Bo', 'Player 3', 'Player 4']);
    expect((await fightersOf(player)).map(({ team }) => team)).toEqual([0, 1, 1, 1]);
  });

  await test.step('each device moves its own fighter, which is drawn ahead of the match', async () => {
    const moves = [
      (isOn) => player.tab.key('KeyD', isOn ? 'down' : 'up'),
      (isOn) => pads.set(0, isOn ? { stick: [-1, 0] } : {}),
      (isOn) => pads.set(1, isOn ? { stick: [-1, 0] } : {}),
      (isOn) => player.tab.key('ArrowLeft', isOn ? 'down' : 'up'),
    ];
    await expect(page.locator('.lobby-panel')).toBeHidden();
    for (const [seat, move] of moves.entries()) {
      const { id } = (await fightersOf(player))[seat];
      // A row that is not predicted is drawn at or behind the newest state.
      const isAhead = page.waitForFunction(
        ([own, one]) => {
          const { x, vx } = window.lockstep.state().fighters.find((each) => each.id === own);
          return (window.lockstep.drawn(own).x - x / one) * Math.sign(vx) > 0.02;
        },
        [id, ONE],
      );
      await move(true);
      await isAhead;
      await move(false);
    }
    for (const plate of await plates(player).all()) await expect(plate).toBeInViewport({ ratio: 0.99 });
    await expect(plates(player)).toHaveCount(4);
  });

  await test.step('an unplugged gamepad is away, and a reload keeps every seat', async () => {
    const ids = (await fightersOf(player)).map(({ id }) => id);
    await pads.set(1, null);
    await expect.poll(presences).toBe('present present away present');
    await page.reload();
    await player.playing();
    await expect.poll(presences).toBe('present away away present');
    await pads.set(0, {});
    await pads.set(1, {});
    await expect(columns(player)).toHaveText(['Ada', 'Bo', 'Player 3', 'Player 4']);
    expect((await fightersOf(player)).map(({ id }) => id)).toEqual(ids);
    expect((await player.read()).stats.stateLoads, 'one simulation takes one state').toBeLessThan(2);
    await room.expectInSync(20);
  });

  await test.step('one leaves, and is told when the room has filled', async () => {
    await pads.holdStart(0, 'Bo has left');
    await expect.poll(presences).toBe('present empty present present');
    await room.fillSeats(3);
    await pads.holdStart(0, 'Player 2: This room is full.');
  });
});

test('offline, each picks an upgrade, and a reload goes on with them all', async ({ room }) => {
  const player = await room.open();
  const { page } = player;
  const pads = await Gamepads.of(player);
  await room.enter(player, {
    link: { game: 'arena', mode: 'horde', 'set.bots': '8', room: undefined, offline: '1', name: 'Ada' },
  });
  await pads.holdStart(0, 'Player 2 has joined');
  await Promise.all([told(player, 'Player 3 has joined'), page.keyboard.press('Backspace')]);
  await expect(page.locator('.arena-card:enabled')).toHaveCount(9, { timeout: 60_000 });
  const offered = await page
    .locator('.arena-card')
    .evaluateAll((all) => all.map(({ dataset }) => dataset.upgrade));
  const picked = [offered[0], offered[4], offered[8]];
  const levels = async () => (await fightersOf(player)).slice(0, 3).map((fighter, at) => fighter[picked[at]]);
  const raised = (await levels()).map((level) => level + 1);
  await page.keyboard.press('Digit1');
  await page.keyboard.press('Digit0');
  await pads.press(0, 'Y');
  await expect.poll(levels).toEqual(raised);
  const before = await fightersOf(player);

  await page.waitForFunction(() => history.state?.autosaveId);
  await page.reload();
  await player.playing();
  await pads.set(0, {});
  await expect(columns(player)).toHaveText(['Ada', 'Player 2', 'Player 3']);
  expect((await fightersOf(player)).map(({ id }) => id)).toEqual(before.map(({ id }) => id));
});
