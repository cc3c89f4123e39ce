import { fx, toFloat } from '@lockstep-arena/shared';
import { resultOf } from '@lockstep-arena/shared/lobby';
import { teleport } from '@lockstep-arena/shared/physics';
import { ScriptedMatch } from '@lockstep-arena/shared/testing';
import { describe, expect, it, onTestFinished } from 'vitest';
import { lobby } from './declaration.ts';
import { crateballGame } from './index.ts';

const SECOND = crateballGame.framesPerSecond;
const at = (x, y, z) => ({ x: fx(x), y: fx(y), z: fx(z) });

function start(settings) {
  const match = new ScriptedMatch(crateballGame, { settings });
  onTestFinished(() => match.simulation.dispose());
  return match;
}

/** One Red player and no bots, with the ball at rest. */
function alone(place, settings) {
  const match = start({ teamSize: 0, ...settings })
    .join(0)
    .run();
  const [[player], [ball]] = [match.state.players, match.state.balls];
  teleport(player, place);
  teleport(ball, at(0, '1.2', 0));
  return { match: match.run(5), player, ball };
}

describe('a player', () => {
  it('runs up a ramp and down the other side', () => {
    const { match, player } = alone(at(-10, 1, 11));
    expect(toFloat(match.input(0, { moveX: 7 }).run(23).state.players.get(player.id).y)).toBeGreaterThan(3.4);
    match.run(1.5 * SECOND);
    expect(toFloat(player.y)).toBeCloseTo(0.9, 1);
  });

  it('jumps only from the ground, and dashes only once in a while', () => {
    const { match, player } = alone(at(-20, 1, 8));
    for (let count = 0; count < 8; count++) match.input(0, { jump: true, dash: true }).run();
    expect(match.events.flatMap(({ act }) => act ?? [])).toEqual(['jump', 'dash']);
    expect(toFloat(player.y)).toBeGreaterThan(2.5);
    expect(toFloat(player.x)).toBeGreaterThan(-16);
  });

  it('kicks the ball through a tower, which tumbles', () => {
    const { match, ball } = alone(at(1, 1, '4.5'));
    teleport(ball, at(3, '1.2', '4.5'));
    const highCrates = () => [...match.state.crates].filter(({ y }) => y > fx(3)).length;
    expect(highCrates()).toBe(8);
    match.input(0, { kick: true }).run(4 * SECOND);
    expect(highCrates()).toBe(6);
  });

  it('is swept aside by a spinner', () => {
    const { match, player } = alone(at(16, 1, 2));
    match.run(2 * SECOND);
    expect(toFloat(player.x)).toBeGreaterThan(17);
  });
});

describe('a round', () => {
  it('counts a goal once, stops the clock, and kicks off with new towers', () => {
    const { match, ball, player } = alone(at(-20, 1, 8));
    teleport(ball, at(24, 2, 0));
    const { ticksLeft } = match.run().state;
    expect(match.run(2 * SECOND).state.ticksLeft).toBe(ticksLeft);
    match.run(SECOND);
    expect([...match.state.goals]).toEqual([1, 0]);
    expect([[...match.state.balls][0].x, match.state.crates.count, player.x]).toEqual([0, 32, fx('-11.5')]);
  });

  it('is won by goals, and played again', () => {
    const { match, ball } = alone(at(-20, 1, 8), { goalsToWin: 1 });
    teleport(ball, at(-24, 2, 0));
    expect(match.run(4 * SECOND).state).toMatchObject({ lobbyPhase: 'results', lobbyWinningTeam: 1 });
    expect(match.events.find(({ type }) => type === 'result')).toMatchObject({
      reason: 'goals',
      red: 0,
      blue: 1,
      playerSeats: 1,
      winnerSeats: 0,
    });
    match.command(0, 'lobbyReady', { isReady: true }).run();
    expect([match.state.lobbyPhase, ...match.state.goals]).toEqual(['playing', 0, 0]);
  });

  it('has a result with the score, the scorer, and the loss of one who quit at the end', () => {
    const match = start({ teamSize: 0, goalsToWin: 1, towerHeight: 0 })
      .join(0, 1)
      .run(5 * SECOND);
    const [[red], [ball]] = [match.state.players, match.state.balls];
    teleport(red, at(19, 1, 4));
    teleport(ball, at(21, '1.2', '3.5'));
    match.input(0, { kick: true }).run(3 * SECOND);
    match.change(1, 'leave').run(SECOND);
    expect(resultOf(lobby, match.state)).toMatchObject({
      reason: 'goals',
      teams: [{ score: 1 }, { score: 0 }],
      participants: [
        { seat: 0, outcome: 'won', figures: { goals: 1, kicks: 1 } },
        { seat: 1, outcome: 'lost', leaving: 'quit' },
      ],
    });
  });

  it('lines each team up as the other, turned round', () => {
    const { players } = start({ teamSize: 4 }).state;
    const placesOf = (side, sign) =>
      [...players].filter(({ team }) => team === side).map(({ x, z }) => [sign * x, sign * z]);
    expect(new Set(placesOf(0, 1).map(String)).size).toBe(4);
    expect(placesOf(1, -1)).toEqual(placesOf(0, 1));
  });

  it('is drawn when the clock runs out', () => {
    const { state } = start({ roundTime: 1, teamSize: 0 }).run(SECOND + 1);
    expect(state).toMatchObject({ lobbyPhase: 'results', lobbyWinningTeam: -1, ticksLeft: 0 });
  });

  it('has bots make up the teams as people come and go', () => {
    const match = start({ teamSize: 2 });
    const teams = () =>
      [...match.state.players]
        .map(({ team }) => team)
        .sort((a, b) => a - b)
        .join('');
    for (const act of [
      () => {},
      () => match.join(0, 1),
      () => match.join(7),
      () => match.change(1, 'leave'),
    ]) {
      act();
      match.run(2);
      expect(teams()).toBe('0011');
    }
    match.join(2, 3, 4, 5).run(2);
    expect(teams()).toBe('000111');
  });

  it('has bots that score, and stay on the pitch', () => {
    const match = start({ goalsToWin: 2, botLevel: 'hard' });
    const { state } = match;
    while (state.lobbyPhase === 'playing') match.run();
    expect(resultOf(lobby, state).reason).toBe('goals');
    for (const { y } of state.players) expect(toFloat(y)).toBeGreaterThan(0.8);
  });
});
