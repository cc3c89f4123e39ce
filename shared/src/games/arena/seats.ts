// Who is in the arena: a fighter for each taken seat, and bots on empty seats to make up the numbers.
import { type Fighter, lobby, SEATS, type World } from './declaration.ts';
import type { ArenaTick } from './scratch.ts';
import { spawn } from './spawning.ts';
import { teamSizes } from './teams.ts';

export function fillSeats(world: World, tick: ArenaTick & { startsRound: boolean }): void {
  const { fighters } = world;
  let takenSeats = 0;
  for (const fighter of fighters) {
    const { seat } = fighter;
    const isDisplaced = tick.seats[seat] === 'empty' && lobby.isOut(world, seat);
    if (tick.leaves.includes(seat) || tick.joins.includes(seat) || isDisplaced) {
      fighters.remove(fighter);
      continue;
    }
    takenSeats |= 1 << seat;
    if (fighter.driver !== 'bot') fighter.driver = tick.seats[seat] === 'away' ? 'standIn' : 'player';
  }
  for (const seat of tick.startsRound ? lobby.members(world, tick) : tick.joins) {
    takenSeats |= 1 << seat;
    enter(world, tick, seat, 'player');
  }
  for (let seat = SEATS - 1; seat >= 0 && fighters.count < tick.settings.bots; seat--) {
    if ((takenSeats & (1 << seat)) === 0 && !lobby.isOut(world, seat)) enter(world, tick, seat, 'bot');
  }
  while (fighters.count > tick.settings.bots) {
    const bot = botInLargerTeam(world, tick, 1) ?? fighters.find(isBot);
    if (!bot) break;
    fighters.remove(bot);
  }
  // It comes back on the next tick, for the other team.
  const turncoat = botInLargerTeam(world, tick, 2);
  if (turncoat) fighters.remove(turncoat);
}

/** Draws this tick's order, which settles every tie: who takes a pickup, whose shot lands first. */
export function shuffleRoster({ fighters }: World, { scratch: { roster }, random }: ArenaTick): void {
  let count = 0;
  for (const fighter of fighters) {
    const place = random.between(0, count);
    roster[count++] = roster[place];
    roster[place] = fighter;
  }
  roster.length = count;
}

function isBot(fighter: Fighter): boolean {
  return fighter.driver === 'bot';
}

/** A bot of a team that has at least `lead` fighters more than the other. */
function botInLargerTeam(world: World, { settings }: ArenaTick, lead: number): Fighter | undefined {
  if (settings.mode !== 'teams') return undefined;
  const sizes = teamSizes(world);
  return world.fighters.find((bot) => isBot(bot) && sizes[bot.team] - sizes[1 - bot.team] >= lead);
}

function enter(world: World, tick: ArenaTick, seat: number, driver: Fighter['driver']): void {
  const sizes = teamSizes(world);
  const team = driver === 'bot' ? sizes.indexOf(Math.min(...sizes)) : lobby.teamOf(world, seat);
  const fighter = world.fighters.add({ seat, driver, team });
  if (fighter) spawn(world, tick, fighter);
}
