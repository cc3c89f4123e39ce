import { roundContest } from '@lockstep-arena/shared/lobby';

// A horde has no sides.
export default ['deathmatch', 'teams'].map((mode) => roundContest({ name: mode, settings: { mode } }));
