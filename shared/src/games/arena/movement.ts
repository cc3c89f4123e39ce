// How a fighter moves. It touches that fighter alone, so a view can run it ahead on a plain copy.
import { type Fixed, fx, length, rescale } from '@lockstep-arena/shared';
import { buffered, fighterActionLength, isFree, setAction, slashPhase } from './actions.ts';
import { aimToAngle } from './aim.ts';
import { FIGHTER_RADIUS, STEP_HEIGHT } from './body.ts';
import { advanceDash, canDash, startDash } from './dash.ts';
import { type Fighter, FULL_MOVE, type Input, type Settings } from './declaration.ts';
import { upgraded } from './levels.ts';
import { launchFromPad } from './pads.ts';
import type { Terrain } from './terrain.ts';

export type Move = 'jump' | 'land' | 'launch' | 'dash' | 'slash';

/** Runs one tick, and returns the move that began on it, if any. */
export function moveFighter(
  fighter: Fighter,
  input: Input,
  settings: Settings,
  terrain: Terrain,
): Move | undefined {
  countTicks(fighter, input, settings);
  if (canTurn(fighter, settings)) fighter.facing = aimToAngle(input.aim);
  const started = startMove(fighter, input, settings);
  if (fighter.action === 'dash') advanceDash(fighter, settings);
  else if (!fighter.isLaunched) steer(fighter, input, settings);
  const floor = terrain.slide(fighter, fighter.vx, fighter.vz, FIGHTER_RADIUS);
  const hasLanded = fall(fighter, floor, settings);
  const isLaunched = launchFromPad(fighter, settings, terrain);
  if (isFree(fighter)) setAction(fighter, freeAction(fighter));
  if (isLaunched) return 'launch';
  return started ?? (hasLanded ? 'land' : undefined);
}

export function canTurn(fighter: Fighter, settings: Settings): boolean {
  return fighter.action !== 'dead' && slashPhase(fighter, settings) !== 'strike';
}

function freeAction(fighter: Fighter): Fighter['action'] {
  if (!fighter.isGrounded) return 'air';
  return fighter.vx === 0 && fighter.vz === 0 ? 'idle' : 'move';
}

function countTicks(fighter: Fighter, input: Input, settings: Settings): void {
  fighter.actionTicks += 1;
  if (fighter.actionTicks === fighterActionLength(fighter.action, settings)) setAction(fighter, 'idle');
  if (fighter.dashCooldown > 0) fighter.dashCooldown -= 1;
  if (fighter.slashCooldown > 0) fighter.slashCooldown -= 1;
  if (fighter.padRestTicks > 0) fighter.padRestTicks -= 1;
  fighter.jumpBuffer = buffered(fighter.jumpBuffer, input.jump, settings);
  fighter.dashBuffer = buffered(fighter.dashBuffer, input.dash, settings);
  fighter.slashBuffer = buffered(fighter.slashBuffer, input.slash, settings);
}

/** Starts at most one move a tick; any other tap waits in its buffer. */
function startMove(fighter: Fighter, input: Input, settings: Settings): Move | undefined {
  if (fighter.jumpBuffer > 0 && fighter.isGrounded && isFree(fighter)) {
    fighter.jumpBuffer = 0;
    fighter.vy = settings.jumpSpeed;
    fighter.isGrounded = false;
    return 'jump';
  }
  if (fighter.dashBuffer > 0 && canDash(fighter, settings)) {
    startDash(fighter, input, settings);
    return 'dash';
  }
  if (fighter.slashBuffer > 0 && fighter.slashCooldown === 0 && isFree(fighter)) {
    fighter.slashBuffer = 0;
    fighter.slashCooldown = settings.slashCooldown;
    fighter.slashedSeats = 0;
    setAction(fighter, 'slash');
    return 'slash';
  }
  return undefined;
}

/** Brings the velocity toward what the stick asks for. A stunned or dead fighter only skids. */
function steer(fighter: Fighter, input: Input, settings: Settings): void {
  const hasControl = fighter.action !== 'hurt' && fighter.action !== 'dead';
  const speed = !hasControl
    ? 0
    : fighter.isWading
      ? settings.wadeSpeed
      : upgraded(settings.runSpeed, fighter, 'haste');
  const tilt = Math.max(fx(FULL_MOVE), length(fx(input.moveX), fx(input.moveZ)));
  const changeX = rescale(fx(input.moveX), tilt, speed) - fighter.vx;
  const changeZ = rescale(fx(input.moveZ), tilt, speed) - fighter.vz;
  const change = length(changeX, changeZ);
  const grip = Math.min(change, fighter.isGrounded && hasControl ? settings.groundGrip : settings.airGrip);
  fighter.vx += rescale(changeX, change, grip);
  fighter.vz += rescale(changeZ, change, grip);
}

/** Returns true on landing. */
function fall(fighter: Fighter, floor: Fixed, settings: Settings): boolean {
  const wasGrounded = fighter.isGrounded;
  const vy = fighter.action === 'dash' ? 0 : fighter.vy - settings.gravity;
  const y = fighter.y + vy;
  // Feet keep to a ramp on the way down it.
  const isGrounded = vy <= 0 && y <= floor + (wasGrounded ? STEP_HEIGHT : 0);
  fighter.y = isGrounded ? floor : y;
  fighter.vy = isGrounded ? 0 : vy;
  fighter.isGrounded = isGrounded;
  if (!isGrounded || wasGrounded) return false;
  if (fighter.isLaunched) {
    fighter.vx = fighter.vz = 0;
    fighter.padRestTicks = settings.padRestTicks;
  }
  fighter.isLaunched = false;
  return true;
}
