// Push the others off the ring. This file is all of the rules: first what the game has, then what happens on each tick.
import {
  angle,
  angleOf,
  choosable,
  cos,
  defineGame,
  type Fixed,
  fixed,
  fx,
  type InputOf,
  int,
  length,
  mul,
  pulse,
  quotient,
  rescale,
  rowId,
  type RowOf,
  setting,
  sin,
  type StateOf,
  table,
  teleports,
  type Tick,
} from '@lockstep-arena/shared';

const SEATS = 8;
/** A stick pushed all the way. */
export const FULL_MOVE = 7;
export const BODY_RADIUS = fx('0.8');
/** The share of its speed that a wrestler keeps from one tick to the next. */
const GRIP = fx('0.96');
/** Two that touch part a little faster than they met. */
const BOUNCE = fx('1.1');
/** The share of their overlap that parts two who merely lean on each other. */
const SPRING = fx('0.125');
const PIT_DEPTH = fx(-12);

/** A better bot sees the edge coming from more ticks away, and is quicker to charge when a rival is near. */
export const BOT_SKILLS = {
  easy: { foresight: 0, dashChance: fx('0.005') },
  normal: { foresight: 8, dashChance: fx('0.04') },
  hard: { foresight: 16, dashChance: fx('0.5') },
};
const BOT_DASH_REACH = fx(3);

const declaration = {
  // What a player holds or presses. It is all that crosses the network.
  input: {
    moveX: int(-FULL_MOVE, FULL_MOVE),
    moveZ: int(-FULL_MOVE, FULL_MOVE),
    dash: pulse,
  },
  // The world. Every player's copy of it is the same.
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
      /** How well a bot plays this wrestler. */
      foresight: int(0),
      dashChance: fixed,
    }),
    winner: rowId,
    /** Until the next round; 0 while one is being played. */
    restTicks: int(0),
  },
  // The numbers are the default, the least and the greatest. A link may set those that are choosable.
  settings: {
    ringRadius: choosable(setting.fixed(8, 4, 20)),
    scoreLimit: choosable(setting.int(5, 1, 99)),
    /** Bots play in this many seats, until people take them. */
    bots: choosable(setting.int(3, 0, SEATS)),
    botLevel: choosable(setting.oneOf('normal', 'easy', 'hard')),
    push: setting.acceleration(14, 1, 60),
    dashSpeed: setting.speed(11, 1, 20),
    dashCooldown: setting.seconds('1.2', 0, 10),
    fallSpeed: setting.speed(10, 1, 60),
    creditTime: setting.seconds(3, 1, 60),
    restTime: setting.seconds(4, 1, 60),
  },
  // What the view hears of, for sounds and sparks.
  events: {
    dashed: { x: fixed, y: fixed, z: fixed },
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
  sharesScreen: true,
  framesPerSecond: 20,
  ticksPerFrame: 2,
  ...declaration,
  step(state, tick) {
    fillSeats(state, tick);
    for (const wrestler of state.wrestlers) steer(wrestler, inputOf(state, wrestler, tick), tick);
    for (const wrestler of state.wrestlers) slide(wrestler);
    bumpAll(state, tick);
    for (const wrestler of state.wrestlers) fall(state, wrestler, tick);
    for (const wrestler of state.wrestlers) forgetPush(wrestler);
    if (state.restTicks === 0) judge(state, tick);
    else rest(state, tick);
  },
});

// Coming and going

function fillSeats(state: World, tick: GameTick): void {
  // Whoever takes over a seat gets a new row, and so inherits no score and no credit.
  for (const wrestler of state.wrestlers) {
    const changesHands = tick.joins.includes(wrestler.seat) || tick.leaves.includes(wrestler.seat);
    if (changesHands) state.wrestlers.remove(wrestler);
  }

  for (let seat = 0; seat < SEATS; seat++) {
    const isPlayed = tick.seats[seat] !== 'empty' || seat < tick.settings.bots;
    const hasWrestler = state.wrestlers.find((wrestler) => wrestler.seat === seat);
    if (!isPlayed || hasWrestler) continue;
    const newcomer = state.wrestlers.add({ seat, ...BOT_SKILLS[tick.settings.botLevel] });
    if (newcomer) putOnRing(newcomer, tick);
  }
}

function putOnRing(wrestler: Wrestler, tick: GameTick): void {
  const reach = mul(tick.settings.ringRadius, fx('0.5'));
  wrestler.x = tick.random.between(-reach, reach);
  wrestler.y = 0;
  wrestler.z = tick.random.between(-reach, reach);
  wrestler.vx = 0;
  wrestler.vz = 0;
  wrestler.pushedBy = 0;
  wrestler.teleports += 1;
}

// Moving

/** A bot plays for an empty seat, and for anyone who is away. */
function inputOf(state: World, wrestler: Wrestler, tick: GameTick): Input {
  if (tick.seats[wrestler.seat] === 'present') return tick.inputs[wrestler.seat];
  return botInput(state, wrestler, tick);
}

function steer(wrestler: Wrestler, input: Input, tick: GameTick): void {
  if (wrestler.dashCooldown > 0) wrestler.dashCooldown -= 1;
  if (isFalling(wrestler)) return;

  if (input.moveX !== 0 || input.moveZ !== 0) {
    wrestler.facing = angleOf(input.moveX, input.moveZ);
    speedUp(wrestler, tick.settings.push);
  }
  if (input.dash && wrestler.dashCooldown === 0) {
    wrestler.dashCooldown = tick.settings.dashCooldown;
    speedUp(wrestler, tick.settings.dashSpeed);
    tick.emit('dashed', wrestler);
  }
}

