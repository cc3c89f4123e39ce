import { expect, test } from 'vitest';
import { fx } from '@lockstep-arena/shared';
import { ScriptedMatch } from '@lockstep-arena/shared/testing';
import { BOT_SKILLS, sumoGame } from './index.ts';

const SECOND = sumoGame.framesPerSecond;

/** Seat 0 stands just behind seat 1, near the edge. */
function scene(settings = {}) {
  const match = new ScriptedMatch(sumoGame, { settings }).join(0, 1, 2).run();
  const [pusher, rival, bystander] = match.state.wrestlers;
  Object.assign(pusher, { x: fx(4), z: 0, vx: 0, vz: 0, facing: 0 });
  Object.assign(rival, { x: fx(6), z: 0, vx: 0, vz: 0, pushedBy: 0 });
  Object.assign(bystander, { x: fx(-5), z: 0, vx: 0, vz: 0 });
  return { match, pusher, rival };
}

const scoresOf = (match) => [...match.state.wrestlers].map(({ score }) => score);

test('a dash pushes a rival off the ring, and scores', () => {
  const { match, pusher, rival } = scene();

  match.input(0, { dash: true }).run(3 * SECOND);

  expect(scoresOf(match)).toEqual([1, 0, 0]);
  expect(match.events.at(-1)).toMatchObject({ type: 'fell', wrestler: rival.id, pusher: pusher.id });
});

test('whoever walks off long after a touch gives nobody a point', () => {
  const { match, pusher, rival } = scene();
  rival.x = fx('5.55');
  match.run();
  expect(rival.pushedBy).toBe(pusher.id);

  match.run(4 * SECOND).input(1, { moveX: 7 });
  while (rival.y === 0) match.run();

  expect(scoresOf(match)).toEqual([0, 0, 0]);
});

test('the first to the score limit wins, and after a rest everyone starts again', () => {
  const { match, pusher } = scene({ scoreLimit: 1 });

  match.input(0, { dash: true }).run(3 * SECOND);
  expect(match.state.winner).toBe(pusher.id);

  match.run(4 * SECOND);
  expect(match.state).toMatchObject({ winner: 0, restTicks: 0 });
  expect(scoresOf(match)).toEqual([0, 0, 0]);
});

test("a bot inherits neither a leaver's score nor the credit for their last push", () => {
  const { match, pusher, rival } = scene();
  pusher.score = 3;
  match.input(0, { dash: true });
  while (rival.pushedBy === 0) match.run();

  match.change(0, 'leave');
  while (rival.y === 0) match.run();

  expect(match.state.wrestlers.find(({ seat }) => seat === 0).score).toBe(0);
});

test.each([
  ['hard', 'normal'],
  ['normal', 'easy'],
])('%s bots outscore %s ones', (better, worse) => {
  const match = new ScriptedMatch(sumoGame, { settings: { bots: 2, scoreLimit: 99 } }).run();
  const [first, second] = match.state.wrestlers;
  Object.assign(first, BOT_SKILLS[better]);
  Object.assign(second, BOT_SKILLS[worse]);

  match.run(240 * SECOND);

  expect(first.score).toBeGreaterThan(1.5 * second.score);
});
