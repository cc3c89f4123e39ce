// Runs what the inspector's "Save as a test" writes, for each game.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { games } from '@lockstep-arena/shared/games/index.ts';
import { asTest, finish, parsePath, Past, Rerun, rowsOf } from '@lockstep-arena/shared/inspect';
import { describe } from 'vitest';
import { randomRecording } from '../shared/src/testing/random-recording.ts';
import { withKitByPath } from './support/manual.ts';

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
