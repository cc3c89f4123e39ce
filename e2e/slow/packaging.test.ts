import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { Browsers } from '../support/browsers.ts';
import { Folder } from '../support/folder.ts';
import { SERVER_READY } from '../support/game-server.ts';
import { freePort, startCommand } from '../support/programs.ts';
import { TestRoom } from '../support/test-room.ts';

const browsers = new Browsers();
let clone;

beforeAll(() => {
  clone = Folder.withProject();
  clone.commitAll();
});

afterAll(async () => {
  await browsers.close();
  clone.remove();
});

async function expectToServeTheGame(folder, command) {
  const port = await freePort();
  const server = await startCommand(`${command} --port ${port} --host 127.0.0.1`, SERVER_READY, {
    cwd: folder.path,
    env: folder.env,
  });
  const room = new TestRoom(server.found, browsers);
  try {
    expect(new URL(server.found).port).toBe(String(port));
    await room.join();
    await room.expectInSync(30);
  } finally {
    await room.close().finally(server.stop);
  }
}

async function expectToWorkOnceInstalled(source) {
  const elsewhere = new Folder();
  onTestFinished(() => elsewhere.remove());
  elsewhere.write('package.json', '{}');
  elsewhere.run(`npm install --no-audit --no-fund "${source}"`);
  const command = 'npx --no -- lockstep-arena';

  expect(elsewhere.run(`${command} --version`).trim()).toBe(JSON.parse(clone.read('package.json')).version);
  expect(elsewhere.run(`${command} --help`)).toContain('--port');
  expect(elsewhere.run(`${command} --prot 1`, 2)).toContain('--prot');
  elsewhere.run(`${command} replay record --seconds 5 --out "a match.replay"`);
  expect(elsewhere.run(`${command} replay verify "a match.replay"`)).toContain('Verified');
  await expectToServeTheGame(elsewhere, command);
}

test('in a fresh clone, npm start alone installs, builds and serves, and changes no file', async () => {
  expect(existsSync(join(clone.path, 'node_modules'))).toBe(false);
  await expectToServeTheGame(clone, 'npm start --');
  expect(clone.run('git status --porcelain')).toBe('');
});

test("npm pack's tarball installs and runs outside the checkout", async () => {
  clone.run('node scripts/install.js && npm pack');
  await expectToWorkOnceInstalled(
    join(
      clone.path,
      readdirSync(clone.path).find((file) => file.endsWith('.tgz')),
    ),
  );
});

test('so does a git URL', () => expectToWorkOnceInstalled(`git+${pathToFileURL(clone.path)}`));
