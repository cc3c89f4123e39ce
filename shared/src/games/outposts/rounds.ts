import { quotient } from '@lockstep-arena/shared';
import type { World } from './declaration.ts';
import { baseOf, firstRallyOf, MAP, musterOf, POST_CELLS, ROCKS } from './map.ts';
import { erect, raise } from './orders.ts';
import { postsHeldBy } from './posts.ts';
import type { GameTick } from './scratch.ts';
import { BASE_INCOME, NOBODY, REMATCH_SECONDS, UNIT_KINDS } from './tuning.ts';

/** What a base loses each second in sudden death, and as much again for each post that it is behind the leader. */
const CRUMBLE = 25;

export function openRound(world: World, tick: GameTick): void {
  const { armies, gold, sides } = tick.settings;
  Object.assign(world, { round: world.round + 1, since: tick.number, winner: NOBODY });
  for (const rows of [world.sides, world.posts, world.buildings, world.units]) rows.clear();
  world.wantsRematch.fill(false);
  for (const [cell, tile] of world.tiles.entries()) if (tile === 'built') world.tiles[cell] = 'open';
  for (const cell of ROCKS) world.tiles[cell] = 'rock';
  for (const cell of POST_CELLS) world.posts.add({ ...MAP.centreOf(cell), seat: NOBODY, claimant: NOBODY });
  for (const [seat, presence] of tick.seats.entries()) {
    if (seat >= sides && presence === 'empty') continue;
    const { x, z } = firstRallyOf(seat);
    world.sides.add({ seat, team: seat, gold, income: BASE_INCOME, rallyX: x, rallyZ: z });
    erect(world, seat, 'base', baseOf(seat), tick);
  }
  for (const side of world.sides) {
    musterOf(side.seat, quotient(armies, world.sides.count)).forEach((spot, index) => {
      raise(world, side, UNIT_KINDS[index % UNIT_KINDS.length], spot, tick);
    });
  }
}

export function crumbleBases(world: World, tick: GameTick): void {
  if (tick.number - world.since < tick.settings.suddenDeath) return;
  const most = Math.max(...[...world.sides].map(({ seat }) => postsHeldBy(world, seat)));
  for (const base of world.buildings)
    if (base.kind === 'base') base.health -= CRUMBLE * (1 + most - postsHeldBy(world, base.seat));
}

/** A side that loses its base loses all, and leaves a post there. The last team's bases always stand. */
export function judgeRound(world: World, tick: GameTick): void {
  const fallen = [...world.buildings].filter(({ kind, health }) => kind === 'base' && health <= 0);
  while (fallen.length > 0) {
    const [base] = fallen.splice(tick.random.between(0, fallen.length - 1), 1);
    if (world.winner !== NOBODY) {
      base.health = 1;
      continue;
    }
    for (const row of [...world.units, ...world.buildings]) if (row.seat === base.seat) row.health = 0;
    for (const post of world.posts) if (post.seat === base.seat) post.seat = NOBODY;
    for (const side of world.sides) side.isOut ||= side.seat === base.seat;
    world.posts.add({ x: base.x, z: base.z, seat: NOBODY, claimant: NOBODY });
    const [team, ...others] = new Set(
      [...world.sides].filter(({ isOut }) => !isOut).map((side) => side.team),
    );
    if (others.length > 0) continue;
    Object.assign(world, { winner: team, since: tick.number });
    tick.emit('won', { team });
  }
}

/** At once if all players ask. After a win, also in a while if anyone does, or if only bots are left. */
export function isTimeForRematch(world: World, tick: GameTick): boolean {
  for (const seat of [...tick.leaves, ...tick.joins]) world.wantsRematch[seat] = false;
  const votes = world.wantsRematch.filter((_, seat) => tick.seats[seat] === 'present');
  const hasWaited = world.winner !== NOBODY && tick.number - world.since >= tick.ticksIn(REMATCH_SECONDS);
  return votes.includes(true) ? hasWaited || !votes.includes(false) : hasWaited && votes.length === 0;
}
