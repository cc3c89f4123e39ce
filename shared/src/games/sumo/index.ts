// Push the others off the ring. This file is all of the rules.
import { addedLater, choosable, defineGame, setting, table } from '@lockstep-arena/shared';
import { angle, fixed, int, pulse, rowId, teleports } from '@lockstep-arena/shared';
import { angleOf, cos, fx, length, mul, rescale, sin } from '@lockstep-arena/shared';
import type { InputOf, RowOf, StateOf, Tick, Vector } from '@lockstep-arena/shared';

const SEATS = 8;
/** Bots keep this many seats warm, so that the first player has someone to push. */
const BOT_SEATS = 3;
export const BODY_RADIUS = fx('0.8');
const GRIP = fx('0.96');
const PIT_DEPTH = fx(-12);

const motion = { vx: fixed, vz: fixed, facing: angle, teleports, dashCooldown: int(0) };
const place = { x: fixed, y: fixed, z: fixed };
const scoring = { pushedBy: rowId, creditTicks: int(0), score: int(0) };
const declaration = {
  input: { moveX: int(-7, 7), moveZ: int(-7, 7), dash: pulse },
  state: {
    wrestlers: table(SEATS, { seat: int(0, SEATS - 1), ...place, ...motion, ...scoring }),
    winner: rowId,
    restTicks: int(0),
  },
  settings: {
    ringRadius: choosable(setting.fixed(8, 4, 20)),
    push: setting.acceleration(14, 1, 60),
    dashSpeed: setting.speed(11, 1, 20),
    dashCooldown: setting.seconds('1.2', 0, 10),
    fallSpeed: setting.speed(10, 1, 60),
    /** Replays from before there were rounds play without them: no winner, and a push counts for ever. */
    hasRounds: addedLater(setting.flag(true), false),
    scoreLimit: choosable(setting.int(5, 1, 99)),
    creditTime: setting.seconds(3, 1, 60),
    restTime: setting.seconds(4, 1, 60),
  },
  events: { bumped: { ...place, force: fixed }, fell: { wrestler: rowId, pusher: rowId } },
};

type World = StateOf<typeof declaration>;
type Wrestler = RowOf<typeof declaration, 'wrestlers'>;
type Input = InputOf<typeof declaration>;
type GameTick = Tick<typeof declaration>;

export const sumoGame = defineGame({
  id: 'sumo',
  seats: SEATS,
  framesPerSecond: 20,
  ticksPerFrame: 2,
  ...declaration,
  step(state, tick) {
    fillSeats(state, tick);
    for (const wrestler of state.wrestlers) steer(state, wrestler, tick);
    for (const a of state.wrestlers) for (const b of state.wrestlers) if (a.id < b.id) bump(a, b, tick);
    for (const wrestler of state.wrestlers) fall(state, wrestler, tick);
    if (tick.settings.hasRounds) runRound(state, tick);
  },
});

function fillSeats({ wrestlers }: World, tick: GameTick): void {
  tick.seats.forEach((presence, seat) => {
    const wrestler = wrestlers.find((row) => row.seat === seat);
    const isNeeded = presence !== 'empty' || seat < BOT_SEATS;
    // Whoever takes over a seat gets a new row, and so inherits no score and no credit.
    const isTakenOver = tick.settings.hasRounds && [...tick.joins, ...tick.leaves].includes(seat);
    if (wrestler && tick.joins.includes(seat)) wrestler.score = 0;
    if (wrestler && (!isNeeded || isTakenOver)) wrestlers.remove(wrestler);
    if (isNeeded && (!wrestler || isTakenOver)) wrestlers.add({ seat, ...startingPlace(tick) });
  });
}

function startingPlace({ random, settings }: GameTick): Vector {
  const reach = settings.ringRadius >> 1;
  return { x: random.between(-reach, reach), y: 0, z: random.between(-reach, reach) };
}

