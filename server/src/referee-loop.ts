import { parentPort, workerData } from 'node:worker_threads';
import { Referee, type RefereeRequest } from '@lockstep-arena/shared/relay/referee.ts';
import type { Game } from '@lockstep-arena/shared/rules/game.ts';

/** The worker's side of a RefereeThread. */
export function answerRefereeRequests(games: readonly Game[]): void {
  const referee = new Referee(games);
  const busyRoomId: Int32Array = workerData;
  parentPort?.on('message', (requests: RefereeRequest[]) => {
    const verdicts = requests.flatMap((request) => {
      Atomics.store(busyRoomId, 0, request.roomId);
      return referee.handle(request) ?? [];
    });
    Atomics.store(busyRoomId, 0, 0);
    parentPort?.postMessage(verdicts);
  });
}
