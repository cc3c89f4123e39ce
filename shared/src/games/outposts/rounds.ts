import { fx, quotient } from '@lockstep-arena/shared';
import type { Ending } from '@lockstep-arena/shared/lobby';
import { sideOf } from './checks.ts';
import { hurt } from './combat.ts';
import type { Building, Outposts, World } from './declaration.ts';
import { baseOf, firstRallyOf, MAP, musterOf, POST_CELLS, ROCKS } from './map.ts';
import { cellsUnder, erect, raise } from './orders.ts';
import { postsHeldBy } from './posts.ts';
import type { GameTick } from './scratch.ts';
import { BASE_INCOME, NOBODY, PLUNDER, UNIT_KINDS } from './tuning.ts';

type Reason = NonNullable<Ending<Outposts>['reason']>;

/** Bases crumble so many times as fast once only bots are left, so that nobody waits long for them. */
const HASTE = 20;
/** From the middle of a base, as far as an archer can shoot at its corner. */
const SIEGE_RANGE = fx(15);

export function startRound(world: World, tick: GameTick): void {
  const { armies, gold, teams } = tick.settings;
  for (const cell of [...world.buildings].flatMap(cellsUnder)) world.tiles[cell] = 'open';
  for (const rows of [world.sides, world.posts, world.buildings, world.units]) rows.clear();
  for (const cell of ROCKS) world.tiles[cell] = 'rock';
  for (const cell of POST_CELLS) world.posts.add({ ...MAP.centreOf(cell), seat: NOBODY, claimant: NOBODY });
  for (const { seat, team } of tick.players.toSorted((a, b) => a.seat - b.seat)) {
    const { x, z } = firstRallyOf(seat);
    world.sides.add({ seat, team: teams ? team : seat, gold, income: BASE_INCOME, rallyX: x, rallyZ: z });
    erect(world, seat, 'base', baseOf(seat), tick);
  }
  for (const side of world.sides) {
    for (let index = 0; index < quotient(armies, world.sides.count); index++)
      raise(world, side, UNIT_KINDS[index % UNIT_KINDS.length], musterOf(side.seat, index), tick);
  }
}

function whyBasesCrumble(world: World, tick: GameTick): Reason | undefined {
  const people = tick.players.filter(({ driver }) => driver !== 'bot');
  if (people.length > 0 && people.every(({ seat }) => sideOf(world, seat)?.isOut)) return 'onlyBots';
  return tick.number - world.lobbySince >= tick.settings.suddenDeath ? 'suddenDeath' : undefined;
}

export function crumbleBases(world: World, tick: GameTick): void {
  const reason = whyBasesCrumble(world, tick);
  if (!reason) return;
  const damage = tick.settings.crumble * (reason === 'onlyBots' ? HASTE : 1);
  const most = Math.max(...[...world.sides].map(({ seat }) => postsHeldBy(world, seat)));
  for (const base of world.buildings)
    if (base.kind === 'base') base.health -= damage * (1 + most - postsHeldBy(world, base.seat));
}

/** Bases that fall on one tick do so in an order drawn by lot, and the last team's always stand. */
export function judgeRound(world: World, tick: GameTick): void {
  const fallen: Building[] = [];
  for (const each of world.buildings) if (each.health <= 0 && each.kind === 'base') fallen.push(each);
  if (fallen.length === 0) return;
  const reason = whyBasesCrumble(world, tick) ?? 'conquest';
  while (fallen.length > 0 && world.lobbyPhase === 'playing') {
    const [base] = fallen.splice(tick.random.between(0, fallen.length - 1), 1);
    putOut(world, base, tick);
    finishIfWon(world, reason, tick);
  }
  for (const base of fallen) base.health = 1;
}

/** A side that loses its base loses all, and leaves a post there. The enemy at its gate takes the spoils. */
function putOut(world: World, base: Building, tick: GameTick): void {
  const { seat, x, z } = base;
  const { units, teams } = tick.scratch;
  const nearest = sideOf(world, units.nearestEnemy(base, SIEGE_RANGE, teams[seat])?.seat);
  const victor = nearest?.isOut ? undefined : nearest;
  for (const rows of [world.units, world.buildings])
    for (const row of rows) if (row.seat === seat) hurt(row, row.health, tick);
  for (const side of world.sides) side.isOut ||= side.seat === seat;
  world.posts.add({ x, z, seat, claimant: NOBODY });
  for (const post of world.posts) if (post.seat === seat) post.seat = victor?.seat ?? NOBODY;
  if (victor) victor.gold += PLUNDER;
  tick.emit('out', { x, z, seat, victor: victor?.seat ?? NOBODY });
}

/** A team's score is the bases that it has left. */
function finishIfWon(world: World, reason: Reason, tick: GameTick): void {
  const standing = [...world.sides].filter(({ isOut }) => !isOut);
  const [{ seat, team }] = standing;
  if (standing.some((side) => side.team !== team)) return;
  const scores = [0, 1].map((each) => (each === team ? standing.length : 0));
  tick.finish(tick.settings.teams ? { team, scores, reason } : { seat, reason });
}
