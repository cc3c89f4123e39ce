import { roundContest } from '@lockstep-arena/shared/lobby';

export default [
  roundContest({ name: 'four sides', duelSettings: { sides: 2 } }),
  roundContest({ name: 'two against two', settings: { teams: true } }),
];
