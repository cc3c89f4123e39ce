// Files in a folder such as golden/0.1.0 were made by that release, and are never recorded again.
// A game's golden/released.json lists those that must be there, with what each holds.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { games } from '@lockstep-arena/shared/games/index.ts';
import { expect } from 'vitest';
import { explainFile, verify } from '../../server/src/replay-command/inspect.ts';
import { projectShelf } from '../../server/src/replay-command/shelf.ts';
import { chooseRules, labelOf } from '../../shared/src/replay/choose-rules.ts';
import { kindOf } from '../../shared/src/replay/container.ts';
import { contentsOf } from './contents.ts';
import { goldenFolderOf } from './golden-replays.ts';

const ADVICE =
  'Freeze the rules of that release: npm run freeze -- GAME --from REF. If none of your players has a file from it, delete its folder, and its entries in golden/released.json.';
const MAX_SHORT_FRAMES = 500;

const shelf = await projectShelf(games);

/** Each opens whole, and verifies or is explained, on today's rules or on frozen ones. One that is not listed counts as short. */
export async function checkReleasedFiles(gameId: string, length: 'short' | 'long'): Promise<void> {
  const folder = goldenFolderOf(gameId);
  const list = join(folder, 'released.json');
  const listed: Record<string, { frames?: number }> = existsSync(list)
    ? JSON.parse(readFileSync(list, 'utf8'))
    : {};
  const found = (existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [])
    .map((name) => name.replaceAll('\\', '/'))
    .filter((name) => /^\d+\.\d+\.\d+\/.*\.(replay|desync)$/.test(name));
  expect(found, `the files that ${list} lists`).toEqual(expect.arrayContaining(Object.keys(listed)));

  const lengthOf = (name: string): string =>
    (listed[name]?.frames ?? 0) > MAX_SHORT_FRAMES ? 'long' : 'short';
  for (const name of found.filter((each) => lengthOf(each) === length)) {
    const file = readFileSync(join(folder, name));
    const hint = `${join(folder, name)}\n${ADVICE}`;
    if (name.endsWith('.desync'))
      expect((await explainFile(file, shelf)).lines[2], hint).toMatch(/^frame \d+: .+ here, .+ expected$/);
    else expect((await verify(file, shelf)).lines.join('\n'), hint).toMatch(/^Verified/);
    if (!(name in listed)) continue;
    // Any rules that can read a replay give the same contents, so it is not played for them.
    const { reader } = await chooseRules(file, labelOf(kindOf(file) ?? 'replay', file), shelf, {
      playOn: () => false,
    });
    expect(contentsOf(file, reader), hint).toEqual(listed[name]);
  }
}
