// One copy of the project, with files and a package of its own, taken through what the usual hosts do to it,
// and then started, packed and installed as a user would. Each test goes on from the one before.
import { once } from 'node:events';
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { projectFingerprints } from '../../server/src/fingerprint.ts';
import { SocketPlayer } from '../../server/src/testing/socket-player.ts';
import { games } from '@lockstep-arena/shared/games/index.ts';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { Browsers } from '../support/browsers.ts';
import { Folder } from '../support/folder.ts';
import { SERVER_READY } from '../support/game-server.ts';
import { writeOwnAssets } from '../support/own-assets.ts';
import { findProgram, freePort, startCommand, startProgram, until } from '../support/programs.ts';
import { IS_SOAK } from '../support/soak.ts';
import { TestRoom } from '../support/test-room.ts';

const COMMAND = 'npx --no -- lockstep-arena';

const browsers = new Browsers();
let project;

const has = (path) => existsSync(join(project.path, path));
const append = (file, text) => project.write(file, project.read(file) + text);
const options = (settings) => ({
  cwd: project.path,
  env: { ...project.env, HOST: '127.0.0.1', PORT: '0', ...settings },
});

beforeAll(() => {
  project = Folder.withProject();
  project.env.NODE_ENV = 'production';
  writeOwnAssets(join(project.path, 'client/src/own'));
  append('client/src/main.ts', "window.loadOwn = async () => (await import('./own/index.js')).loadAll();\n");
  project.write('client/public/assets/hero-portrait.svg', '<svg/>');
  project.commitAll();
  project.run('npm ci --no-audit --no-fund && npm run build');
});

afterAll(async () => {
  await browsers.close();
  project.remove();
});

async function openRoom(command, settings = {}, folder = project) {
  const server = await startCommand(command, SERVER_READY, { ...options(settings), cwd: folder.path });
  const room = new TestRoom(server.found, browsers);
  room.paints = false;
  onTestFinished(() => room.close().finally(server.stop));
  return room;
}

async function expectOwnAssetsToLoad(room) {
  const { page } = await room.join();
  // As text, which vitest leaves as it is. After a timer, where the page's policy holds for the debugger too.
  expect(await page.evaluate('new Promise((next) => setTimeout(next)).then(loadOwn)')).toEqual({
    vertices: 3,
    textureWidth: 1,
    soundSeconds: expect.closeTo(0.1),
    streamedSeconds: expect.closeTo(0.1),
    wasm: 7,
    dataUrl: 'fetched',
    worker: 'ran',
    draco: expect.stringContaining('THREE.DRACOLoader'),
    style: 'applied',
    evaluation: expect.stringContaining('EvalError'),
  });
  expect((await fetch(`${room.url}assets/gone-abc123.js`)).status).toBe(404);
}

async function expectToServeTheGame(folder, command) {
  const port = await freePort();
  const room = await openRoom(
    `${command} --port ${port} --host 127.0.0.1`,
    { HOST: undefined, PORT: undefined },
    folder,
  );
  expect(new URL(room.url).port).toBe(String(port));
  await room.join();
  await room.expectInSync(15);
}

function installedFrom(source) {
  const elsewhere = new Folder();
  onTestFinished(() => elsewhere.remove());
  elsewhere.write('package.json', '{}');
  elsewhere.run(`npm install --no-audit --no-fund "${source}"`);
  return elsewhere;
}

