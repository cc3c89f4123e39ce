// One copy of the project follows docs/page.md, languages.md and shipping.md, with no file of the kit edited.
import { once } from 'node:events';
import { copyFileSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { expect } from '@playwright/test';
import { unzipSync } from 'fflate';
import { afterAll, afterEach, beforeAll, describe, test } from 'vitest';
import { Browsers } from '../support/browsers.ts';
import { Folder } from '../support/folder.ts';
import { startGameServer } from '../support/game-server.ts';
import { HAS_SHIPPED_GAMES, openingOf, readText } from '../support/manual.ts';
import { TestRoom } from '../support/test-room.ts';

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };
const OUR_NAMES = /lockstep|arena/i;

const browsers = new Browsers();
const room = Object.assign(new TestRoom('', browsers), { paints: false });
let [project, relay, portal, cdn, files] = [];

async function serve(answer) {
  const server = createServer(answer).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return Object.assign(server, { origin: `http://127.0.0.1:${server.address().port}` });
}

function zip(command) {
  const said = project.run(command);
  files = unzipSync(readFileSync(join(project.path, 'game.zip')));
  expect(said).toMatch(new RegExp(`game.zip: [\\d.]+ MB, ${Object.keys(files).length} files`));
}

/** Gives the frame, and the address of each request that failed or went to neither the portal nor its files. */
async function visit(query = '', locale = 'en-US') {
  const { page } = await room.open({ context: { locale, viewport: { width: 660, height: 380 } } });
  const strays = [];
  page.on('request', (request) => request.url().startsWith(relay.url) && strays.push(request.url()));
  page.on('response', (response) => response.ok() || strays.push(response.url()));
  await page.goto(`${portal.origin}/?${query}`);
  return { page, frame: page.frames()[1], strays };
}

const isPlaying = () => window.lockstep.status === 'playing' && window.lockstep.stats.drawCalls > 0;

