// A referee's process: the only place on the server where a game's rules run.
import { games } from '@lockstep-arena/shared/games/index.ts';
import { answerRefereeRequests } from './referee-loop.ts';

answerRefereeRequests(games);
