// What the page says and does when a seat, a room or the relay is not as the player left it.
import { games } from '@lockstep-arena/shared/games/index.ts';
import { modeNames } from '../../shared/src/rules/settings.ts';
import { expect, test, until } from '../support/fixtures.ts';
import { startGameServer } from '../support/game-server.ts';
import { NodeClient } from '../support/node-client.ts';
import { freePort } from '../support/programs.ts';
import { needArenaOrSumo } from '../support/shipped-games.ts';

const [game] = games;
const mode = modeNames(game.settings)[1] ?? null;
const context = { viewport: { width: 480, height: 400 } };

const button = ({ page }, name) => page.getByRole('button', { name, exact: true });
const status = ({ page }) => page.locator('#status');
const parameter = ({ page }, name) => new URL(page.url()).searchParams.get(name);
const names = ({ page }) => page.locator('.scoreboard bdi');

async function duplicateOf(room, player) {
  const storage = await player.tab.evaluate(() => ({ ...sessionStorage }));
  const duplicate = await room.open({ context });
  await duplicate.page.addInitScript((copied) => Object.assign(sessionStorage, copied), storage);
  return duplicate;
}

async function leave(player) {
  await button(player, 'Menu').click();
  await button(player, 'Leave').click();
}

test.use({ paints: false });

test('the page says what became of a seat during a cut, and a spectator can take a free one', async ({
  room,
  tcpProxy,
}) => {
  const player = await room.join({ url: tcpProxy.url, context });
  const node = await room.node();
  const duplicate = await duplicateOf(room, player);
  const isEmpty = () => node.client.playback.presenceOf(0) === 'empty';
  // Leaving in the duplicate frees the seat as a minute's silence does, and takes no minute.
  const loseSeat = async () => {
    tcpProxy.cut();
    await leave(await room.enter(duplicate));
    await until(isEmpty, 'the seat to be given up');
  };

  await test.step('the tab in use keeps the seat', async () => {
    tcpProxy.cut();
    await room.enter(duplicate);
    tcpProxy.restore();
    await expect(status(player)).toContainText('playing in another tab');
    await duplicate.waitFrames(5);
    await Promise.all([player.page.waitForEvent('load'), button(player, 'Play here instead').click()]);
    await player.playing();
    await expect(status(player)).toBeHidden();
  });

  await test.step('it was given up, and there is another', async () => {
    await loseSeat();
    tcpProxy.restore();
    await expect(status(player)).toContainText('Your seat was given up');
    await button(player, 'OK').click();
    await expect(status(player)).toBeHidden();
  });

  await test.step('the same when the page is loaded again', async () => {
    await loseSeat();
    await player.tab.goto('about:blank');
    tcpProxy.restore();
    await player.page.goBack();
    await expect(status(player)).toContainText('Your seat was given up');
  });

  const others = [];
  try {
    await test.step('it was given up, and the room has filled', async () => {
      await loseSeat();
      for (let seat = 0; seat < game.seats; seat++) others.push(new NodeClient(room.url, room.code, false));
      await until(() => others.every(({ frame }) => frame > 0), 'the room to fill');
      tcpProxy.restore();
      await expect(status(player)).toContainText('given up');
      await expect(player.page.locator('.game-hud')).toBeHidden();
    });

    await test.step('Play shows once a seat is free', async () => {
      await button(player, 'Watch').click();
      await expect(player.page.locator('#follow')).toBeVisible();
      await expect(button(player, 'Play')).toBeHidden();
      const { seat } = others[0].client;
      others[0].close();
      await button(player, 'Play').click();
      await player.waitFor((reading) => reading.seat === seat && reading.status === 'playing');
    });
  } finally {
    for (const other of others) other.close();
  }
});

