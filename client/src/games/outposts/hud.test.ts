import { outpostsGame } from '@lockstep-arena/shared/games/outposts/index.ts';
import { ScriptedMatch } from '@lockstep-arena/shared/testing';
import { expect, it } from 'vitest';
import { headlineOf } from './hud.ts';

it('tells a side that is out of its victory, once its team has won', () => {
  const match = new ScriptedMatch(outpostsGame, { settings: { teams: true } }).join(0, 1).run();
  const { state, simulation } = match;
  const view = { state, settings: simulation.settings, tick: 0, ticksPerSecond: 30, width: 800 };
  const titleFor = (followedSeat) => headlineOf({ ...view, followedSeat }).title;
  const raze = (...seats) => {
    for (const building of state.buildings) if (seats.includes(building.seat)) building.health = 0;
    match.run();
  };
  raze(0);
  expect(titleFor(0)).toBe('Defeat');
  raze(1, 3);
  expect([0, 1, 2, 3].map(titleFor)).toEqual(['Victory!', 'Defeat', 'Victory!', 'Defeat']);
});
