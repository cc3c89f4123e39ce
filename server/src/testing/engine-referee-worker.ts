// A referee for a game with an engine, whose rules throw when somebody joins, and for one whose engine cannot load.
import { attachment, defineGame, engine, type Game } from '@lockstep-arena/shared';
import { deferEngines } from '../../../shared/src/state/engine.ts';
import { answerRefereeRequests } from '../referee/loop.ts';

const NOTHING = { save: () => new Uint8Array(), load() {}, dispose() {} };

async function gameWith(id: string, load: () => Promise<void>): Promise<Game> {
  return defineGame({
    id,
    seats: 1,
    input: {},
    state: { world: attachment('Test 1', () => NOTHING, await engine(load)) },
    step(_, { joins }) {
      if (joins.length > 0) throw new Error('a planted fault');
    },
  });
}

deferEngines();
answerRefereeRequests([
  await gameWith('sound', () => Promise.resolve()),
  await gameWith('missing', () => Promise.reject(new Error('no such engine'))),
]);
