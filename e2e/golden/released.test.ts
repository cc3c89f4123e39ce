// Files in a folder such as golden/0.1.0 were made by that release, and are never recorded again.
// A game's golden/released.json lists those that must be there, with what each holds.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { explainFile, verify } from '../../server/src/replay-command/inspect.ts';
import { projectShelf } from '../../server/src/replay-command/shelf.ts';
import { chooseRules, labelOf } from '../../shared/src/replay/choose-rules.ts';
import { kindOf } from '../../shared/src/replay/container.ts';
import { games } from '@lockstep-arena/shared/games/index.ts';
import { expect, it } from 'vitest';
import { contentsOf } from './contents.ts';
import { goldenFolderOf, goldenReplays } from './golden-replays.ts';

const ADVICE =
  'Freeze the rules of that release: npm run freeze -- GAME --from REF. If none of your players has a file from that release, delete its folder, and its entries in golden/released.json.';

/** golden.test.ts plays these, so a released file with the same bytes need not be played again. */
const goldenFiles = goldenReplays.flatMap(({ path }) => (existsSync(path) ? [readFileSync(path)] : []));

const shelf = await projectShelf(games);

it.each(games)('the released files of $id open whole, and verify or are explained', async (game) => {
  const folder = goldenFolderOf(game.id);
  const list = join(folder, 'released.json');
  const listed: Record<string, object> = existsSync(list) ? JSON.parse(readFileSync(list, 'utf8')) : {};
  const found = (existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [])
    .map((name) => name.replaceAll('\\', '/'))
    .filter((name) => /^\d+\.\d+\.\d+\/.*\.(replay|desync)$/.test(name));
  expect(found, `the files that ${list} lists`).toEqual(expect.arrayContaining(Object.keys(listed)));

  for (const name of found) {
    const file = readFileSync(join(folder, name));
    const hint = `${join(folder, name)}\n${ADVICE}`;
    if (name in listed) {
      // Any rules that can read a replay give the same contents, so it is not played for them.
      const { reader } = await chooseRules(file, labelOf(kindOf(file), file), shelf, { playOn: () => false });
      expect(contentsOf(file, reader), hint).toEqual(listed[name]);
    }
    if (name.endsWith('.desync'))
      expect((await explainFile(file, shelf)).lines[2], hint).toMatch(/^frame \d+: .+ here, .+ expected$/);
    else if (!goldenFiles.some((golden) => golden.equals(file)))
      expect((await verify(file, shelf)).lines.join('\n'), hint).toMatch(/^Verified/);
  }
});
