import { expect, test } from 'vitest';
import { fx } from '@lockstep-arena/shared';
import { ScriptedMatch } from '@lockstep-arena/shared/testing';
import { sumoGame } from './index.ts';

test('a dash pushes a rival off the ring, and scores', () => {
  const match = new ScriptedMatch(sumoGame).join(0, 1, 2).run();
  const [pusher, rival, bystander] = match.state.wrestlers;
  Object.assign(pusher, { x: fx(4), z: 0, vx: 0, vz: 0, facing: 0 });
  Object.assign(rival, { x: fx(6), z: 0, vx: 0, vz: 0 });
  Object.assign(bystander, { x: fx(-5), z: 0, vx: 0, vz: 0 });

  match.input(0, { dash: true }).run(60);

  expect([pusher.score, rival.score]).toEqual([1, 0]);
  expect(rival.teleports).toBe(1);
});
