// The player aims left and right; the blaster tilts by itself toward the target nearest that line.
import { angleOf, cos, type Fixed, fx, length, mul, ONE, sin, type Vector } from '@lockstep-arena/shared';
import { buffered, isFree } from './actions.ts';
import type { Fighter, Input, Settings, World } from './declaration.ts';
import { upgraded } from './levels.ts';
import type { ArenaTick } from './scratch.ts';
import { launchShot } from './shots.ts';
import { areEnemies } from './teams.ts';
import { canSee } from './sight.ts';

/** How far to the side of the aim line a target may be. It is wide, since players aim ahead of a runner. */
const FIGHTER_MARGIN = fx(4);
const MONSTER_MARGIN = fx(1);

export function pullTrigger(fighter: Fighter, input: Input, settings: Settings): void {
  if (fighter.fireCooldown > 0) fighter.fireCooldown -= 1;
  fighter.shootBuffer = Math.max(buffered(fighter.shootBuffer, input.shoot, settings), input.fire ? 1 : 0);
}

/** Whether the blaster fires on this tick. If so, its cooldown starts. */
export function takeShot(fighter: Fighter, settings: Settings): boolean {
  if (fighter.shootBuffer === 0 || fighter.fireCooldown > 0 || !isFree(fighter)) return false;
  fighter.shootBuffer = 0;
  fighter.fireCooldown = upgraded(settings.fireCooldown, fighter, 'rapid');
  return true;
}

export function fireBlasters(world: World, tick: ArenaTick): void {
  const { settings } = tick;
  for (const fighter of tick.scratch.roster) {
    if (!takeShot(fighter, settings)) continue;
    // Nobody attacks another player from behind a shield.
    if (settings.mode !== 'horde') fighter.shieldTicks = 0;
    const target = settings.mode === 'horde' ? monsterInLine(tick, fighter) : fighterInLine(tick, fighter);
    const run = target ? length(target.x - fighter.x, target.z - fighter.z) : ONE;
    const rise = target ? target.y - fighter.y : 0;
    const kind = fighter.powerTicks > 0 ? 'powerBolt' : 'bolt';
    launchShot(world, tick, kind, fighter, fighter.facing, angleOf(run, rise));
  }
}

function rangeOf(settings: Settings): Fixed {
  return settings.shotSpeed * settings.shotTicks;
}

function fighterInLine(tick: ArenaTick, shooter: Fighter): Vector | undefined {
  const aimX = cos(shooter.facing);
  const aimZ = sin(shooter.facing);
  let best: Fighter | undefined;
  let leastAcross = FIGHTER_MARGIN;
  for (const other of tick.scratch.roster) {
    if (!areEnemies(tick, shooter, other) || other.action === 'dead') continue;
    const dx = other.x - shooter.x;
    const dz = other.z - shooter.z;
    const along = mul(dx, aimX) + mul(dz, aimZ);
    const across = Math.abs(mul(dx, aimZ) - mul(dz, aimX));
    if (along <= across || along > rangeOf(tick.settings) || across >= leastAcross) continue;
    if (!canSee(tick, shooter, other)) continue;
    best = other;
    leastAcross = across;
  }
  return best;
}

/** In a crowd there is always one on the line, so this takes the first in sight along it. */
function monsterInLine(tick: ArenaTick, shooter: Fighter): Vector | undefined {
  const { horde, terrain } = tick.scratch;
  const range = Math.min(rangeOf(tick.settings), 2 * terrain.edge);
  for (let along = 2 * MONSTER_MARGIN; along < range; along += 2 * MONSTER_MARGIN) {
    const x = shooter.x + mul(cos(shooter.facing), along);
    const z = shooter.z + mul(sin(shooter.facing), along);
    if (horde.query(x, z, MONSTER_MARGIN) > 0 && canSee(tick, shooter, horde.found(0))) return horde.found(0);
  }
  return undefined;
}