describe.runIf(HAS_SHIPPED_GAMES)('a game of its own, from its zip', () => {
  beforeAll(async () => {
    cdn = await serve((request, response) => {
      const path = new URL(request.url, cdn.origin).pathname.replace('/html/42/', '');
      response
        .writeHead(files[path] ? 200 : 404, { 'Content-Type': TYPES[extname(path)] ?? '' })
        .end(files[path]);
    });
    portal = await serve((request, response) =>
      response.writeHead(200, { 'Content-Type': 'text/html' }).end(
        `<link rel="icon" href="data:,"><script>heard = []; onmessage = ({ data }) => heard.push(data)</script>
        <iframe src="${cdn.origin}/html/42/index.html?quality=low&${request.url.slice(2)}" width="640" height="360"
          sandbox="allow-scripts allow-same-origin"></iframe>`,
      ),
    );
    relay = await startGameServer({ ALLOWED_ORIGINS: cdn.origin, CHAT: 'phrases' });

    project = Folder.withInstalledProject();
    project.write(
      'shared/src/games/index.ts',
      `import { sumoGame } from './sumo/index.ts'; export const games = [sumoGame];`,
    );
    project.write(
      'client/src/games/index.ts',
      `export const clientGames = [{ game: { id: 'sumo' }, title: 'Ring', tagline: '', download: () => import('./sumo/index.ts') }];`,
    );
    project.write('client/public/icon.svg', '<svg xmlns="http://www.w3.org/2000/svg"/>');
    copyFileSync(
      join(project.path, 'client/src/games/sumo/card.webp'),
      join(project.path, 'client/public/cover.webp'),
    );
    project.addFiles(readText('docs/page.md'));
    for (const page of ['languages', 'shipping']) project.follow(readText(`docs/${page}.md`));
  });

  afterEach(() => room.close());

  afterAll(async () => {
    await browsers.close();
    await relay?.stop();
    for (const server of [portal, cdn]) server?.close().closeAllConnections();
    project?.remove();
  });

  test('the zip has its brand in the HTML, and nothing of other games', () => {
    zip(openingOf('shipping')[0].replace('https://relay.example/', relay.url));
    const html = Buffer.from(files['index.html']).toString();
    expect(html).toContain('<title>Ring Kings</title>');
    expect(html).toContain('"og:image" content="https://example.com/ring-kings/cover.webp"');
    expect(html).toContain('href="./icon.svg"');
    expect(html).not.toMatch(OUR_NAMES);
    const paths = Object.keys(files);
    expect(Buffer.from(files['licenses.txt']).toString()).toMatch(/## three .*\(MIT\)\s+The MIT License/);
    expect(paths.filter((path) => path.includes('/card-'))).toHaveLength(1);
    expect(paths.filter((path) => /\.(br|gz|wasm|glb)$|draco|basis|arena|outposts/i.test(path))).toEqual([]);
  });

  test('two play online in a sandboxed frame, each in their own language', async () => {
    const host = await visit('', 'de-AT');
    await expect(host.frame.getByRole('button')).toHaveText([
      'Los!',
      'Raum erstellen',
      'Offline practice',
      'Join',
      'Continue',
    ]);
    await expect(host.frame.getByRole('button').first()).toHaveCSS('background-color', 'rgb(255, 184, 77)');
    await expect(host.frame.locator('[type=radio], #name')).toHaveCount(0);
    expect(await host.frame.locator('body').innerText()).not.toMatch(OUR_NAMES);
    await host.frame.getByRole('button', { name: 'Raum erstellen' }).click();
    await host.frame.waitForFunction(isPlaying);
    await host.frame.getByRole('button', { name: 'Menü' }).click();
    const code = await host.frame.locator('#room-code').innerText();
    await expect(host.frame.locator('#invite-link')).toHaveValue(
      `https://portal.example/ring-kings?room=${code}`,
    );
    await expect.poll(() => host.page.evaluate(() => window.heard)).toEqual(['play started', 'play stopped']);
    expect((await host.frame.title()) + (await host.frame.locator('body').innerText())).not.toMatch(
      OUR_NAMES,
    );

    const guest = await visit(`portal-room=${code}&name=Rude`, 'zh-CN');
    await guest.frame.waitForFunction(isPlaying);
    await guest.frame.locator('#chat-toggle').click();
    await expect(guest.frame.locator('#chat-text, #rename')).toHaveCount(0);
    await guest.frame.getByRole('button', { name: '谢谢' }).click();
    await expect(host.frame.locator('#chat-log p')).toHaveText(['Player 2: Thanks']);
    await expect(guest.frame.locator('#chat-log p')).toHaveText(['玩家 2：谢谢']);
    await guest.frame.waitForFunction(() => window.lockstep.stats.verifiedFrame > 20);
  });

  test('without a relay, it offers offline play alone', async () => {
    zip('npm run zip');
    const { frame, strays } = await visit();
    await expect(frame.getByRole('button')).toHaveText(['Play', 'Continue']);
    await frame.getByRole('button', { name: 'Play' }).click();
    await frame.waitForFunction(() => window.lockstep.frame > 5);
    for (const name of ['Menu', 'Save', 'Leave', 'Continue'])
      await frame.getByRole('button', { name, exact: true }).click();
    await frame.locator('.save').first().click();
    await expect(frame.locator('#saves button')).toHaveText(['Play offline', 'All saves', 'Close']);
    await frame.getByRole('button', { name: 'Play offline' }).click();
    await frame.waitForFunction(isPlaying);
    expect(strays).toEqual([]);
  });

  test('a menu of its own starts a match', async () => {
    project.follow(readText('docs/page.md').split('## The menu')[1]);
    zip(`npm run zip -- --relay ${relay.url}`);
    const { frame } = await visit();
    await frame.getByRole('button', { name: 'Wrestle!' }).click();
    await frame.waitForFunction(isPlaying);
    await frame.getByRole('button', { name: 'Menu' }).click();
    await frame.getByRole('button', { name: 'Leave' }).click();
    await expect(frame.getByRole('button')).toHaveText(['Wrestle!', 'Offline practice']);
  });

  test('a misspelt or missing word is a type error, and the examples have no other', () => {
    project.edit('client/src/hooks.ts', 'createRoom:', 'createRom:');
    project.edit('client/src/games/sumo/zh.ts', "  score: '得分',\n", '');
    expect(project.run('npx tsc -p client', 2).match(/^client.*/gm)).toEqual([
      expect.stringMatching(/sumo\/words\.ts/),
      expect.stringMatching(/sumo\/zh\.ts.*/),
      expect.stringMatching(/hooks\.ts.*'createRom'/),
    ]);
  });
});
