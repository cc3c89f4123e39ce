import { quotient, seatBits } from '@lockstep-arena/shared';
import { hurt } from './combat.ts';
import { lobby, type Side, type World } from './declaration.ts';
import { baseOf, firstRallyOf, MAP, musterOf, POST_CELLS, ROCKS } from './map.ts';
import { cellsUnder, erect, raise } from './orders.ts';
import { postsHeldBy } from './posts.ts';
import type { GameTick } from './scratch.ts';
import { BASE_INCOME, NOBODY, UNIT_KINDS } from './tuning.ts';

/** A page that stalls or reloads should find its army and its gold as it left them. */
const STAND_IN_SECONDS = 20;

export function openRound(world: World, tick: GameTick): void {
  const { armies, gold, sides, teams } = tick.settings;
  for (const cell of [...world.buildings].flatMap(cellsUnder)) world.tiles[cell] = 'open';
  for (const rows of [world.sides, world.posts, world.buildings, world.units]) rows.clear();
  for (const cell of ROCKS) world.tiles[cell] = 'rock';
  for (const cell of POST_CELLS) world.posts.add({ ...MAP.centreOf(cell), seat: NOBODY, claimant: NOBODY });
  const players = [...tick.seats.keys()].filter((seat) => tick.seats[seat] !== 'empty');
  let firstTeamSize = players.filter((seat) => lobby.teamOf(world, seat) === 0).length;
  for (const seat of tick.seats.keys()) {
    const isPlayer = players.includes(seat);
    if (seat >= sides && !isPlayer && !teams) continue;
    // Bots fill the first team, and then the second.
    const team = !teams ? seat : isPlayer ? lobby.teamOf(world, seat) : Number(firstTeamSize++ >= 2);
    const { x, z } = firstRallyOf(seat);
    world.sides.add({ seat, team, gold, income: BASE_INCOME, rallyX: x, rallyZ: z });
    erect(world, seat, 'base', baseOf(seat), tick);
  }
  for (const side of world.sides) {
    for (let index = 0; index < quotient(armies, world.sides.count); index++)
      raise(world, side, UNIT_KINDS[index % UNIT_KINDS.length], musterOf(side.seat, index), tick);
  }
}

/** Who plays each side now. Someone who takes over from a bot joins that bot's team. */
export function takeSeats(world: World, tick: GameTick): void {
  for (const side of world.sides) {
    side.awayTicks = tick.seats[side.seat] === 'away' ? side.awayTicks + 1 : 0;
    side.isBot = tick.seats[side.seat] === 'empty' || side.awayTicks > STAND_IN_SECONDS * tick.ticksPerSecond;
    tick.scratch.teams[side.seat] = side.team;
    if (tick.settings.teams && tick.joins.includes(side.seat)) world.lobbyTeams[side.seat] = side.team;
  }
}

/** The sides that are not left to bots. */
function playersIn({ sides }: World, { seats }: GameTick): Side[] {
  return [...sides].filter(({ seat }) => seats[seat] !== 'empty');
}

/** Sudden death. It comes early and fast once every player is out, so that nobody waits long for bots. */
export function crumbleBases(world: World, tick: GameTick): void {
  const players = playersIn(world, tick);
  const haste = players.length > 0 && players.every(({ isOut }) => isOut) ? 20 : 1;
  if (haste === 1 && tick.number - world.lobbySince < tick.settings.suddenDeath) return;
  const most = Math.max(...[...world.sides].map(({ seat }) => postsHeldBy(world, seat)));
  for (const base of world.buildings)
    if (base.kind === 'base')
      base.health -= haste * tick.settings.crumble * (1 + most - postsHeldBy(world, base.seat));
}

/** A side that loses its base loses all, and leaves a post there. The last team's bases always stand. */
export function judgeRound(world: World, tick: GameTick): void {
  const fallen = [...world.buildings].filter(({ kind, health }) => kind === 'base' && health <= 0);
  while (fallen.length > 0) {
    const [base] = fallen.splice(tick.random.between(0, fallen.length - 1), 1);
    if (world.lobbyPhase !== 'playing') {
      base.health = 1;
      continue;
    }
    for (const row of [...world.units, ...world.buildings])
      if (row.seat === base.seat) hurt(row, row.health, tick);
    for (const post of world.posts) if (post.seat === base.seat) post.seat = NOBODY;
    for (const side of world.sides) side.isOut ||= side.seat === base.seat;
    world.posts.add({ x: base.x, z: base.z, seat: NOBODY, claimant: NOBODY });
    const [team, ...others] = new Set(
      [...world.sides].filter(({ isOut }) => !isOut).map((side) => side.team),
    );
    if (others.length === 0) finishRound(world, team, tick);
  }
}

function finishRound(world: World, team: number, tick: GameTick): void {
  const players = playersIn(world, tick);
  const playerSeats = seatBits(players);
  const winnerSeats = seatBits(players.filter((side) => side.team === team));
  tick.emit('result', { round: world.lobbyRound, winningTeam: team, playerSeats, winnerSeats });
  lobby.finish(world, tick, tick.settings.teams ? { team } : { seat: team });
}
