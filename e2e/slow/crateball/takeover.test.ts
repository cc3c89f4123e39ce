import { crateballGame } from '@lockstep-arena/shared/games/crateball/index.ts';
import { expect, it, onTestFinished } from 'vitest';
import { until } from '../../support/programs.ts';
import { ClusterRig, kill } from '../cluster-rig.ts';

const SECOND = crateballGame.framesPerSecond;

it('a match outlives its built relay through Redis, and takes a joiner', async () => {
  const rig = new ClusterRig();
  onTestFinished(() => rig.close());
  await rig.start();
  const join = (spectate) => rig.join({ gameId: crateballGame.id, spectate });
  const verify = async (seconds) => {
    const frame = rig.players[0].frame + seconds * SECOND;
    const isSettled = ({ client }) => client.problem ?? client.reporter.verifiedFrame > frame;
    await until(() => rig.players.every(isSettled), 'the referee to agree');
    expect(rig.players.flatMap(({ client }) => client.problem ?? client.desyncs)).toEqual([]);
  };
  const first = await join(false);
  // Long enough for Redis to have a checkpoint.
  await verify(11);

  await kill(rig.relays[(await rig.metrics('lockstep_rooms')).indexOf(1)]);
  await verify(2);
  const joiner = await join(true);
  await verify(1);
  expect([first, joiner].map(({ client }) => client.playback.loadCount)).toEqual([0, 1]);
});
