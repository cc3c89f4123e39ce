import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { planNewGame } from './new-game-plan.ts';
import { templateIds } from './new-game-template.ts';

const ROOT = join(import.meta.dirname, '..');
const [RULES, CLIENT] = ['shared/src/games', 'client/src/games'];

const SUMO_ENTRY = `  {
    game: { id: 'sumo' },
    title: 'Sumo',
    tagline: "Don't fall.",
    download: () => import('./sumo/index.ts'),
    pages: [{ id: 'tuner', title: 'Tuner', download: () => import('./sumo/tuner.ts') }],
  },
`;
const CLIENT_REGISTRY = `export const clientGames: readonly GameEntry[] = [\n${SUMO_ENTRY}];\n`;
const NEW_ENTRY = `  {
    game: { id: 'tag' },
    title: 'Tag',
    tagline: "Don't fall.",
    download: () => import('./tag/index.ts'),
  },
`;

/** A project with one small game. */
function project(changes = {}) {
  const root = mkdtempSync(join(tmpdir(), 'new-game-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const files = {
    '.prettierrc': '{ "singleQuote": true, "printWidth": 110 }',
    [`${RULES}/index.ts`]:
      "import { sumoGame } from './sumo/index.ts';\n\nexport const games = [sumoGame];\n",
    [`${RULES}/sumo/index.ts`]: "export const sumoGame = defineGame({ id: 'sumo' });",
    [`${CLIENT}/index.ts`]: CLIENT_REGISTRY,
    [`${CLIENT}/sumo/index.ts`]: `import { sumoGame } from '@lockstep-arena/shared/games/sumo/index.ts';
      export const sumoClient = defineClient(sumoGame, { controls });`,
    ...changes,
  };
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return root;
}

test('a new game is the template under its own name, and both registries list it', async () => {
  expect(Object.fromEntries(await planNewGame(project(), 'tag'))).toEqual({
    [`${RULES}/tag/index.ts`]: "export const tagGame = defineGame({ id: 'tag' });\n",
    [`${CLIENT}/tag/index.ts`]: `import { tagGame } from '@lockstep-arena/shared/games/tag/index.ts';
export const tagClient = defineClient(tagGame, { controls });
`,
    [`${RULES}/index.ts`]: `import { sumoGame } from './sumo/index.ts';
import { tagGame } from './tag/index.ts';

export const games = [sumoGame, tagGame];
`,
    [`${CLIENT}/index.ts`]: `export const clientGames: readonly GameEntry[] = [\n${SUMO_ENTRY}${NEW_ENTRY}];\n`,
  });
});

test('a game with rounds is a template too', async () => {
  const root = project({ [`${RULES}/sumo/index.ts`]: "export const sumoGame = lobby.game({ id: 'sumo' });" });
  const files = await planNewGame(root, 'tag');
  expect(files.get(`${RULES}/tag/index.ts`)).toBe("export const tagGame = lobby.game({ id: 'tag' });\n");
});

test.each(templateIds(ROOT))("this project's %s can be copied", async (template) => {
  const files = await planNewGame(ROOT, 'my-9th-try', template);
  const code = [...files].filter(([path]) => path.includes('/my-9th-try/')).join('\n');
  expect(code).toContain("id: 'my-9th-try'");
  expect(code).not.toContain(`/games/${template}/`);
  expect(files.get(`${RULES}/index.ts`)).toMatch(/import \{ my9thTryGame \}.*my9thTryGame,?\s*\]/s);
  expect(files.get(`${CLIENT}/index.ts`)).toContain("title: 'My 9th try'");
});

