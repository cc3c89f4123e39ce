import { existsSync } from 'node:fs';
import { games } from '@lockstep-arena/shared/games/index.ts';
import type { TestPlan } from '@lockstep-arena/shared/testing';
import { modesOf } from '../../shared/src/testing/modes.ts';

async function testPlanOf(gameId: string): Promise<TestPlan> {
  const url = new URL(`../../shared/src/games/${gameId}/test-plan.ts`, import.meta.url);
  return existsSync(url) ? (await import(url.href)).default : {};
}

/** Each mode of each registered game, with that game's own script and player. */
export const gameModes = await Promise.all(
  games.flatMap(modesOf).map(async (mode) => {
    const { script, player } = await testPlanOf(mode.game.id);
    return { ...mode, script, player };
  }),
);
