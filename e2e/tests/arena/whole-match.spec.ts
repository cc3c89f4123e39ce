import { startReceiver } from '../../../server/src/testing/backend-doubles.ts';
import { expect, test } from '../../support/fixtures.ts';
import { startGameServer } from '../../support/game-server.ts';

const context = { viewport: { width: 480, height: 400 } };

const lobbyOf = ({ page }) => page.getByRole('dialog', { name: 'Lobby' });
const button = ({ page }, name) => page.getByRole('button', { name, exact: true });
const team = (player, name) =>
  lobbyOf(player).getByRole('list', { name }).getByRole('listitem').locator('bdi');
const chat = ({ page }) => page.locator('#chat-log p');

async function say({ page }, key, line) {
  await page.keyboard.press(key);
  await page.keyboard.type(line);
  await page.keyboard.press('Enter');
}

test.use({ paints: false });

test('three people go from an invite to a result at the backend and a rematch, and the host leaves', async ({
  room,
}) => {
  const backend = await startReceiver();
  const { results } = backend;
  const server = await startGameServer(backend.settings);
  const [al, bo, cy] = [
    await room.open({ context }),
    await room.open({ context }),
    await room.open({ context }),
  ];

  try {
    await test.step('the host creates a room, and two follow the invite and give their names', async () => {
      await al.tab.goto(`${server.url}?quality=low&game=arena&set.roundTime=5&set.bots=0`);
      await al.page.locator('#name').fill('Al');
      await al.page.locator('#mode-choice').selectOption('teams');
      await button(al, 'Create a room').click();
      await al.playing();
      const invite = await al.page.locator('#invite-link').inputValue();
      for (const [guest, name] of [
        [bo, 'Bo'],
        [cy, 'Cy'],
      ]) {
        await guest.tab.goto(`${invite}&quality=low`);
        await guest.playing();
        await button(guest, 'Menu').click();
        await guest.page.locator('#rename').fill(name);
        await guest.page.keyboard.press('Enter');
      }
      await expect(team(al, 'Blue')).toHaveText(['Al', 'Cy']);
    });

    await test.step('teams, and chat to a team and to all', async () => {
      await button(cy, 'Join Orange').click();
      await expect(team(bo, 'Orange')).toHaveText(['Bo', 'Cy']);
      await say(bo, 'Shift+KeyT', 'go left');
      await expect(chat(cy)).toHaveText(['Bo (team): go left']);
      await say(cy, 'KeyT', 'good luck');
      await expect(chat(al)).toHaveText(['Cy: good luck']);
    });

    await test.step('two say ready, and the round starts when the host leaves', async () => {
      await button(cy, 'Join Blue').click();
      for (const player of [bo, cy]) await button(player, 'Ready').click();
      await expect(lobbyOf(al)).toContainText('Waiting for you');
      await button(al, 'Menu').click();
      await button(al, 'Leave').click();
    });

    await test.step('the result reaches the players and the backend', async () => {
      await expect(lobbyOf(bo).getByRole('heading', { level: 2 })).toHaveText('A draw 0–0');
      await expect(lobbyOf(cy).locator('[data-seat="1"]:visible')).toContainText('Host');
      await expect.poll(() => results.length).toBe(1);
      expect(results[0]).toMatchObject({
        gameId: 'arena',
        settings: { mode: 'teams' },
        players: [
          { seat: 1, name: 'Bo' },
          { seat: 2, name: 'Cy' },
        ],
        event: { round: 1, outcome: 'draw', score: 0, playerSeats: 0b110, winnerSeats: 0, winningTeam: -1 },
        result: {
          reason: 'time',
          participants: [
            { name: 'Bo', team: 1, outcome: 'draw', figures: { kills: 0, deaths: 0 } },
            { name: 'Cy', team: 0, outcome: 'draw' },
          ],
        },
      });
    });

    await test.step('the new host locks the room, and the two play a rematch', async () => {
      await button(bo, 'Lock').click();
      for (const player of [bo, cy]) await button(player, 'Rematch').click();
      await expect.poll(async () => (await cy.state()).lobbyRound).toBe(2);
      await al.page.goBack();
      await expect(al.page.locator('#status')).toContainText('locked');
      await expect.poll(() => results.length).toBe(2);
      expect(results[1].id).not.toBe(results[0].id);
      for (const player of [bo, cy])
        expect(
          (await player.waitFor(({ stats }) => stats.checksumState === 'ok')).stats.desyncFrames,
        ).toEqual([]);
    });

    await test.step('a removed player is told so, and cannot reload back in', async () => {
      await button(bo, 'Unlock').click();
      for (const name of ['Remove', 'Remove?']) await button(bo, name).click();
      await expect(cy.page.locator('#status')).toContainText('REMOVED');
      await cy.page.reload();
      await expect(cy.page.locator('#status')).toContainText('REMOVED');
    });
  } finally {
    await server.stop();
    await backend.close();
  }
});