test('a production install builds a relay that holds no build tool', () => {
  expect(has('node_modules/vitest')).toBe(false);
  expect(has('dist/server/cli.js')).toBe(true);
  for (const name of readdirSync(join(project.path, 'dist/server')))
    expect(
      project.read(`dist/server/${name}`).match(/\besbuild\b|node_modules\/vite\//)?.[0],
      name,
    ).toBeUndefined();
});

test("after a prune, npm start installs and builds nothing, and a game's own files load", async () => {
  project.run('npm prune --omit=dev --no-audit --no-fund');
  expect(project.run('npm start -- --version')).not.toMatch(/Installing|Building/);
  const room = await openRoom('npm start');
  await expectOwnAssetsToLoad(room);
  const cachingOf = async (path) => (await fetch(room.url + path)).headers.get('cache-control');
  expect(await cachingOf(/assets\/[^"]+\.js/.exec(project.read('dist/client/index.html'))[0])).toContain(
    'immutable',
  );
  expect(await cachingOf('assets/hero-portrait.svg')).toBe('no-cache');
});

test.skipIf(process.platform === 'win32').for(['npm alone', 'every process'])(
  'SIGTERM to %s drains the relay, and npm waits for it, even through dash',
  async (target) => {
    const settings = { DRAIN_SECONDS: '600', npm_config_script_shell: findProgram('dash', 'sh') };
    const { child, found } = await startProgram('npm', ['start'], SERVER_READY, {
      ...options(settings),
      detached: true,
    });
    const exited = once(child, 'exit');
    const player = new SocketPlayer(found, { games, fingerprints: projectFingerprints(project.path) });
    onTestFinished(() => {
      player.close();
      if (child.exitCode !== 0) process.kill(-child.pid, 'SIGKILL');
    });
    await until(() => player.frame > 0, 'a match');
    process.kill(target === 'npm alone' ? child.pid : -child.pid, 'SIGTERM');
    await until(async () => (await fetch(`${found}healthz`)).status === 503, 'the drain');
    const { frame } = player;
    await until(() => player.frame > frame + 30 || player.client.problem, 'the match to go on');
    expect(player.client.problem).toBeUndefined();
    expect(child.exitCode).toBeNull();
    player.close();
    expect(await exited).toEqual([0, null]);
  },
);

test('in a fresh clone, npm start alone installs, builds and serves, and changes no file', async () => {
  delete project.env.NODE_ENV;
  project.run('git clean -dfxq');
  expect(has('node_modules')).toBe(false);
  await expectToServeTheGame(project, 'npm start --');
  expect(project.run('git status --porcelain')).toBe('');
});

test("npm pack's tarball installs and runs outside the checkout", async () => {
  project.run('npm pack');
  const tarball = readdirSync(project.path).find((file) => file.endsWith('.tgz'));
  const elsewhere = installedFrom(join(project.path, tarball));
  expect(elsewhere.run(`${COMMAND} --version`).trim()).toBe(JSON.parse(project.read('package.json')).version);
  expect(elsewhere.run(`${COMMAND} --help`)).toContain('--port');
  expect(elsewhere.run(`${COMMAND} --prot 1`, 2)).toContain('--prot');
  elsewhere.run(`${COMMAND} replay record --seconds 5 --out "a match.replay"`);
  expect(elsewhere.run(`${COMMAND} replay verify "a match.replay"`)).toContain('Verified');
  await expectToServeTheGame(elsewhere, COMMAND);
});

test.runIf(IS_SOAK)('so does a git URL', () =>
  expectToServeTheGame(installedFrom(`git+${pathToFileURL(project.path)}`), COMMAND),
);

test('dev has the same policy, answers a tunnel, and restarts when a package of the rules changes', async () => {
  rmSync(join(project.path, 'node_modules/vitest'), { recursive: true });
  // It brings back what a prune takes. Later, it would also remove the package below.
  expect(project.run('node scripts/install.js')).toContain('Installing');
  project.write('node_modules/dice/package.json', '{ "name": "dice", "type": "module", "main": "index.js" }');
  project.write('node_modules/dice/index.js', 'globalThis.sides = 6;');
  append('shared/src/rules/simulation.ts', "import 'dice';\n");
  const settings = { PORT: String(await freePort()), ALLOWED_ORIGINS: 'https://tunnel.example' };
  const room = await openRoom('npm run dev', settings);
  const statusFor = async (Host) =>
    (await once(get(room.url, { headers: { Host } }), 'response'))[0].resume().statusCode;
  expect(await statusFor('tunnel.example')).toBe(200);
  expect(await statusFor('stranger.example')).toBe(403);
  await expectOwnAssetsToLoad(room);

  const [player] = room.players;
  const reload = player.page.waitForEvent('load', { timeout: 90_000 });
  project.edit('node_modules/dice/index.js', '6', '20');
  await reload;
  await player.playing();
  expect(await player.page.evaluate('sides')).toBe(20);
});
