import { degrees, fx, HALF_TURN, quotient, seatBits } from '@lockstep-arena/shared';
import { type Contact, teleport } from '@lockstep-arena/shared/physics';
import { CRATE_SIZE, forwardOf, type GameTick, lobby, type Player, type State } from './declaration.ts';

const TOWERS = [-1, 1].flatMap((x) => [-1, 1].map((z) => ({ x: x * fx(8), z: z * fx('4.5') })));
const SPIN_EACH_SECOND = degrees(70);

export function startRound(state: State, tick: GameTick): void {
  state.goals.fill(0);
  state.ticksLeft = tick.settings.roundTime;
  state.players.clear();
  state.blocks.clear();
  for (const block of tick.settings.halfPitch) {
    const spinY = block.kind === 'spinner' ? quotient(SPIN_EACH_SECOND, tick.ticksPerSecond) : 0;
    for (const side of [1, -1]) state.blocks.add({ ...block, x: side * block.x, z: side * block.z, spinY });
  }
  kickOff(state, tick);
}

function kickOff(state: State, { settings }: GameTick): void {
  state.cheerTicks = 0;
  state.balls.clear();
  state.balls.add({ y: fx(6) });
  state.crates.clear();
  for (const { x, z } of TOWERS) {
    for (let y = CRATE_SIZE >> 1; y < settings.towerHeight * CRATE_SIZE; y += CRATE_SIZE)
      for (const offset of [fx('-0.6'), fx('0.6')]) state.crates.add({ x, y, z: z + offset });
  }
  for (const player of state.players) lineUp(player);
}

function lineUp(player: Player): void {
  teleport(player, { x: -forwardOf(player.team) * fx('11.5'), y: fx(1), z: player.seat * fx(2) - fx(7) });
  player.facing = player.team * HALF_TURN;
}

/** Everyone in the play has a player, and bots in empty seats make up the teams. */
export function fillTeams(state: State, { seats, joins, leaves, settings }: GameTick): void {
  const { players } = state;
  const sizeOf = (team: number): number => [...players].filter((player) => player.team === team).length;
  for (const player of players) {
    const { seat, team } = player;
    const isSpare = seats[seat] === 'empty' && (sizeOf(team) > settings.teamSize || lobby.isOut(state, seat));
    if (isSpare || joins.includes(seat) || leaves.includes(seat)) players.remove(player);
  }
  seats.forEach((presence, seat) => {
    if (players.find((player) => player.seat === seat) || lobby.isOut(state, seat)) return;
    const team =
      presence === 'empty'
        ? [0, 1].find((each) => sizeOf(each) < settings.teamSize)
        : lobby.teamOf(state, seat);
    const player = team === undefined ? undefined : players.add({ seat, team });
    if (player) lineUp(player);
  });
}

/** The goals are the only sensors. */
export function scoreGoals(state: State, contacts: Contact[], tick: GameTick): void {
  for (const { row: goal, other, isStart } of contacts) {
    if (!isStart || !state.balls.get(other.id) || state.cheerTicks > 0) continue;
    const team = goal.x > 0 ? 0 : 1;
    state.goals[team] += 1;
    state.cheerTicks = tick.settings.cheerTime;
    tick.emit('scored', { ...other, team });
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
  if (state.ticksLeft === 0 || Math.max(...state.goals) >= tick.settings.goalsToWin) finish(state, tick);
  else if (state.cheerTicks === 1 || ball.y < 0) kickOff(state, tick);
}

function finish(state: State, tick: GameTick): void {
  const [red, blue] = state.goals;
  const winningTeam = red === blue ? -1 : Number(blue > red);
  const people = [...state.players].filter(({ seat }) => tick.seats[seat] !== 'empty');
  const winnerSeats = seatBits(people.filter(({ team }) => team === winningTeam));
  tick.emit('result', { winningTeam, red, blue, playerSeats: seatBits(people), winnerSeats });
  lobby.finish(state, tick, { team: winningTeam });
}
