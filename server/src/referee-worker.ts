// The referee's thread: the only place on the server where a game's rules run.
import { parentPort } from 'node:worker_threads';
import { games } from '@lockstep-arena/shared/games/index.ts';
import { Referee, type RefereeRequest } from '@lockstep-arena/shared/relay/referee.ts';

const referee = new Referee(games);

parentPort?.on('message', (requests: RefereeRequest[]) => {
  parentPort?.postMessage(requests.flatMap((request) => referee.handle(request) ?? []));
});
