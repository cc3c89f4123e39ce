// Between waves each fighter is offered three upgrades, and picks one with a command.
import { type Fighter, MAX_LEVEL, UPGRADES, type World } from '../declaration.ts';
import { isResting } from '../phases.ts';
import type { ArenaTick } from '../scratch.ts';

export function runUpgrades(world: World, tick: ArenaTick): void {
  const { settings, scratch, random } = tick;
  if (!settings.upgrades || !isResting(world) || world.wave === settings.wave) return;
  for (const fighter of scratch.roster) {
    if (fighter.offerWave !== world.wave) makeOffer(world, tick, fighter);
    for (const command of tick.commands) {
      if (command.type === 'pick' && command.seat === fighter.seat && command.wave === world.wave)
        take(tick, fighter, command.offer);
    }
    // Nobody goes without: whoever has not chosen by the rest's last tick gets one by lot, as bots do at once.
    const mustDraw = tick.seats[fighter.seat] === 'empty' || world.ticksLeft === 1;
    if (mustDraw && fighter.offer0 !== 'none') take(tick, fighter, random.between(0, 2));
  }
  const isAwaited = scratch.roster.some(
    (fighter) => tick.seats[fighter.seat] === 'present' && offersOf(fighter).length > 0,
  );
  if (!isAwaited) world.ticksLeft = Math.min(world.ticksLeft, settings.restTicks);
}

/** What a fighter may pick from now. There are fewer than three once nearly all are at their top level. */
export function offersOf({ offer0, offer1, offer2 }: Readonly<Fighter>): (typeof UPGRADES)[number][] {
  return [offer0, offer1, offer2].filter((offer) => offer !== 'none');
}

function makeOffer(world: World, { random }: ArenaTick, fighter: Fighter): void {
  const open = UPGRADES.filter((upgrade) => fighter[upgrade] < MAX_LEVEL);
  const draw = (): Fighter['offer0'] =>
    open.length > 0 ? open.splice(random.between(0, open.length - 1), 1)[0] : 'none';
  Object.assign(fighter, { offerWave: world.wave, offer0: draw(), offer1: draw(), offer2: draw() });
}

function take(tick: ArenaTick, fighter: Fighter, offer: number): void {
  const offers = offersOf(fighter);
  if (offers.length === 0) return;
  const upgrade = offers[offer % offers.length];
  fighter[upgrade] += 1;
  fighter.offer0 = fighter.offer1 = fighter.offer2 = 'none';
  tick.emit('upgraded', { fighter: fighter.id, upgrade });
}
