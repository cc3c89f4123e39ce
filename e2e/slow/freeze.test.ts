import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { projectFingerprints } from '../../server/src/fingerprint.ts';
import { PROJECT_ROOT } from '../../server/src/project-root.ts';
import { explainFile, verify } from '../../server/src/replay-command/inspect.ts';
import { frozenFilesIn } from '../../server/src/replay-command/shelf.ts';
import { encodeDesyncReport, encodeReplay } from '../../shared/src/replay/encode.ts';
import { Simulation } from '../../shared/src/rules/simulation.ts';
import { randomRecording } from '../../shared/src/testing/random-recording.ts';

const RELEASES = { '0.1.0': '4d98f19', '0.2.0': '6415e64' };
const TUG = `
  import { defineGame, flag, int } from '@mine/shared';
  export const tug = defineGame({
    id: 'tug',
    seats: 2,
    input: { pull: flag },
    state: { rope: int() },
    step: (state, tick) => void (state.rope += tick.inputs[0].pull ? 2 : -1),
  });`;

const temporary = realpathSync(mkdtempSync(join(tmpdir(), 'freeze test ')));
afterAll(() => rmSync(temporary, { recursive: true }));

function link(target, path) {
  mkdirSync(dirname(path), { recursive: true });
  symlinkSync(target, path, 'junction');
}

function freeze(cwd, args, env = {}) {
  const script = [
    join(PROJECT_ROOT, 'node_modules/tsx/dist/cli.mjs'),
    join(PROJECT_ROOT, 'scripts/freeze.ts'),
  ];
  const options = { cwd, env: { ...process.env, ...env }, encoding: 'utf8' };
  const { status, stdout, stderr } = spawnSync(process.execPath, [...script, ...args], options);
  return { status, text: stdout + stderr };
}

describe('a game with a scope of its own, in a sub-folder of its repository', () => {
  const root = join(temporary, 'repository', 'my game');
  const rules = join(root, 'shared/src/games/tug/index.ts');
  const git = (line) => execFileSync('git', line.split(' '), { cwd: dirname(root) });
  const read = (path) => readFileSync(join(root, path), 'utf8');

  test('keeps its files verifying, and freezes to the same bytes from its commit once it has changed', async () => {
    const filter = (path) => !/(games|node_modules|\.test\.ts)$/.test(path);
    cpSync(join(PROJECT_ROOT, 'shared'), join(root, 'shared'), { recursive: true, filter });
    const manifest = { ...JSON.parse(read('shared/package.json')), name: '@mine/shared' };
    writeFileSync(join(root, 'shared/package.json'), JSON.stringify(manifest));
    mkdirSync(dirname(rules), { recursive: true });
    writeFileSync(rules, TUG);
    const registry = "import { tug } from './tug/index.ts'; export const games = [tug];";
    writeFileSync(join(root, 'shared/src/games/index.ts'), registry);
    git('init -q');
    git('add -A');
    git('-c user.name=test -c user.email=test@example.invalid commit -qm Release');
    link(join(PROJECT_ROOT, 'node_modules'), join(root, 'node_modules'));
    const fingerprint = projectFingerprints(root).games.tug;
    const path = `shared/src/games/tug/frozen/${fingerprint}.format3.js`;
    expect(freeze(root, [])).toEqual({ status: 0, text: `Froze ${path}\n` });

    writeFileSync(rules, 'This does not even compile.');
    expect(freeze(root, [])).toMatchObject({ status: 1, text: expect.stringContaining('tug/index.ts') });
    expect(freeze(root, ['tug', '--from', 'HEAD'])).toEqual({ status: 0, text: `Already frozen: ${path}\n` });
    expect(read(path)).toMatch(/^\/\/ @generated/);

    const frozen = frozenFilesIn(root);
    const [game] = (await frozen[path]()).games;
    const recording = randomRecording(game, { seconds: 2 });
    const shelf = { games: [], fingerprintOf: () => 'changed', frozen };
    expect(await verify(encodeReplay(recording, fingerprint), shelf)).toEqual({
      exitCode: 0,
      lines: [expect.stringMatching(/^Verified/), `Opened on the frozen rules ${path}.`],
    });
    const { match, frames, checksums } = recording;
    const simulation = new Simulation(match);
    const before = simulation.snapshot();
    simulation.step(frames[0]);
    simulation.state.rope = 99;
    const [frameHere, frameSent, actual] = [frames[0], frames[0], simulation.snapshot()];
    const report = {
      match,
      before,
      actual,
      frameHere,
      frameSent,
      expectedChecksum: checksums[0],
      userAgent: '',
    };
    const { lines } = await explainFile(encodeDesyncReport(report, fingerprint), shelf);
    expect(lines[2]).toMatch(/^frame 1: rope 99 here/);
  });

  test.each([
    ['chess --from HEAD', "There is no game 'chess' at HEAD. The games are: tug."],
    ['--from v9', "git finds no commit 'v9'"],
    ['tug v1', 'Usage'],
  ])('refuses "%s"', (line, text) => {
    expect(freeze(root, line.split(' '))).toEqual({ status: 1, text: expect.stringContaining(text) });
  });
});

