// One copy of the project gets every file that the manual shows, and is checked, built and played.
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { planNewGame } from '../../scripts/new-game-plan.ts';
import { openStore } from '../../server/src/worlds/open-store.ts';
import { decodeWorld } from '../../server/src/worlds/world-file.ts';
import { Browsers } from '../support/browsers.ts';
import { Folder } from '../support/folder.ts';
import { SERVER_READY } from '../support/game-server.ts';
import { HAS_SHIPPED_GAMES, openingFileOf, openingOf, pageNames, readText } from '../support/manual.ts';
import type { Player } from '../support/player.ts';
import { startCommand, type StartedProgram, until } from '../support/programs.ts';
import { IS_SOAK } from '../support/soak.ts';
import { VIEWPORT } from '../support/tab.ts';
import { TestRoom } from '../support/test-room.ts';
import { expectCopiedHelpersToRun, useCopiedHelpers } from './copied-helpers.ts';

/** The games that the pages have the reader start with `new-game`. */
const NEW_GAMES = ['hop', 'tug', 'defence', 'skittles', 'homestead', 'gems', 'yard'];
/** The copies that the templates' pages open with. */
const COPIES = { outposts: 'siege', crateball: 'robot-ball' };

const SPRINT_RACE = `
import { resultOf } from '@lockstep-arena/shared/lobby';
import { ScriptedMatch } from '@lockstep-arena/shared/testing';
import { lobby, sprintGame } from './shared/src/games/sprint/index.ts';

const match = new ScriptedMatch(sprintGame, { settings: { botLevel: 'easy' } });
[...match.state.lobbyPlayers][0].level = 'hard';
while (match.state.lobbyPhase === 'playing') match.run();
console.log(resultOf(lobby, match.state).participants.find(({ outcome }) => outcome === 'won')?.level);
`;

const browsers = new Browsers();
let project: Folder;
let relay: StartedProgram;
let room: TestRoom;
let unitTestOutput: string | undefined;

