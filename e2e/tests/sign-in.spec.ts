import { readFileSync } from 'node:fs';
import { SignJWT } from 'jose';
import { expect, test } from '../support/fixtures.ts';
import { startGameServer } from '../support/game-server.ts';
import { needArenaOrSumo } from '../support/shipped-games.ts';

const AUTH = {
  AUTH_SECRET: 'a secret of this test, long enough',
  AUTH_ISSUER: 'accounts',
  AUTH_AUDIENCE: 'game',
  AUTH_NAME_CLAIM: 'name',
};

function ticketOf({ secret = AUTH.AUTH_SECRET, audience = 'game', expiry = '1h' } = {}) {
  return new SignJWT({ name: 'Ada' })
    .setProtectedHeader({ alg: 'HS256' })
    .setSubject('user-1')
    .setIssuer('accounts')
    .setAudience(audience)
    .setExpirationTime(expiry)
    .sign(Buffer.from(secret));
}

test.use({ paints: false });

test("a link's ticket signs in, outlasts a reload, and is shown to nobody else", async ({ room }) => {
  needArenaOrSumo();
  const server = await startGameServer(AUTH);
  const player = await room.open({ context: { viewport: { width: 480, height: 480 } } });
  const { page } = player;
  const link = room.linkFor(player, { url: server.url });
  const status = page.locator('#status');
  try {
    await page.goto(link);
    await expect(status).toContainText('SIGN_IN_NEEDED');
    for (const [wrong, code] of [
      [{ secret: 'another secret, just as long as it' }, 'TICKET_INVALID'],
      [{ expiry: '-1h' }, 'TICKET_EXPIRED'],
      [{ audience: 'shop' }, 'TICKET_INVALID'],
    ]) {
      // Only the fragment differs, so this is no new page.
      await page.goto(`${link}#ticket=${await ticketOf(wrong)}`);
      await expect(status).toContainText(code);
      await expect(status.getByRole('button')).toHaveText(['Main menu']);
    }

    const ticket = await ticketOf();
    await page.goto('about:blank');
    await page.goto(`${link}#ticket=${ticket}`);
    await player.playing();
    await page.reload();
    await expect(page.locator('.scoreboard')).toContainText('Ada');
    await page.keyboard.press('Escape');
    await expect(page.locator('#rename')).toBeHidden();
    await expect(page.locator('#invite-link')).toHaveValue(`${server.url}?room=${room.code}`);
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      page.locator('#save-replay').click(),
    ]);
    expect(readFileSync(await download.path(), 'latin1')).not.toContain(ticket);
    const session = await page.context().newCDPSession(page);
    const { entries } = await session.send('Page.getNavigationHistory');
    expect(entries.map(({ url }) => url).join()).not.toContain('ticket');
    expect(await page.evaluate(() => JSON.stringify([history.state, localStorage]))).not.toContain(ticket);
  } finally {
    await server.stop();
  }
});
