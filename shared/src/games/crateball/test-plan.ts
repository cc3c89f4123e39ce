import { lobbyScene } from '@lockstep-arena/shared/lobby';
import { defineTestPlan } from '@lockstep-arena/shared/testing';
import { lobby } from './declaration.ts';
import { crateballGame } from './index.ts';

/** The ball drops into a goal at each kick-off. */
const quickGoals = { headStart: 24, cheerTime: '0.2', goalsToWin: 2, towerHeight: 1 };

export default defineTestPlan(crateballGame, {
  scenes: [
    lobbyScene(lobby, { settings: quickGoals, seconds: 2 }),
    { settings: { ...quickGoals, rematchTicks: 1 }, seconds: 4 },
  ],
});
