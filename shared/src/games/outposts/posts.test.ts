import { ScriptedMatch } from '@lockstep-arena/shared/testing';
import { expect, it, vi } from 'vitest';
import { outpostsGame, UNIT_RADIUS } from './index.ts';

vi.mock('./tuning.ts', async (original) => ({ ...(await original()), CAPTURE_TICKS: 25 }));

it('gives a post away whatever time the tuning table sets for that', () => {
  const match = new ScriptedMatch(outpostsGame, { settings: { sides: 2, armies: 0 } }).join(0, 1).run();
  const [post] = match.state.posts;
  match.state.units.add({ seat: 1, x: post.x, z: post.z, health: 1, radius: UNIT_RADIUS });
  match.run(2 * outpostsGame.framesPerSecond);
  expect(post.seat).toBe(1);
});
