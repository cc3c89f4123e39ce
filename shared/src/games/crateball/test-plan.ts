import { fx } from '@lockstep-arena/shared';
import { lobbyScene } from '@lockstep-arena/shared/lobby';
import { defineTestPlan } from '@lockstep-arena/shared/testing';
import { lobby } from './declaration.ts';
import { crateballGame } from './index.ts';
import { HALF_PITCH } from './pitch.ts';

/** The ball drops into it at each kick-off. */
const GOAL_IN_THE_MIDDLE = { kind: 'goal', y: fx(3), width: fx(2), height: fx(1), depth: fx(2) };
const quickGoals = {
  halfPitch: [...HALF_PITCH, GOAL_IN_THE_MIDDLE],
  cheerTime: '0.2',
  goalsToWin: 2,
  towerHeight: 1,
};

export default defineTestPlan(crateballGame, {
  scenes: [
    lobbyScene(lobby, { settings: quickGoals, seconds: 2 }),
    { settings: { ...quickGoals, rematchTicks: 1 }, seconds: 4 },
  ],
});
