import { PredictedMatch } from '@lockstep-arena/shared/testing';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { arena, fighterPrediction, FULL_MOVE, STEP_HEIGHT, Terrain } from './index.ts';

function predicting(profile: 'lossy' | 'far', bots: string) {
  const match = new PredictedMatch(arena, profile, { bots, scoreLimit: '1000' });
  const terrain = new Terrain(match.settings);
  return { match, terrain, draws: match.predict('fighters', fighterPrediction(match.settings, terrain)) };
}

test('the drawn fighter is never inside a wall, however it is knocked about on a bad network', () => {
  const { match, terrain, draws } = predicting('lossy', '6');
  const stick = fc.constantFrom(-FULL_MOVE, 0, FULL_MOVE);
  const move = fc.noBias(fc.tuple(stick, stick, fc.integer({ min: 100, max: 600 })));
  fc.sample(move, { seed: 1, numRuns: 200 }).forEach(([moveX, moveZ, durationMs], index) =>
    match.hold({ moveX, moveZ, dash: index % 3 === 0, jump: index % 5 === 0 }, durationMs),
  );
  expect(draws.filter(({ correction }) => correction > STEP_HEIGHT).length).toBeGreaterThan(25);
  expect(draws.filter(({ row }) => row.y < terrain.heightAt(row.x, row.z))).toEqual([]);
});

test('the aim and the start of an action show at the next draw, and each shot is cued once', () => {
  const { match, draws } = predicting('far', '0');
  match.hold({}, 3005);
  match.hold({ aim: 128, slash: true }, 1000 / 60);
  expect(draws.at(-1)).toMatchObject({ row: { facing: 0x4000, action: 'slash' }, cues: ['slash'] });

  match.hold({ aim: 128 }, 1000);
  match.hold({ fire: true, shoot: true }, 2100);
  match.hold({}, 2000);
  const shots = match.events.filter(({ type }) => type === 'fired');
  expect(shots.length).toBeGreaterThan(9);
  expect(draws.flatMap(({ cues }) => cues)).toEqual(['slash', ...shots.map(() => 'fire')]);
});
