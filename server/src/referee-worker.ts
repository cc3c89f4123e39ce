// A referee's process: the only place on the server where a game's rules run.
import { answerRefereeRequests } from './referee/loop.ts';
import { loadGames } from './rulebook.ts';

answerRefereeRequests(await loadGames());
