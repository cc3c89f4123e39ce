// Looks inside the registered games, and runs the example of inspector.md.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { games } from '@lockstep-arena/shared/games/index.ts';
import { asTest, finish, parsePath, Past, Rerun, rowsOf } from '@lockstep-arena/shared/inspect';
import { describe, expect, it, onTestFinished } from 'vitest';
import { runCommand } from '../server/src/replay-command/commands.ts';
import { projectShelf } from '../server/src/replay-command/shelf.ts';
import { PROJECT_ROOT } from '../server/src/project-root.ts';
import { randomRecording } from '../shared/src/testing/random-recording.ts';
import { HAS_SHIPPED_GAMES, openingOf, readText, withKitByPath } from './support/manual.ts';

/** The first fixed field of any row. */
function somePath(past: Past, tick: number) {
  const rerun = new Rerun(past);
  finish(rerun.goTo(tick));
  rerun.dispose();
  const [text] = past.game.layout.tables.flatMap(({ name, declared }) => {
    const key = Object.keys(declared).find((each) => declared[each].kind === 'fixed');
    const [row] = rowsOf(rerun.state, name);
    return key && row ? `${name}[id=${row.id}].${key}` : [];
  });
  return text ? parsePath(past.game.state, text) : undefined;
}

describe('a test saved from a moment of', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'saved-tests-'));
  try {
    for (const game of games) {
      const past = new Past(randomRecording(game, { seconds: 8 }));
      const tick = past.lastTickOf(6 * game.framesPerSecond) - 1;
      writeFileSync(
        join(folder, `${game.id}.ts`),
        withKitByPath(finish(asTest(past, tick, somePath(past, tick)))),
      );
      await import(join(folder, `${game.id}.ts`));
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
});

describe.runIf(HAS_SHIPPED_GAMES)('in the shipped games', () => {
  async function replay(
    commandLine: string,
    folder = join(PROJECT_ROOT, 'shared/src/games'),
  ): Promise<string> {
    const shelf = await projectShelf(games);
    return (await runCommand(commandLine.replaceAll('"', '').split(' '), shelf, folder)).lines.join('\n');
  }

  it('the example of the manual names the line that it shows', async () => {
    const folder = mkdtempSync(join(tmpdir(), 'inspector-page-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const [record, why] = openingOf('inspector').map((line) => line.replace('npm run replay -- ', ''));
    await replay(record, folder);
    const [, , , code] = (await replay(why, folder)).split('\n');
    expect(code).toContain('score');
    expect(readText('docs/inspector.md')).toContain(code);
  });

  it('physics says that it moved the ball, and navigation names the line that moved a unit', async () => {
    const writeTo = async (file: string, table: string, frame: number) => {
      const { state } = JSON.parse(await replay(`state ${file} --frame ${frame} --json`));
      const path = `${table}[id=${state[table][0].id}].x`;
      return JSON.parse(await replay(`why ${file} ${path} --frame ${frame} --json`)).writes[0];
    };
    const kick = await writeTo('crateball/golden/crateball.replay', 'balls', 200);
    expect(kick).toMatchObject({ by: 'attachment', attachment: 'world' });
    expect(kick.callers[0].code).toContain('world.step(');
    const stride = await writeTo('outposts/golden/outposts.replay', 'units', 300);
    expect(stride.callers[0].file).toContain('modules/navigation/');
  });

  it('the oldest frozen rules tell all but the line', async () => {
    const text = await replay('why sumo/golden/0.1.0/sumo-late-join.replay wrestlers[id=3].vx');
    expect(text).toMatch(/Tick 964 .* -> 0.01079, by frozen rules.*\n  input of seat 0: moveX=-?\d/);
  });
});
