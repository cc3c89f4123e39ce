import { crateballGame } from '@lockstep-arena/shared/games/crateball/index.ts';
import { ScriptedMatch } from '@lockstep-arena/shared/testing';
import { expect, it } from 'vitest';
import { IS_SOAK } from '../../support/soak.ts';

/** In seconds. Each round makes the towers anew, so the short form has many short ones. */
const [PLAY, ROUND] = IS_SOAK ? [7200, 180] : [40, 1];
const QUARTERS = 4;

it(`keeps its saved world to one size over ${PLAY} s of play`, () => {
  const settings = { roundTime: ROUND, rematchTicks: 1, botLevel: 'hard' };
  const match = new ScriptedMatch(crateballGame, { settings });
  const samples = PLAY / QUARTERS / (IS_SOAK ? 10 : 1);
  const sizes = Array.from({ length: QUARTERS }, () => {
    const sizeLater = () =>
      match.run((IS_SOAK ? 10 : 1) * crateballGame.framesPerSecond).state.world.save().length;
    return Math.round(Array.from({ length: samples }, sizeLater).reduce((sum, size) => sum + size) / samples);
  });
  const made = Math.max(...[...match.state.crates].map(({ id }) => id));
  match.simulation.dispose();
  console.log(`The mean size in each quarter, while ${made} rows were made: ${sizes.join(', ')}`);
  expect(made).toBeGreaterThan(800);
  expect(sizes.at(-1)).toBeLessThan(1.05 * sizes[0]);
});
