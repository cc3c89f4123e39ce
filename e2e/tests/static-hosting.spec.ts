import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { PROJECT_ROOT } from '../../server/src/project-root.ts';
import sirv from 'sirv';
import { expect, test } from '../support/fixtures.ts';
import { startGameServer } from '../support/game-server.ts';
import { needArenaOrSumo } from '../support/shipped-games.ts';

const SUB_PATH = '/games/mine';

test.use({ paints: false });

test('from a sub-path of a static host it plays offline, and against a relay elsewhere', async ({ room }) => {
  needArenaOrSumo();
  const files = sirv(join(PROJECT_ROOT, 'dist', 'client'));
  const host = createServer((request, response) => {
    if (!request.url.startsWith(`${SUB_PATH}/`)) return response.writeHead(404).end();
    request.url = request.url.slice(SUB_PATH.length);
    files(request, response);
  }).listen(0, '127.0.0.1');
  await once(host, 'listening');
  const origin = `http://127.0.0.1:${host.address().port}`;
  const url = `${origin}${SUB_PATH}/`;
  const relay = await startGameServer({ ALLOWED_ORIGINS: origin });

  try {
    const player = await room.join({ url, link: { offline: '1', room: undefined } });
    const before = await player.state();
    await player.hold('KeyD', 10);
    expect(await player.state()).not.toEqual(before);
    expect(await player.countColours()).toBeGreaterThan(10);

    await room.enter(player, { url, link: { relay: relay.url } });
    const friend = await room.join({ url: relay.url });
    await expect(friend.page.locator('.scoreboard')).toContainText(player.name);
  } finally {
    await relay.stop();
    host.close().closeAllConnections();
  }
});