test.for(Object.entries(RELEASES))(
  'the frozen games of %s are made again byte for byte',
  ([release, commit], { skip }) => {
    const git = (...args) => spawnSync('git', args, { cwd: PROJECT_ROOT, encoding: 'utf8' });
    if (git('cat-file', '-e', commit).status !== 0) skip('The history does not have that release.');
    const root = join(temporary, commit);
    const games = 'shared/src/games';
    const keepsRelease = (id) =>
      ['frozen', `golden/${release}`].every((name) => existsSync(join(PROJECT_ROOT, games, id, name)));
    for (const id of readdirSync(join(PROJECT_ROOT, games)).filter(keepsRelease))
      mkdirSync(join(root, games, id), { recursive: true });
    link(join(PROJECT_ROOT, 'node_modules'), join(root, 'node_modules'));
    const GIT_DIR = git('rev-parse', '--absolute-git-dir').stdout.trim();
    const { status, text } = freeze(root, ['--from', commit], { GIT_DIR, GIT_WORK_TREE: root });
    expect(status, text).toBe(0);
    const paths = text.match(/shared\S+\.js/g) ?? [];
    if (paths.length === 0) skip('No game of that release is left.');

    const read = (folder, path) => readFileSync(join(folder, path), 'utf8');
    const toolsOf = (text) => text.split('\n', 2)[1];
    const keptTools = Object.keys(frozenFilesIn(PROJECT_ROOT)).map((path) =>
      toolsOf(read(PROJECT_ROOT, path)),
    );
    for (const path of paths) {
      const made = read(root, path);
      expect(made).not.toMatch(/node_modules|freeze-\w{6}|sourceMappingURL/);
      if (!keptTools.includes(toolsOf(made))) skip('Other versions of its tools are installed.');
      expect(made === read(PROJECT_ROOT, path), path).toBe(true);
    }
  },
);

test('frozen physics refuses another engine, and says how to keep its own', async ({ skip }) => {
  const read = (path) => readFileSync(join(PROJECT_ROOT, path), 'utf8');
  const text = Object.keys(frozenFilesIn(PROJECT_ROOT))
    .map(read)
    .find((each) => each.includes('#rapier-'));
  if (!text) skip('No frozen game has physics.');
  writeFileSync(join(temporary, 'frozen.js'), text);
  writeFileSync(join(temporary, 'engine.js'), "export const init = () => {}, version = () => '99.0.0';");
  const manifest = { type: 'module', imports: { '#rapier-*': './engine.js' } };
  writeFileSync(join(temporary, 'package.json'), JSON.stringify(manifest));
  const { stderr } = spawnSync(process.execPath, [join(temporary, 'frozen.js')], { encoding: 'utf8' });
  expect(stderr).toMatch(
    /^Error: They need Rapier [\d.]+, and this project has 99\.0\.0\. .* npm install -w shared/m,
  );
});