function steer(state: World, wrestler: Wrestler, tick: GameTick): void {
  const { settings } = tick;
  const { moveX, moveZ, dash } =
    tick.seats[wrestler.seat] === 'present' ? tick.inputs[wrestler.seat] : botInput(state, wrestler, tick);
  const isMoving = moveX !== 0 || moveZ !== 0;
  const isDashing = dash && wrestler.dashCooldown === 0;
  const push = wrestler.y < 0 ? 0 : isDashing ? settings.dashSpeed : isMoving ? settings.push : 0;
  if (isMoving) wrestler.facing = angleOf(moveX, moveZ);
  wrestler.dashCooldown = isDashing ? settings.dashCooldown : Math.max(0, wrestler.dashCooldown - 1);
  wrestler.vx = mul(wrestler.vx, GRIP) + mul(cos(wrestler.facing), push);
  wrestler.vz = mul(wrestler.vz, GRIP) + mul(sin(wrestler.facing), push);
  wrestler.x += wrestler.vx;
  wrestler.z += wrestler.vz;
}

/** Heads for the nearest rival, and now and then charges. */
function botInput({ wrestlers }: World, bot: Wrestler, tick: GameTick): Input {
  const others = [...wrestlers].filter((other) => other !== bot && other.y === 0);
  const gapTo = ({ x, z }: { x: number; z: number }): number => length(x - bot.x, z - bot.z);
  const goal = others.toSorted((a, b) => gapTo(a) - gapTo(b)).at(0) ?? { x: 0, z: 0 };
  const [moveX, moveZ] = [goal.x - bot.x, goal.z - bot.z].map((gap) => rescale(gap, gapTo(goal), 7));
  return { moveX, moveZ, dash: tick.random.chance(fx('0.015')) };
}

/** Two that touch bounce apart, a little harder than they met. */
function bump(a: Wrestler, b: Wrestler, tick: GameTick): void {
  const [dx, dz] = [b.x - a.x, b.z - a.z];
  const gap = length(dx, dz);
  if (gap >= 2 * BODY_RADIUS || a.y < 0 || b.y < 0) return;
  const closingSpeed = rescale(dx, gap, a.vx - b.vx) + rescale(dz, gap, a.vz - b.vz);
  const force = mul(Math.max(0, closingSpeed), fx('1.1')) + ((2 * BODY_RADIUS - gap) >> 3);
  const [pushX, pushZ] = [rescale(dx, gap, force), rescale(dz, gap, force)];
  Object.assign(a, { vx: a.vx - pushX, vz: a.vz - pushZ, pushedBy: b.id });
  Object.assign(b, { vx: b.vx + pushX, vz: b.vz + pushZ, pushedBy: a.id });
  a.creditTicks = b.creditTicks = tick.settings.creditTime;
  tick.emit('bumped', { x: a.x, y: 0, z: a.z, force });
}

function fall({ wrestlers, restTicks }: World, wrestler: Wrestler, tick: GameTick): void {
  if (wrestler.y < 0 || length(wrestler.x, wrestler.z) > tick.settings.ringRadius)
    wrestler.y -= tick.settings.fallSpeed;
  if (wrestler.y > PIT_DEPTH) return;
  const pusher = wrestlers.get(wrestler.pushedBy);
  if (pusher && restTicks === 0) pusher.score += 1;
  tick.emit('fell', { wrestler: wrestler.id, pusher: wrestler.pushedBy });
  putBack(wrestler, tick);
}

function putBack(wrestler: Wrestler, tick: GameTick): void {
  Object.assign(wrestler, startingPlace(tick), { vx: 0, vz: 0, pushedBy: 0 });
  wrestler.teleports += 1;
}

/** A push is forgotten by whoever stays on the ring. The first to the score limit wins, and all start again. */
function runRound(state: World, tick: GameTick): void {
  for (const wrestler of state.wrestlers)
    if (wrestler.pushedBy && wrestler.y === 0 && --wrestler.creditTicks === 0) wrestler.pushedBy = 0;
  if (state.restTicks === 0) {
    state.winner = state.wrestlers.find(({ score }) => score >= tick.settings.scoreLimit)?.id ?? 0;
    if (state.winner) state.restTicks = tick.settings.restTime;
  } else if (--state.restTicks === 0) {
    for (const wrestler of state.wrestlers) putBack(Object.assign(wrestler, { score: 0 }), tick);
  }
}
