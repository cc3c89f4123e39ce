// Kick-offs, goals and the clock.
import { degrees, fx, HALF_TURN, quotient } from '@lockstep-arena/shared';
import { type Contact, teleport } from '@lockstep-arena/shared/physics';
import { CRATE_SIZE, forwardOf, type GameTick, type Player, type State } from './declaration.ts';

const TOWERS = [-1, 1].flatMap((x) => [-1, 1].map((z) => ({ x: x * fx(8), z: z * fx('4.5') })));
const SPIN_EACH_SECOND = degrees(70);
const LINE_UP_X = fx('11.5');
/** Across the pitch, for each of a team in turn. */
const LINE_UP_Z = [1, -1, 3, -3, 5, -5, 7, -7].map((z) => fx(z));

export function startRound(state: State, tick: GameTick): void {
  state.goals.fill(0);
  state.ticksLeft = tick.settings.roundTime;
  state.blocks.clear();
  for (const block of tick.settings.halfPitch) {
    const spinY = block.kind === 'spinner' ? quotient(SPIN_EACH_SECOND, tick.ticksPerSecond) : 0;
    for (const side of [1, -1]) state.blocks.add({ ...block, x: side * block.x, z: side * block.z, spinY });
  }
  kickOff(state, tick);
}

function kickOff(state: State, { settings }: GameTick): void {
  state.cheerTicks = 0;
  state.lastTouches.fill(0);
  state.balls.clear();
  state.balls.add({ y: fx(6) });
  state.crates.clear();
  for (const { x, z } of TOWERS) {
    for (let y = CRATE_SIZE >> 1; y < settings.towerHeight * CRATE_SIZE; y += CRATE_SIZE)
      for (const offset of [fx('-0.6'), fx('0.6')]) state.crates.add({ x, y, z: z + offset });
  }
  for (const player of state.players) lineUp(state, player);
}

/** Each team's line is the other's, turned round, so that neither is nearer to the ball. */
export function lineUp({ players }: State, player: Player): void {
  const place = [...players].filter(({ team }) => team === player.team).indexOf(player);
  const forward = forwardOf(player.team);
  teleport(player, { x: -forward * LINE_UP_X, y: fx(1), z: forward * LINE_UP_Z[place] });
  player.facing = player.team * HALF_TURN;
}

/** The goals are the only sensors. */
export function scoreGoals(state: State, contacts: Contact[], tick: GameTick): void {
  for (const { row: goal, other, isStart } of contacts) {
    if (!isStart || !state.balls.get(other.id) || state.cheerTicks > 0) continue;
    const team = goal.x > 0 ? 0 : 1;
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
