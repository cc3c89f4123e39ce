// Files in a folder such as golden/0.1.0 were made by that release, and are never recorded again.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { explainFile, verify } from '@lockstep-arena/server/replay-command/inspect.ts';
import { games } from '@lockstep-arena/shared/games/index.ts';
import { expect, it } from 'vitest';
import { goldenFolderOf } from './golden-replays.ts';

const ADVICE =
  'Put the change of behaviour behind a setting made with addedLater(). If none of your players has a file from that release, delete its folder.';

const files = games.flatMap(({ id }) => {
  const folder = goldenFolderOf(id);
  const names = existsSync(folder) ? readdirSync(folder, { recursive: true }) : [];
  return names
    .filter((name) => /^\d+\.\d+\.\d+[\\/]/.test(name))
    .map((name) => ({ name, path: join(folder, name) }));
});

it('every released replay still verifies', () => {
  for (const { path } of files.filter(({ name }) => name.endsWith('.replay')))
    expect(verify(readFileSync(path), games).lines.join('\n'), `${path}\n${ADVICE}`).toMatch(/^Verified/);
});

it('every released desync report still names the field that differed', () => {
  for (const { path } of files.filter(({ name }) => name.endsWith('.desync')))
    expect(explainFile(readFileSync(path), games).lines[2], `${path}\n${ADVICE}`).toMatch(
      /^frame \d+: \w+\[id=\d+\]\.\w+ \d+ here, \d+ expected$/,
    );
});