function speedUp(wrestler: Wrestler, speed: Fixed): void {
  wrestler.vx += mul(cos(wrestler.facing), speed);
  wrestler.vz += mul(sin(wrestler.facing), speed);
}

function slide(wrestler: Wrestler): void {
  wrestler.x += wrestler.vx;
  wrestler.z += wrestler.vz;
  wrestler.vx = mul(wrestler.vx, GRIP);
  wrestler.vz = mul(wrestler.vz, GRIP);
}

// Pushing

function bumpAll(state: World, tick: GameTick): void {
  for (const a of state.wrestlers) {
    for (const b of state.wrestlers) {
      if (a.id < b.id && !isFalling(a) && !isFalling(b)) bump(a, b, tick);
    }
  }
}

/** Two that touch bounce apart. */
function bump(a: Wrestler, b: Wrestler, tick: GameTick): void {
  const dx = b.x - a.x;
  const dz = b.z - a.z;
  const gap = length(dx, dz);
  const overlap = 2 * BODY_RADIUS - gap;
  if (overlap <= 0) return;

  const closingSpeed = rescale(dx, gap, a.vx - b.vx) + rescale(dz, gap, a.vz - b.vz);
  const force = mul(Math.max(0, closingSpeed), BOUNCE) + mul(overlap, SPRING);
  const pushX = rescale(dx, gap, force);
  const pushZ = rescale(dz, gap, force);
  shove(a, b, -pushX, -pushZ, tick);
  shove(b, a, pushX, pushZ, tick);

  const contact = { x: a.x + quotient(dx, 2), y: BODY_RADIUS, z: a.z + quotient(dz, 2) };
  if (closingSpeed > 0) tick.emit('bumped', { ...contact, force });
}

function shove(wrestler: Wrestler, pusher: Wrestler, pushX: Fixed, pushZ: Fixed, tick: GameTick): void {
  wrestler.vx += pushX;
  wrestler.vz += pushZ;
  wrestler.pushedBy = pusher.id;
  wrestler.creditTicks = tick.settings.creditTime;
}

/** A push stops counting once its victim has stayed on the ring for long enough. */
function forgetPush(wrestler: Wrestler): void {
  if (wrestler.creditTicks > 0) wrestler.creditTicks -= 1;
  else wrestler.pushedBy = 0;
}

// Falling and scoring

function isFalling(wrestler: Wrestler): boolean {
  return wrestler.y < 0;
}

/** Whoever crosses the edge drops, and starts again from the bottom of the pit. */
function fall(state: World, wrestler: Wrestler, tick: GameTick): void {
  if (!isFalling(wrestler)) {
    const isOnRing = length(wrestler.x, wrestler.z) <= tick.settings.ringRadius;
    if (isOnRing) return;
    scoreFall(state, wrestler, tick);
  }
  wrestler.y -= tick.settings.fallSpeed;
  if (wrestler.y <= PIT_DEPTH) putOnRing(wrestler, tick);
}

function scoreFall(state: World, fallen: Wrestler, tick: GameTick): void {
  const pusher = state.wrestlers.get(fallen.pushedBy);
  if (pusher && state.restTicks === 0) pusher.score += 1;
  tick.emit('fell', { wrestler: fallen.id, pusher: fallen.pushedBy });
}

/** The first to the score limit wins the round. */
function judge(state: World, tick: GameTick): void {
  const winner = state.wrestlers.find((wrestler) => wrestler.score >= tick.settings.scoreLimit);
  if (!winner) return;
  state.winner = winner.id;
  state.restTicks = tick.settings.restTime;
}

/** The winner is shown for a while, and then all start again. */
function rest(state: World, tick: GameTick): void {
  state.restTicks -= 1;
  if (state.restTicks > 0) return;
  state.winner = 0;
  for (const wrestler of state.wrestlers) {
    wrestler.score = 0;
    putOnRing(wrestler, tick);
  }
}

// Bots

/** Charges the nearest rival, unless it is about to slide off the ring. */
function botInput(state: World, bot: Wrestler, tick: GameTick): Input {
  const { foresight, dashChance } = bot;
  const soonFromMiddle = length(bot.x + bot.vx * foresight, bot.z + bot.vz * foresight);
  const isInDanger = soonFromMiddle > tick.settings.ringRadius - BODY_RADIUS;
  const rival = nearestRival(state, bot);
  if (isInDanger || !rival) return headFor(bot, 0, 0, false);

  const dash = gapBetween(bot, rival) < BOT_DASH_REACH && tick.random.chance(dashChance);
  return headFor(bot, rival.x, rival.z, dash);
}

function nearestRival(state: World, bot: Wrestler): Wrestler | undefined {
  let nearest: Wrestler | undefined;
  for (const other of state.wrestlers) {
    if (other === bot || isFalling(other)) continue;
    if (!nearest || gapBetween(bot, other) < gapBetween(bot, nearest)) nearest = other;
  }
  return nearest;
}

function gapBetween(a: Wrestler, b: Wrestler): Fixed {
  return length(b.x - a.x, b.z - a.z);
}

function headFor(bot: Wrestler, x: Fixed, z: Fixed, dash: boolean): Input {
  const gap = length(x - bot.x, z - bot.z);
  return { moveX: rescale(x - bot.x, gap, FULL_MOVE), moveZ: rescale(z - bot.z, gap, FULL_MOVE), dash };
}
