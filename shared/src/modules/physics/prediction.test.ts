import { degrees, distance, fx, toFloat } from '@lockstep-arena/shared';
import { PredictedMatch, ScriptedMatch } from '@lockstep-arena/shared/testing';
import { describe, expect, it, onTestFinished } from 'vitest';
import { CharacterPrediction, heightField, teleport } from './index.ts';
import { makeCourse, ridges, stairs, steer, terrain } from './test-course.ts';
import { at, boxOf } from './test-sandbox.js';
import { CRATE, FLOOR, speed } from './test-scene.ts';

const floor = { ...FLOOR, start: at(0, -1, 0) };
const block = (sizes, place, more) => ({
  type: 'fixed',
  shape: boxOf(...sizes),
  start: at(...place),
  ...more,
});
const platform = (motion) => ({
  type: 'kinematic',
  shape: boxOf(30, 1, 30),
  start: { ...at(-2, 0, 0), ...motion },
});
const FIELDS = [
  'id',
  'seat',
  'x',
  'y',
  'z',
  'qx',
  'qy',
  'qz',
  'qw',
  'vx',
  'vy',
  'vz',
  'isGrounded',
  'teleports',
];
const copyOf = (row) => Object.fromEntries(FIELDS.map((name) => [name, row[name]]));
const RIGHT = { moveX: 1, moveZ: 0, jump: false };
const STILL = { ...RIGHT, moveX: 0 };

function start(props, rules) {
  const game = makeCourse(props);
  const match = new ScriptedMatch(game).join(0).run(8);
  const prediction = new CharacterPrediction(game, match.simulation, { steer, ...rules });
  onTestFinished(() => [prediction, match.simulation].forEach((each) => each.dispose()));
  /** A seat's row after these frames, each of two ticks. */
  const guess = (inputs, { seat = 0, leadTicks = 0 } = {}) => {
    const row = copyOf(match.state.players.find((player) => player.seat === seat));
    prediction.start(row, match.state, leadTicks);
    for (const input of inputs)
      for (const jump of [input.jump, false]) prediction.step(row, { ...input, jump });
    return row;
  };
  /** Plays the inputs, and gives the worst error of a guess four frames ahead of each. */
  const worstError = (inputs) => {
    const [guesses, errors] = [[], []];
    inputs.forEach((input, frame) => {
      guesses[frame + 3] = guess(inputs.slice(frame, frame + 4));
      const [player] = match.input(0, input).run().state.players;
      if (frame >= 3) errors.push(toFloat(distance(guesses[frame], player)));
    });
    return Math.max(...errors);
  };
  return { match, prediction, guess, worstError, player: [...match.state.players][0] };
}

const held = (input, frames) => Array(frames).fill(input);
const RUN_AND_JUMP = [...held(RIGHT, 12), { ...RIGHT, jump: true }, ...held({ ...RIGHT, moveZ: 1 }, 14)];

describe('a predicted character', () => {
  const hills = Array.from({ length: 900 }, (_, index) => ({ y: ridges((index % 30) - 15) }));
  it.each([
    ['stairs', stairs(48)],
    ['a mesh', [{ type: 'fixed', shape: terrain(30, ridges) }]],
    ['a height field', [{ type: 'fixed', shape: heightField(hills, 30, fx(1)) }]],
    [
      'a floor with a ceiling and a wall',
      [floor, block([4, 1, 20], [6, 3, 0]), block([1, 9, 40], [9, 0, 0])],
    ],
    [
      'a floor with what it does not meet',
      [floor, block([1, 9, 9], [2, 0, 0], { isSensor: true }), block([1, 9, 9], [4, 0, 0], { meets: [1] })],
    ],
  ])('goes exactly where the match will take it, over %s', (_, props) => {
    const { worstError, player } = start(props);
    expect(worstError(RUN_AND_JUMP)).toBe(0);
    expect(toFloat(player.x)).toBeGreaterThan(7);
  });

  it.each([{ vz: speed(3) }, { vy: speed(2) }, { spinY: degrees(1) }])(
    'rides and jumps from a platform with %o',
    (motion) => {
      expect(start([platform(motion)]).worstError(RUN_AND_JUMP)).toBeLessThan(0.03);
    },
  );

  it('is shown on a platform where that is shown', () => {
    const { guess, player } = start([platform({ vx: speed(3), vy: speed(2) })]);
    expect(toFloat(distance(guess(held(STILL, 4)), player))).toBeGreaterThan(0.9);
    expect(toFloat(distance(guess(held(STILL, 4), { leadTicks: 8 }), player))).toBeLessThan(0.01);
  });

  it('is stopped by a crate that is stuck, and follows one that slides', () => {
    const crate = { ...CRATE, start: at(2, 0.5, 0) };
    const stuck = start([floor, crate, block([1, 9, 9], [3, 0, 0])]);
    expect(stuck.worstError(held(RIGHT, 15))).toBeLessThan(0.25);
    const free = start([floor, crate]);
    free.match.input(0, RIGHT).run(10);
    expect(free.worstError(held(RIGHT, 10))).toBeLessThan(0.25);
    expect(toFloat(free.player.x)).toBeGreaterThan(5);
  });

  it('goes on after a teleport, a load, and a change of ground', () => {
    const { match, worstError, player } = start(stairs(48));
    worstError(held(RIGHT, 5));
    teleport(player, at(-6, 4, 0));
    expect(worstError(held(RIGHT, 10))).toBe(0);
    match.simulation.restore(match.simulation.snapshot());
    for (const row of match.state.props) row.y -= fx(1);
    expect(worstError(held(RIGHT, 10))).toBe(0);
  });

  it('is not nudged into a wall, nor moved while the world is still', () => {
    let isStill = false;
    const { prediction, guess, player } = start([floor, block([1, 9, 9], [2, 0, 0])], {
      isStill: () => isStill,
    });
    const row = guess([]);
    prediction.nudge(row, at(3, 0, 1));
    expect([row.x, row.z].map(toFloat)).toEqual([expect.closeTo(1.09, 2), expect.closeTo(1, 2)]);
    isStill = true;
    expect(guess([RIGHT])).toEqual(copyOf(player));
  });

  it('must be a character', () => {
    const { match, prediction } = start([floor]);
    expect(() => prediction.start([...match.state.props][0], match.state, 0)).toThrow("the type 'character'");
  });

  it('answers at once over a network, and stays on a platform that turns back', () => {
    const game = makeCourse(
      [platform({})],
      ([lift], tick) => (lift.vy = tick % 60 < 30 ? speed(2) : -speed(2)),
    );
    const match = new PredictedMatch(game, 'wifi');
    const prediction = new CharacterPrediction(game, match, { steer });
    onTestFinished(() => prediction.dispose());
    const draws = match.predict('players', prediction);
    match.hold({}, 2000);
    draws.length = 0;
    match.hold({}, 2000);
    const heights = draws.map(({ row }) => toFloat(row.y));
    expect(Math.max(...heights) - Math.min(...heights)).toBeCloseTo(2, 0.5);
    expect(Math.max(...draws.map(({ correction }) => toFloat(correction)))).toBeLessThan(0.15);
    match.hold(RIGHT, 50);
    expect(draws.at(-1).row.x).toBeGreaterThan(0);
  });
});
