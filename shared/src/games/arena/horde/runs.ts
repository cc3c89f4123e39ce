// People decide how long a run lasts. Bots help them, but cannot carry on for them.
import { isDead } from '../actions.ts';
import type { Input, World } from '../declaration.ts';
import type { ArenaTick } from '../scratch.ts';

export function judgeRun(world: World, tick: ArenaTick): void {
  const { roster } = tick.scratch;
  tick.figures.score = world.wave;
  watchPeople(world, tick);
  const isOverrun = world.lives === 0 || (roster.length > 0 && roster.every(isDead));
  if (!isOverrun && world.idleTicks < tick.settings.idleTicks) return;
  tick.figures.outcome = 'overrun';
  tick.finish({ everyone: 'lost', reason: isOverrun || world.arePeopleDown ? 'overrun' : 'idle' });
}

/** Bots who are alone in a room are not timed, and have no lives to lose. */
function watchPeople(world: World, { players, commands, scratch }: ArenaTick): void {
  let hasPeople = false;
  let isAnyoneUp = false;
  let isAnyoneActing = commands.length > 0;
  for (const { seat, driver, input } of players) {
    if (driver === 'bot') continue;
    hasPeople = true;
    isAnyoneUp ||= !isDead(scratch.fighterIn[seat]);
    isAnyoneActing ||= driver === 'person' && isActing(input);
  }
  const arePeopleDown = hasPeople && !isAnyoneUp;
  if (arePeopleDown && !world.arePeopleDown) world.lives -= 1;
  world.arePeopleDown = arePeopleDown;
  world.idleTicks = hasPeople && !isAnyoneActing ? world.idleTicks + 1 : 0;
}

function isActing({ moveX, moveZ, fire, shoot, slash, jump, dash }: Input): boolean {
  return moveX !== 0 || moveZ !== 0 || fire || shoot || slash || jump || dash;
}
