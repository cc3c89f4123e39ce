// Makes a level's data again once its .glb has changed.
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { isStale, levelsIn } from '../level-files.ts';
import { PROJECT_ROOT } from '../project-root.ts';

export function isLevelSource(path: string): boolean {
  return (
    /\.glb$/i.test(path) && levelsIn(PROJECT_ROOT).some(({ source }) => join(PROJECT_ROOT, source) === path)
  );
}

/** Returns the data files that it wrote, or rejects with the refusal. The relay's frames flow meanwhile. */
export async function remakeLevels(): Promise<string[]> {
  const stale = levelsIn(PROJECT_ROOT).filter((level) => isStale(PROJECT_ROOT, level));
  if (stale.length === 0) return [];
  const command = ['--import', 'tsx', 'scripts/level/main.ts', ...stale.map(({ source }) => source)];
  const options = { cwd: PROJECT_ROOT, env: { ...process.env, INIT_CWD: PROJECT_ROOT } };
  const { stdout } = await promisify(execFile)(process.execPath, command, options).catch((error) => {
    throw new Error(error.stderr?.trim() || error.message);
  });
  console.log(stdout.trim());
  return stale.map(({ data }) => data);
}
