// A dash is a short, level burst. Nothing can hurt a fighter during it.
import { angleOf, cos, length, mul, rescale, sin } from '@lockstep-arena/shared';
import type { Fighter, Input, Settings } from './declaration.ts';
import { upgraded } from './levels.ts';
import { isFree, setAction, slashPhase } from './actions.ts';

/** A dash may cut a slash's recovery short. */
export function canDash(fighter: Fighter, settings: Settings): boolean {
  return fighter.dashCooldown === 0 && (isFree(fighter) || slashPhase(fighter, settings) === 'recovery');
}

/** Goes the way of the stick, or straight ahead if the stick is at rest. */
export function startDash(fighter: Fighter, { moveX, moveZ }: Input, settings: Settings): void {
  const heading = moveX === 0 && moveZ === 0 ? fighter.facing : angleOf(moveX, moveZ);
  fighter.vx = mul(cos(heading), settings.dashSpeed);
  fighter.vz = mul(sin(heading), settings.dashSpeed);
  fighter.isLaunched = false;
  fighter.dashBuffer = 0;
  fighter.dashCooldown = upgraded(settings.dashCooldown, fighter, 'agile');
  setAction(fighter, 'dash');
}

/** The last tick slows to a run, so that the fighter does not skid on. */
export function advanceDash(fighter: Fighter, settings: Settings): void {
  if (fighter.actionTicks < settings.dashTicks - 1) return;
  const speed = length(fighter.vx, fighter.vz);
  fighter.vx = rescale(fighter.vx, speed, settings.runSpeed);
  fighter.vz = rescale(fighter.vz, speed, settings.runSpeed);
}
