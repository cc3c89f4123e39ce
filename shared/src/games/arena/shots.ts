// Each tick sweeps a shot's whole move, so no speed carries it through a wall or a body.
import {
  type Angle,
  cos,
  type Fixed,
  length,
  MISS,
  mul,
  ONE,
  sin,
  sweepCylinder,
} from '@lockstep-arena/shared';
import { FIGHTER_HEIGHT, FIGHTER_RADIUS, GUN_HEIGHT, SHOT_RADIUS } from './body.ts';
import { canBeHurt, hurt, knockBack, withPower } from './damage.ts';
import type { Fighter, Monster, Shot, World } from './declaration.ts';
import { blast } from './horde/blast.ts';
import { upgraded } from './levels.ts';
import type { ArenaTick } from './scratch.ts';
import { areTeammates } from './teams.ts';

/** Spit flies this many times as long as a bolt, since it is so much slower. */
const SPIT_LIFE = 2;

/** A shot starts inside its shooter, so that a gun held against a wall cannot fire from behind it. */
export function launchShot(
  world: World,
  tick: ArenaTick,
  kind: Shot['kind'],
  shooter: Fighter | Monster,
  heading: Angle,
  pitch: Angle,
): void {
  const { settings } = tick;
  const isSpit = kind === 'spit';
  const speed = isSpit ? settings.spitSpeed : settings.shotSpeed;
  const groundSpeed = mul(cos(pitch), speed);
  const owner = isSpit ? 0 : shooter.id;
  const { x, z } = shooter;
  const y = shooter.y + GUN_HEIGHT;
  const shot = world.shots.add({
    kind,
    owner,
    team: 'team' in shooter ? shooter.team : 0,
    x,
    y,
    z,
    vx: mul(cos(heading), groundSpeed),
    vy: mul(sin(pitch), speed),
    vz: mul(sin(heading), groundSpeed),
    ticksLeft: settings.shotTicks * (isSpit ? SPIT_LIFE : 1),
  });
  if (shot) tick.emit('fired', { fighter: owner, shot: shot.id, kind, x, y, z });
}

export function advanceShots(world: World, tick: ArenaTick): void {
  const { terrain } = tick.scratch;
  for (const shot of world.shots) {
    const bursts = tick.settings.mode === 'horde' && shot.kind !== 'spit';
    const wall = terrain.sweep(shot);
    const victim = bursts ? undefined : firstFighterHit(world, tick, shot, wall);
    const hit = victim
      ? sweepFighter(shot, victim)
      : Math.min(wall, bursts ? sweepMonsters(tick, shot) : MISS);
    const share = Math.min(hit, ONE);
    shot.x += mul(shot.vx, share);
    shot.y += mul(shot.vy, share);
    shot.z += mul(shot.vz, share);
    shot.ticksLeft -= 1;
    if (hit !== MISS)
      tick.emit('impact', { shot: shot.id, kind: shot.kind, x: shot.x, y: shot.y, z: shot.z });
    if (hit !== MISS && bursts) burst(world, tick, shot);
    if (victim) strike(world, tick, shot, victim);
    const isOutside = Math.max(Math.abs(shot.x), Math.abs(shot.z)) > terrain.edge;
    if (hit !== MISS || shot.ticksLeft === 0 || isOutside) world.shots.remove(shot);
  }
}

function sweepFighter(shot: Shot, fighter: Fighter): Fixed {
  return sweepCylinder(shot, fighter, FIGHTER_RADIUS + SHOT_RADIUS, FIGHTER_HEIGHT + SHOT_RADIUS);
}

function firstFighterHit(world: World, tick: ArenaTick, shot: Shot, before: Fixed): Fighter | undefined {
  let victim: Fighter | undefined;
  let first = before;
  const { roster } = tick.scratch;
  const { x } = shot;
  const reach = Math.abs(shot.vx) + FIGHTER_RADIUS + SHOT_RADIUS;
  for (let index = 0; index < roster.length; index++) {
    const fighter = roster[index];
    // Most are far off, and this is the tick's busiest loop.
    if (Math.abs(fighter.x - x) > reach) continue;
    const share = sweepFighter(shot, fighter);
    if (
      share >= first ||
      fighter.id === shot.owner ||
      areTeammates(tick, shot, fighter) ||
      !canBeHurt(world, fighter)
    )
      continue;
    victim = fighter;
    first = share;
  }
  return victim;
}

function sweepMonsters({ scratch: { horde } }: ArenaTick, shot: Shot): Fixed {
  const { x, z, vx, vz } = shot;
  const count = horde.query(x + (vx >> 1), z + (vz >> 1), (length(vx, vz) >> 1) + SHOT_RADIUS);
  let first = MISS;
  for (let index = 0; index < count; index++) {
    const monster = horde.found(index);
    const { radius, height } = horde.traitsOf(monster);
    first = Math.min(first, sweepCylinder(shot, monster, radius + SHOT_RADIUS, height + SHOT_RADIUS));
  }
  return first;
}

function damageOf(shot: Shot, { settings }: ArenaTick): number {
  if (shot.kind === 'spit') return settings.spitterDamage;
  return withPower(settings.shotDamage, shot.kind === 'powerBolt', settings);
}

function strike(world: World, tick: ArenaTick, shot: Shot, victim: Fighter): void {
  knockBack(victim, shot.vx, shot.vz, tick.settings.shotKnockback);
  hurt(
    tick,
    victim,
    damageOf(shot, tick),
    shot.kind === 'spit' ? 'monster' : 'blaster',
    world.fighters.get(shot.owner),
  );
}

function burst(world: World, tick: ArenaTick, shot: Shot): void {
  const radius = shot.kind === 'powerBolt' ? tick.settings.powerBlastRadius : tick.settings.blastRadius;
  const owner = world.fighters.get(shot.owner);
  const damage = upgraded(damageOf(shot, tick), owner, 'punch');
  blast(tick, 'shot', shot, upgraded(radius, owner, 'burst'), damage, owner);
}
