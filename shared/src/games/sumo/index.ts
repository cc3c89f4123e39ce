// Push the others off the ring. This file is all of the rules.
import {
  angle,
  angleOf,
  choosable,
  cos,
  defineGame,
  fixed,
  fx,
  type InputOf,
  int,
  length,
  mul,
  pulse,
  rescale,
  rowId,
  type RowOf,
  setting,
  sin,
  type StateOf,
  table,
  teleports,
  type Tick,
  type Vector,
} from '@lockstep-arena/shared';

const SEATS = 8;
/** Bots keep this many seats warm, so that the first player has someone to push. */
const BOT_SEATS = 3;
/** A stick pushed all the way. */
export const FULL_MOVE = 7;
export const BODY_RADIUS = fx('0.8');
/** The share of its speed that a wrestler keeps from one tick to the next. */
const GRIP = fx('0.96');
/** Two that touch part a little faster than they met. */
const BOUNCE = fx('1.1');
const PIT_DEPTH = fx(-12);
const BOT_DASH_CHANCE = fx('0.015');

const declaration = {
  input: {
    moveX: int(-FULL_MOVE, FULL_MOVE),
    moveZ: int(-FULL_MOVE, FULL_MOVE),
    dash: pulse,
  },
  state: {
    wrestlers: table(SEATS, {
      seat: int(0, SEATS - 1),
      x: fixed,
      /** 0 on the ring, and less while falling. */
      y: fixed,
      z: fixed,
      vx: fixed,
      vz: fixed,
      facing: angle,
      teleports,
      dashCooldown: int(0),
      /** Who scores if this one falls within `creditTicks`. */
      pushedBy: rowId,
      creditTicks: int(0),
      score: int(0),
    }),
    winner: rowId,
    /** Until the next round; 0 while one is being played. */
    restTicks: int(0),
  },
  // The numbers are the default, the least and the greatest.
  settings: {
    ringRadius: choosable(setting.fixed(8, 4, 20)),
    push: setting.acceleration(14, 1, 60),
    dashSpeed: setting.speed(11, 1, 20),
    dashCooldown: setting.seconds('1.2', 0, 10),
    fallSpeed: setting.speed(10, 1, 60),
    scoreLimit: choosable(setting.int(5, 1, 99)),
    creditTime: setting.seconds(3, 1, 60),
    restTime: setting.seconds(4, 1, 60),
  },
  events: {
    bumped: { x: fixed, y: fixed, z: fixed, force: fixed },
    fell: { wrestler: rowId, pusher: rowId },
  },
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
    for (const wrestler of state.wrestlers) move(state, wrestler, tick);
    for (const a of state.wrestlers) {
      for (const b of state.wrestlers) if (a.id < b.id) bump(a, b, tick);
    }
    for (const wrestler of state.wrestlers) fall(state, wrestler, tick);
    for (const wrestler of state.wrestlers) forgetPush(wrestler);
    if (state.restTicks === 0) judge(state, tick);
    else rest(state, tick);
  },
});

function fillSeats({ wrestlers }: World, tick: GameTick): void {
  // Whoever takes over a seat gets a new row, and so inherits no score and no credit.
  for (const wrestler of wrestlers) {
    const { seat } = wrestler;
    if (tick.joins.includes(seat) || tick.leaves.includes(seat)) wrestlers.remove(wrestler);
  }
  for (let seat = 0; seat < SEATS; seat++) {
    const isNeeded = tick.seats[seat] !== 'empty' || seat < BOT_SEATS;
    if (isNeeded && !wrestlers.find((row) => row.seat === seat)) {
      wrestlers.add({ seat, ...startingPosition(tick) });
    }
  }
}

function startingPosition({ random, settings }: GameTick): Vector {
  const reach = mul(settings.ringRadius, fx('0.5'));
  return { x: random.between(-reach, reach), y: 0, z: random.between(-reach, reach) };
}

function isFalling(wrestler: Wrestler): boolean {
  return wrestler.y < 0;
}

