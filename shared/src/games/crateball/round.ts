// Kick-offs, goals and the clock.
import { fx, quotient } from '@lockstep-arena/shared';
import { type Contact, teleport } from '@lockstep-arena/shared/physics';
import { CRATE_SIZE, type GameTick, type Player, type State } from './declaration.ts';
import { BALL_DROP, GOALS, SPAWNS, SPINNERS, TOWERS } from './pitch.ts';

export function startRound(state: State, tick: GameTick): void {
  state.goals.fill(0);
  state.ticksLeft = tick.settings.roundTime;
  state.blocks.clear();
  for (const spinner of SPINNERS)
    state.blocks.add({ ...spinner, spinY: quotient(spinner.turnEachSecond, tick.ticksPerSecond) });
  kickOff(state, tick);
}

function kickOff(state: State, { settings }: GameTick): void {
  state.cheerTicks = 0;
  state.lastTouches.fill(0);
  state.balls.clear();
  state.balls.add({ ...BALL_DROP, x: BALL_DROP.x + settings.headStart });
  state.crates.clear();
  for (const { x, y: floor, z } of TOWERS) {
    for (let y = CRATE_SIZE >> 1; y < settings.towerHeight * CRATE_SIZE; y += CRATE_SIZE)
      for (const offset of [fx('-0.6'), fx('0.6')]) state.crates.add({ x, y: floor + y, z: z + offset });
  }
  for (const player of state.players) lineUp(state, player);
}

export function lineUp({ players }: State, player: Player): void {
  const place = [...players].filter(({ team }) => team === player.team).indexOf(player);
  const spawns = SPAWNS.filter(({ team }) => team === player.team);
  const spawn = spawns[place % spawns.length];
  teleport(player, spawn);
  player.facing = spawn.facing;
}

export function scoreGoals(state: State, contacts: Contact[], tick: GameTick): void {
  for (const { row, other, isStart } of contacts) {
    const goal = GOALS.find((each) => each.is(row));
    if (!goal || !isStart || !state.balls.get(other.id) || state.cheerTicks > 0) continue;
    const team = goal.scorers;
    const scorer = tick.participants().find(({ id }) => id === state.lastTouches[team]);
    if (scorer) scorer.figures.goals += 1;
    state.goals[team] += 1;
    [tick.figures.red, tick.figures.blue] = state.goals;
    state.cheerTicks = tick.settings.cheerTime;
    tick.emit('scored', { ...other, team, scorer: scorer?.id ?? 0 });
  }
}

/** The clock stops for a goal. */
export function runClock(state: State, tick: GameTick): void {
  const [ball] = state.balls;
  if (state.cheerTicks > 1) {
    state.cheerTicks -= 1;
    return;
  }
  state.ticksLeft -= 1;
  if (Math.max(...state.goals) >= tick.settings.goalsToWin) finish(state, tick, 'goals');
  else if (state.ticksLeft === 0) finish(state, tick, 'time');
  else if (state.cheerTicks === 1 || ball.y < 0) kickOff(state, tick);
}

function finish({ goals }: State, tick: GameTick, reason: 'goals' | 'time'): void {
  const [red, blue] = goals;
  const team = red === blue ? undefined : Number(blue > red);
  tick.finish({ team, scores: goals, reason });
}