async function addExamples(): Promise<void> {
  for (const [page, id] of Object.entries(COPIES))
    expect(project.run(openingOf(page).join(' && '))).toMatch(new RegExp(`Recorded[^]*\\?game=${id}`));
  for (const id of [...NEW_GAMES, 'copycat']) {
    for (const [path, content] of await planNewGame(project.path, id)) project.write(path, String(content));
    rmSync(join(project.path, `shared/src/games/${id}/rules.test.ts`));
  }
  const [makeLevel] = /^npm run level .*/m.exec(readText('docs/levels.md'));
  cpSync(
    join(project.path, 'scripts/level/fixtures/yard.glb'),
    join(project.path, makeLevel.split(' ').at(-1)),
  );
  project.run(makeLevel);
  useCopiedHelpers(project);
  const tutorial = readText('docs/tutorial.md');
  expect(project.follow(tutorial)).toBe(tutorial.match(/^(@@ |```ts)/gm).length);
  // page.md has a hooks.ts of its own, which shipping.test.ts runs.
  for (const page of pageNames())
    if (page !== 'tutorial' && page !== 'page') project.addFiles(readText(`docs/${page}.md`));
  // The rules that assets.md and effects.md describe.
  const range = readText('e2e/tests/view/range.ts').replace('const range ', 'const rangeGame ');
  project.write('shared/src/games/range/index.ts', range);
}

async function buildAndStart(PORT: string): Promise<void> {
  const [build, start] = /^npm ci && .*\n.*/m.exec(readText('docs/deployment.md'))[0].split('\n');
  // `npm ci` would install and build a second time. hosts.test.ts runs it.
  project.run(build.replace('npm ci && ', ''));
  const env = { ...project.env, PORT, HOST: '127.0.0.1', REFEREE_TIMEOUT_SECONDS: '60' };
  relay = await startCommand(start, SERVER_READY, { cwd: project.path, env });
}

/** In a tab of its own, and as plainly as it can be drawn. */
async function open(link: string): Promise<Player> {
  const player = await room.open();
  await player.tab.goto(`${link.replace('http://localhost:3000/', relay.found)}&quality=low`);
  await player.playing();
  return player;
}

/** In one run, to save time: the pages' own tests, those of the arena that the tutorial edits, and the sync tests of the new games. */
function runUnitTests(): string {
  const files = [
    ...['how-it-works', 'determinism', 'testing'].map(openingFileOf),
    'games/fort/',
    'games/dice/',
    'shared/src/games/arena/',
  ];
  const others = ['arena', 'sumo', 'copycat', ...Object.entries(COPIES).flat()].join('|');
  const options = `--no-color --reporter verbose -t "^(?!.?(${others}).? keeps)"`;
  return project.run(`npm run test:unit -- ${options} ${files.join(' ')} games/sync.test`);
}

function expectToPass(test: string): void {
  expect((unitTestOutput ??= runUnitTests())).toMatch(new RegExp(`✓.*${test}`));
}

/** With the test plan that the page gives. */
function expectInSync(id: string): void {
  expectToPass(`${id}.? keeps all its state`);
}

/** Until the copy's own referee has agreed with the browser for a while. */
async function expectToPlay(game: string): Promise<void> {
  const player = await room.join({ link: { game } });
  const { stats } = await player.waitFor(({ stats }) => stats.verifiedFrame > 20 && stats.drawCalls > 0);
  expect(stats.desyncFrames).toEqual([]);
}

describe.runIf(HAS_SHIPPED_GAMES)("the manual's examples", () => {
  beforeAll(async () => {
    project = Folder.withInstalledProject();
    await addExamples();
    await buildAndStart('0');
  });

  beforeEach(() => {
    room = new TestRoom(relay.found, browsers);
    room.paints = false;
  });

  afterEach(() => room.close());

  afterAll(async () => {
    await browsers.close();
    await relay?.stop();
    project.remove();
  });

  test('all of them compile, and pass the lint unless they are meant to fail it', () => {
    project.run('npx tsc -p shared && npx tsc -p client');
    const allowed = `--ignore-pattern ${openingFileOf('lint')}`;
    project.run(
      `npx oxlint --deny-warnings ${allowed} shared/src/games client/src/games client/src/hooks.ts`,
    );
  });

  test('deployment.md: the build serves', async () => {
    expect(await (await fetch(`${relay.found}healthz`)).json()).toEqual({ status: 'ok' });
  });

  test('capacity.md: the relay says how full it is', () => {
    const command = openingOf('capacity')[0].replace('localhost:3000/', relay.found);
    expect(project.run(command)).toMatch(/^lockstep_referee_memory_taken \d/m);
  });

  test('how-it-works.md: its test passes', () => expectToPass(openingFileOf('how-it-works')));
  test('determinism.md: its test passes', () => expectToPass(openingFileOf('determinism')));
  test('testing.md: its test passes', () => expectToPass(openingFileOf('testing')));
  test('commands.md: its test passes', () => expectToPass('games/fort/'));
  test('attachments.md: its test passes', () => expectToPass('games/dice/'));
  test('making-a-game.md: the frogs stay in sync', () => expectInSync('hop'));
  test('navigation.md: the creeps stay in sync', () => expectInSync('defence'));

  test('lint.md: the lint says what the page shows', () => {
    const [, message] = /```text\n([^]*?)\n```/.exec(readText('docs/lint.md'));
    const said = project.run(`npx oxlint --format unix ${openingFileOf('lint')}`, 1);
    expect(said).toContain(message.replaceAll('\n', ' '));
  });

  test('replays.md: a match is recorded and verified', () => {
    expect(project.run(openingOf('replays').join(' && '))).toContain('Verified');
  });

  test('benchmarks.md: a table is printed', () => {
    expect(project.run(openingOf('benchmarks').join(' && '))).toMatch(/lan[^]*outages/);
  });

  test('views.md: a frog walks and hops', async () => {
    const player = await room.join({ link: { game: 'hop' } });
    await player.hold('KeyD', 5);
    await player.page.keyboard.press('Space');
    await player.page.getByText('Hops: 1').waitFor();
    const [frog] = (await player.state()).frogs;
    expect((await player.page.evaluate((id) => window.lockstep.drawn(id), frog.id)).x).toBeGreaterThan(0);
  });

  test('first-person.md: a walker takes a gem by the wheel, and walks where it looks', async () => {
    const player = await room.join({ link: { game: 'gems' } });
    await player.page.getByText('Gems left: 5').waitFor();
    await player.page.mouse.wheel(0, 100);
    await player.page.getByText('Gems left: 4').waitFor();
    await player.hold('KeyW', 5);
    await until(async () => (await player.state()).walkers[0].x > 0, 'a step along +x');
    expect((await player.state()).walkers[0].z).toBe(0);
    expectInSync('gems');
  });

  test('errors.md: its link shows a code', async () => {
    const { tab, page } = await room.open();
    await tab.goto(openingOf('errors')[0].replace('http://localhost:3000/', relay.found));
    await page.getByText('NO_SUCH_ROOM').waitFor();
  });

  test('strategy.md: a tower is placed', async () => {
    const player = await room.join({ link: { game: 'defence' } });
    await player.page.keyboard.press('KeyE');
    await player.page.mouse.click(VIEWPORT.width / 2, VIEWPORT.height / 2);
    await until(async () => (await player.state()).tiles.includes('tower'), 'a tower');
    expect(await player.countColours()).toBeGreaterThan(3);
  });

  test('rounds.md: a round is played from the lobby', async () => {
    const { page } = await room.join({ link: { game: 'tug', 'set.lobby': '1' } });
    await page.getByRole('button', { name: /ready/i }).click();
    await page.waitForFunction(() => window.lockstep.state().lobbyPhase === 'playing');
    await page.getByRole('dialog', { name: 'Lobby' }).waitFor({ state: 'hidden' });
    await page.keyboard.press('KeyE');
    await page.getByText(/^1 : \d+$/).waitFor();
    await page.getByRole('heading', { name: 'Blue wins 20–1' }).waitFor();
    await page
      .getByRole('table', { name: 'Results' })
      .getByRole('row', { name: /You 1 .* Lost/ })
      .waitFor();
    expectInSync('tug');
  });

  test('lobby.md: its lobby offers the heroes', () => {
    const script = `import { lobby } from './shared/src/games/heroes/lobby.ts'; console.log(lobby.plan.choices[0].options)`;
    project.write('heroes.example.ts', script);
    expect(project.run('npx tsx heroes.example.ts')).toContain('mouse');
  });

  test('bots.md: the hard bot beats the easy one', () => {
    project.write('sprint.example.ts', SPRINT_RACE);
    expect(project.run('npx tsx sprint.example.ts')).toContain('hard');
  });

  test('physics.md: the ball brings the tower down', async () => {
    const player = await room.join({ link: { game: 'skittles' } });
    const heightOfTower = async () => Math.max(...(await player.state()).crates.map(({ y }) => y));
    const before = await heightOfTower();
    await player.page.keyboard.press('Space');
    await until(async () => (await heightOfTower()) < before - 0x8000, 'the tower to fall');
  });

  test('levels.md: a ball comes to rest on the floor', async () => {
    const player = await room.join({ link: { game: 'yard' } });
    await until(async () => (await player.state()).balls[0]?.isAsleep, 'the ball to rest');
  });

  test('rooms.md: the page asks for a ticket, and offers the phrases', async () => {
    const player = await room.open();
    const asked = player.page.waitForRequest('**/api/game-ticket');
    await room.enter(player, { link: { game: 'hop' } });
    await asked;
    await player.page.keyboard.press('KeyT');
    await player.page.getByRole('button', { name: 'Fall back!' }).waitFor();
  });

  test('protocol.md: two play in one room, and one watches', async () => {
    const readings = [];
    for (const link of openingOf('protocol')) readings.push(await (await open(link)).read());
    expect(readings).toMatchObject([
      { seat: 0 },
      { seat: 1, stats: { simulatedNetwork: 'mobile' } },
      { seat: undefined },
    ]);
    expect(await room.players[2].state()).toHaveProperty('wrestlers');
  });

  test('arena.md: each link plays', async () => {
    for (const link of openingOf('arena')) {
      expect((await (await open(link)).state()).fighters).toHaveLength(4);
      await room.close();
    }
  });

  test('outposts.md: its copy plays', () => expectToPlay(COPIES.outposts));
  test('crateball.md: its copy plays', () => expectToPlay(COPIES.crateball));

  test('tutorial.md: with its edits, the arena passes its tests and plays', async () => {
    expectToPass('shared/src/games/arena/');
    await expectToPlay('arena');
  });

  test("copies of the helpers run in a game's folder", () => expectCopiedHelpersToRun(room));

  // These come last, as they build again.
  test('worlds.md: two settlers have their wood and signs after a killed relay and a renamed field', async () => {
    const link = { game: 'homestead' };
    const [ada, bob] = [await room.join({ link }), await room.join({ link })];
    for (const [{ page }, wood, words] of [
      [ada, 2, 'Ada’s <b>hut</b>'],
      [bob, 3, '鲍勃的家'],
    ]) {
      for (let count = 1; count <= wood; count++) {
        await page.keyboard.press('KeyE');
        await page.getByText(`Wood: ${count}`).waitFor();
      }
      await page.getByPlaceholder('Your sign').fill(words);
      await page.keyboard.press('Enter');
      await page.getByText(words).waitFor();
      await page.keyboard.press('Space');
      await page.getByText(`Wood: ${wood - 1}`).waitFor();
    }
    const { blocks } = await bob.state();
    const store = await openStore(join(project.path, 'worlds'));
    const { frame } = await bob.read();
    await until(async () => {
      const { number } = (await store.copies(room.code)).at(-1);
      return decodeWorld(await store.read(room.code, number)).frame >= frame;
    }, 'a copy with all of that');
    process.kill(-relay.child.pid, 'SIGKILL');
    for (const { page } of [ada, bob]) await page.goto('about:blank');

    project.follow(/```diff[^]*?```/.exec(readText('docs/worlds.md'))[0]);
    await buildAndStart(new URL(relay.found).port);
    for (const [player, wood] of [
      [bob, 2],
      [ada, 1],
    ]) {
      const page = await player.page.context().newPage();
      await page.goto(room.linkFor(player));
      await page.getByText(`Wood: ${wood}`).waitFor({ timeout: 90_000 });
      await page.getByText('Ada’s <b>hut</b>').waitFor();
      const signs = [
        { writer: 1, words: 'Ada’s <b>hut</b>' },
        { writer: 2, words: '鲍勃的家' },
      ];
      expect(await page.evaluate(() => window.lockstep.state())).toMatchObject({ blocks, signs });
    }
    expect(project.run('node dist/server/cli.js worlds list')).toMatch(`${room.code}  awake`);
  });

  test.runIf(IS_SOAK)('the checks that end the tutorial pass in full', () => {
    const [, commands] = /## .*Check it\n[^]*?```sh\n([^]*?)\n```/.exec(readText('docs/tutorial.md'));
    for (const command of commands.split('\n')) project.run(command);
  });
});