test('after a restart of the relay, a reload leads to the same kind of room', async ({ room }) => {
  const settings = { PORT: String(await freePort()), DRAIN_SECONDS: '0' };
  let server = await startGameServer(settings);
  const { url } = server;
  const [stranger, guest] = [await room.open({ context }), await room.open({ context })];
  const listed = guest.page.locator('#room-list button');
  try {
    await test.step('the menu lists a public room as it opens, and a click joins it', async () => {
      await guest.tab.goto(`${url}?quality=low`);
      await stranger.tab.goto(`${url}?quality=low${mode ? `&mode=${mode}` : ''}`);
      await button(stranger, 'Quick play').click();
      await expect(listed).toHaveText([new RegExp(`${mode ?? ''} 1 of ${game.seats} players`, 'i')]);
      await listed.click();
      expect((await guest.playing()).seat).toBe(1);
      await leave(guest);
    });

    await test.step("a guest who types a code gets the room's mode in the address", async () => {
      await room.enter(await room.open(), { url, link: { mode: mode ?? undefined } });
      await guest.page.locator('#code').fill(room.code);
      await button(guest, 'Join').click();
      await guest.playing();
      expect(parameter(guest, 'mode')).toBe(mode);
      await expect(guest.page.locator('#toasts')).not.toContainText('new match');
      await room.players.at(-1).tab.goto('about:blank');
    });

    await test.step('Reload waits for the relay', async () => {
      await server.stop();
      for (const player of [stranger, guest]) {
        await expect(status(player)).toContainText('shutting down');
        await Promise.all([player.page.waitForEvent('requestfailed'), button(player, 'Reload').click()]);
        await expect(status(player)).toContainText('Waiting for the relay');
      }
      server = await startGameServer(settings);
      await expect(guest.page.locator('#toasts')).toContainText('this is a new match');
      expect([parameter(guest, 'room'), parameter(guest, 'mode')]).toEqual([room.code, mode]);
    });

    await test.step('quick play is quick play again, and leaving keeps the mode', async () => {
      await leave(guest);
      if (mode) await expect(guest.page.locator('#mode-choice')).toHaveValue(mode);
      await expect(listed).toHaveText([new RegExp(`${mode ?? ''} 1 of`, 'i')]);
      await stranger.playing();
    });

    await test.step('a dead relay leaves a way out, and a quiet menu', async () => {
      server.child.kill('SIGKILL');
      await expect(status(stranger)).toContainText('Reconnecting');
      await button(stranger, 'Main menu').click();
      await expect(guest.page.locator('#rooms')).toBeHidden();
      await expect(status(guest)).toBeHidden();
    });
  } finally {
    await server.stop();
  }
});

test('no two show the same name, a stand-in is marked, and a name can be changed in the match', async ({
  room,
}) => {
  needArenaOrSumo();
  const first = await room.join({ link: { name: 'Sam' } });
  await room.node();
  await first.tab.goto('about:blank');
  const player = await room.join({ context, link: { name: undefined } });
  await expect(player.page.locator('#toasts')).toContainText(/You are Player \d+\. Change your name/);
  await expect(names(player).filter({ hasText: 'Sam' })).toHaveText(['Sam (away)']);
  const own = player.page.locator('.scoreboard [data-seat="1"] bdi');

  for (const [typed, shown] of [
    ['Sam', 'Sam (2)'],
    ['Bot 3', 'Bot 3 (2)'],
    ['Wanda', 'Wanda'],
  ]) {
    await button(player, 'Menu').click();
    await player.page.locator('#rename').fill(typed);
    await player.page.keyboard.press('Enter');
    await expect(own).toHaveText(shown);
  }
  await player.page.reload();
  await expect(own).toHaveText('Wanda');
  await room.enter(player, { link: { name: 'Vic' } });
  await expect(own).toHaveText('Vic');
});

test('the host pauses and changes the speed, as anyone does offline', async ({ room }) => {
  const host = await room.join({ context, link: { name: 'Ada' } });
  const { client } = await room.node();
  const pause = async () => {
    await button(host, 'Menu').click();
    await host.page.getByLabel('Speed').selectOption('2');
    await expect(host.page.getByText('Speed: 2×')).toBeVisible();
    await button(host, 'Pause').click();
    await expect(status(host)).toContainText(/Paused by .?Ada/);
  };
  await pause();
  await host.page.reload();
  expect((await host.playing()).frame).toBe(client.newestFrame);
  expect(client.pace).toEqual({ speed: 2, pausedBy: 'Ada', maySet: false });
  await button(host, 'Resume').click();
  await host.waitFrames(5);

  await room.enter(host, { link: { name: 'Ada', offline: '1', room: undefined } });
  await pause();
  await button(host, 'Resume').click();
  await host.waitFrames(5);
  await expect(status(host)).toBeHidden();
});

test('practice pauses under the Menu, and the game gets its keys back', async ({ room }) => {
  needArenaOrSumo();
  const player = await room.join({ context, link: { offline: '1', room: undefined } });
  const { page } = player;
  const options = page.locator('#options');
  const framesOverDraws = () =>
    page.evaluate(async () => {
      const [startMs, { frame }] = [performance.now(), window.lockstep];
      while (performance.now() < startMs + 400) await new Promise(requestAnimationFrame);
      return window.lockstep.frame - frame;
    });
  await expect(page.locator('#chat-toggle')).toBeHidden();

  await page.keyboard.press('Escape');
  await expect(options).toContainText('Paused');
  await expect.poll(framesOverDraws).toBe(0);
  await page.mouse.click(100, 300);
  await expect(options).toBeHidden();
  await expect(page.locator('body')).toBeFocused();
  await player.waitFrames(3);

  for (const key of ['Escape', 'Space', 'KeyW']) await page.keyboard.press(key);
  await expect(options).toBeHidden();
  await expect(page.locator('#sound')).toBeChecked();
  await page.locator('#options-toggle').focus();
  await page.keyboard.press('ArrowLeft');
  await expect(page.locator('body')).toBeFocused();
  await player.waitFrames(3);
  expect((await player.read()).stats.stateLoads).toBe(0);
});