test('a copy has sub-folders, styles and binary files, no replay, frozen rules or card, and keeps names that only look alike', async () => {
  const model = Buffer.from([0xff, 0xfe, 0, 13, 10, ...Buffer.from('/games/forts/')]);
  const root = project({
    [`${RULES}/forts/index.ts`]: "export { forts } from './rules/forts.ts';",
    [`${RULES}/forts/rules/forts.ts`]: `// Größe 🏰
      export const forts = defineGame({ id: 'forts', state: { forts: table() } });
      const all = { forts }, count = state.forts.count, name = 'forts';`,
    [`${RULES}/forts/golden/forts.replay`]: 'old',
    [`${RULES}/forts/golden/0.2.0/forts.replay`]: 'released',
    [`${RULES}/forts/golden/released.json`]: '{}',
    [`${RULES}/forts/frozen/0123abcd.js`]: "export const old = defineGame({ id: 'forts' });",
    [`${CLIENT}/forts/card.webp`]: 'a picture of forts',
    [`${CLIENT}/forts/index.ts`]: "import './hud/forts.css';\n",
    [`${CLIENT}/forts/hud/forts.css`]: '.forts {\n  color: red;\n}\n',
    [`${CLIENT}/forts/models/tower.glb`]: model,
  });
  const copied = [...(await planNewGame(root, 'my-war', 'forts'))].filter(([path]) =>
    path.includes('/my-war/'),
  );
  expect(Object.fromEntries(copied)).toEqual({
    [`${RULES}/my-war/index.ts`]: "export { myWarGame } from './rules/forts.ts';\n",
    [`${RULES}/my-war/rules/forts.ts`]: `// Größe 🏰
export const myWarGame = defineGame({ id: 'my-war', state: { forts: table() } });
const all = { forts: myWarGame },
  count = state.forts.count,
  name = 'forts';
`,
    [`${CLIENT}/my-war/index.ts`]: "import './hud/forts.css';\n",
    [`${CLIENT}/my-war/hud/forts.css`]: '.forts {\n  color: red;\n}\n',
    [`${CLIENT}/my-war/models/tower.glb`]: model,
  });
});

test('a registry saved with a byte order mark and CRLF gives the same result', async () => {
  const saved = `\uFEFF${CLIENT_REGISTRY.replaceAll('\n', '\r\n')}`;
  expect(await planNewGame(project({ [`${CLIENT}/index.ts`]: saved }), 'tag')).toEqual(
    await planNewGame(project(), 'tag'),
  );
});

test.each([
  ['[sumo,];', '[sumo, tagGame];\n'],
  ['[];', '[tagGame];\n'],
  ['[all[0]] satisfies Game[];', '[all[0], tagGame] satisfies Game[];\n'],
  ['[\n  sumo // best, [so far]\n]', '[\n  sumo, // best, [so far]\n  tagGame,\n];\n'],
  ['[\n  sumo,\n  // old,\n];', '[\n  sumo,\n  // old,\n  tagGame,\n];\n'],
  ['[...mine] as const; // = [];\nconst x = [1];', '[...mine, tagGame] as const; // = [];\nconst x = [1];\n'],
])('a game is added to the list %j', async (before, after) => {
  const root = project({ [`${RULES}/index.ts`]: `export const games = ${before}` });
  expect((await planNewGame(root, 'tag')).get(`${RULES}/index.ts`)).toBe(
    `import { tagGame } from './tag/index.ts';\nexport const games = ${after}`,
  );
});

test("a template that is not listed gives no other game's tagline", async () => {
  const root = project({ [`${CLIENT}/index.ts`]: CLIENT_REGISTRY.replaceAll('sumo', 'golf') });
  expect((await planNewGame(root, 'tag')).get(`${CLIENT}/index.ts`)).toContain("tagline: '',");
});

test.each([
  ['export const clientGames = findGames();', `${CLIENT}/index.ts has no list`],
  ['\nexport const clientGames = [a b];', `${CLIENT}/index.ts cannot be read`],
  [Buffer.from(`\uFEFF${CLIENT_REGISTRY}`, 'utf16le'), 'UTF-8'],
])('a registry that cannot be added to says why (%#)', async (registry, message) => {
  await expect(planNewGame(project({ [`${CLIENT}/index.ts`]: registry }), 'tag')).rejects.toThrow(message);
});

test.each(['', 'Sumo', '../games/sumo', 'helpers', 'index.ts'])(
  '%j is refused as a template, with those that there are',
  async (template) => {
    const root = project({ [`${RULES}/helpers/index.ts`]: '', [`${CLIENT}/helpers/index.ts`]: '' });
    await expect(planNewGame(root, 'tag', template)).rejects.toThrow('--from takes one of: sumo.');
  },
);

test.each(['', 'Tag', '3d', 'my game', '../up', 'tag-', 'a--b', 'nul', 'x'.repeat(33)])(
  '%j is refused as a name',
  async (name) => {
    await expect(planNewGame(ROOT, name)).rejects.toThrow('lower-case letters, digits and hyphens');
  },
);

test.each(['sumo', 'define', 'common', 'helpers', 'listed'])('%j is refused as taken', async (name) => {
  const root = project({
    [`${CLIENT}/Helpers/colors.ts`]: '',
    [`${CLIENT}/index.ts`]: "export const clientGames = [{ game: { id: 'listed' } }];",
  });
  await expect(planNewGame(root, name)).rejects.toThrow('is taken');
});
