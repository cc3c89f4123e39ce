// Who is in the arena: a fighter for each taken seat, and bots on empty seats to make up the numbers.
import { type Fighter, SEATS, type World } from './declaration.ts';
import type { ArenaTick } from './scratch.ts';
import { spawn } from './spawning.ts';

export function fillSeats(world: World, tick: ArenaTick): void {
  const { fighters } = world;
  let takenSeats = 0;
  for (const fighter of fighters) {
    const { seat } = fighter;
    if (tick.leaves.includes(seat) || tick.joins.includes(seat)) {
      fighters.remove(fighter);
      continue;
    }
    takenSeats |= 1 << seat;
    if (fighter.driver !== 'bot') fighter.driver = tick.seats[seat] === 'away' ? 'standIn' : 'player';
  }
  for (const seat of tick.joins) {
    takenSeats |= 1 << seat;
    enter(world, tick, seat, 'player');
  }
  for (let seat = SEATS - 1; seat >= 0 && fighters.count < tick.settings.bots; seat--) {
    if ((takenSeats & (1 << seat)) === 0) enter(world, tick, seat, 'bot');
  }
  while (fighters.count > tick.settings.bots) {
    const bot = fighters.find(isBot);
    if (!bot) break;
    fighters.remove(bot);
  }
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

function enter(world: World, tick: ArenaTick, seat: number, driver: Fighter['driver']): void {
  const fighter = world.fighters.add({ seat, driver });
  if (fighter) spawn(world, tick, fighter);
}
