// A referee's process under `npm run dev`. It opens each room on the games as they were last saved.
import type { Game } from '../../../shared/src/rules/game.ts';
import { answerRefereeRequests } from '../referee/loop.ts';
import { importNewestGames } from './bundle.ts';

const games: Game[] = [...(await importNewestGames())];
answerRefereeRequests(games, async () => void games.splice(0, Infinity, ...(await importNewestGames())));