function move(state: World, wrestler: Wrestler, tick: GameTick): void {
  const { settings } = tick;
  const isPlayer = tick.seats[wrestler.seat] === 'present';
  const input = isPlayer ? tick.inputs[wrestler.seat] : botInput(state, wrestler, tick);

  let push = 0;
  if (input.moveX !== 0 || input.moveZ !== 0) {
    wrestler.facing = angleOf(input.moveX, input.moveZ);
    push = settings.push;
  }
  if (wrestler.dashCooldown > 0) {
    wrestler.dashCooldown -= 1;
  } else if (input.dash) {
    wrestler.dashCooldown = settings.dashCooldown;
    push = settings.dashSpeed;
  }
  if (isFalling(wrestler)) push = 0;

  wrestler.vx = mul(wrestler.vx, GRIP) + mul(cos(wrestler.facing), push);
  wrestler.vz = mul(wrestler.vz, GRIP) + mul(sin(wrestler.facing), push);
  wrestler.x += wrestler.vx;
  wrestler.z += wrestler.vz;
}

/** Heads for the nearest rival, or else for the middle, and now and then charges. */
function botInput({ wrestlers }: World, bot: Wrestler, tick: GameTick): Input {
  const gapTo = (goal: Vector): number => length(goal.x - bot.x, goal.z - bot.z);
  const rivals = [...wrestlers].filter((other) => other !== bot && !isFalling(other));
  const nearest = rivals.toSorted((a, b) => gapTo(a) - gapTo(b)).at(0);
  const goal = nearest ?? { x: 0, y: 0, z: 0 };
  return {
    moveX: rescale(goal.x - bot.x, gapTo(goal), FULL_MOVE),
    moveZ: rescale(goal.z - bot.z, gapTo(goal), FULL_MOVE),
    dash: tick.random.chance(BOT_DASH_CHANCE),
  };
}

/** Two that touch bounce apart. */
function bump(a: Wrestler, b: Wrestler, tick: GameTick): void {
  const dx = b.x - a.x;
  const dz = b.z - a.z;
  const gap = length(dx, dz);
  const overlap = 2 * BODY_RADIUS - gap;
  if (overlap <= 0 || isFalling(a) || isFalling(b)) return;

  const closingSpeed = rescale(dx, gap, a.vx - b.vx) + rescale(dz, gap, a.vz - b.vz);
  const force = mul(Math.max(0, closingSpeed), BOUNCE) + mul(overlap, fx('0.125'));
  const pushX = rescale(dx, gap, force);
  const pushZ = rescale(dz, gap, force);
  shove(a, b, -pushX, -pushZ, tick);
  shove(b, a, pushX, pushZ, tick);
  tick.emit('bumped', { x: a.x, y: 0, z: a.z, force });
}

function shove(wrestler: Wrestler, pusher: Wrestler, pushX: number, pushZ: number, tick: GameTick): void {
  wrestler.vx += pushX;
  wrestler.vz += pushZ;
  wrestler.pushedBy = pusher.id;
  wrestler.creditTicks = tick.settings.creditTime;
}

/** Whoever is off the ring drops. At the bottom, their pusher scores and they start again. */
function fall(state: World, wrestler: Wrestler, tick: GameTick): void {
  const isOffTheRing = length(wrestler.x, wrestler.z) > tick.settings.ringRadius;
  if (isOffTheRing || isFalling(wrestler)) wrestler.y -= tick.settings.fallSpeed;
  if (wrestler.y > PIT_DEPTH) return;

  const pusher = state.wrestlers.get(wrestler.pushedBy);
  if (pusher && state.restTicks === 0) pusher.score += 1;
  tick.emit('fell', { wrestler: wrestler.id, pusher: wrestler.pushedBy });
  putBack(wrestler, tick);
}

function putBack(wrestler: Wrestler, tick: GameTick): void {
  Object.assign(wrestler, startingPosition(tick), { vx: 0, vz: 0, pushedBy: 0 });
  wrestler.teleports += 1;
}

/** A push stops counting once its victim has stayed on the ring for long enough. */
function forgetPush(wrestler: Wrestler): void {
  if (wrestler.pushedBy === 0 || isFalling(wrestler)) return;
  wrestler.creditTicks -= 1;
  if (wrestler.creditTicks === 0) wrestler.pushedBy = 0;
}

/** The first to the score limit wins the round. */
function judge(state: World, { settings }: GameTick): void {
  const winner = state.wrestlers.find(({ score }) => score >= settings.scoreLimit);
  if (!winner) return;
  state.winner = winner.id;
  state.restTicks = settings.restTime;
}

/** The winner is shown for a while, and then all start again. */
function rest(state: World, tick: GameTick): void {
  state.restTicks -= 1;
  if (state.restTicks > 0) return;
  state.winner = 0;
  for (const wrestler of state.wrestlers) {
    wrestler.score = 0;
    putBack(wrestler, tick);
  }
}
