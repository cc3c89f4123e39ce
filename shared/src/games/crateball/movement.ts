// This reads only its arguments, so the view can run the local player ahead with it.
import { angleOf, approach, cos, mul, sin } from '@lockstep-arena/shared';
import type { Input, Player, Settings } from './declaration.ts';

export type Act = 'jump' | 'dash' | 'kick';

/** Turns input into the velocity that the player asks for. The world's step then moves them. */
export function steer(player: Player, input: Input, settings: Settings, act: (name: Act) => void): void {
  const isRunning = input.moveX !== 0 || input.moveZ !== 0;
  if (isRunning) player.facing = angleOf(input.moveX, input.moveZ);
  const jumps = input.jump && player.isGrounded;
  const dashes = input.dash && player.dashWait === 0;
  const kicks = input.kick && player.kickWait === 0;
  player.dashWait = dashes ? settings.dashCooldown : Math.max(0, player.dashWait - 1);
  player.kickWait = kicks ? settings.kickCooldown : Math.max(0, player.kickWait - 1);

  const isDashing = player.dashWait > settings.dashCooldown - settings.dashTime;
  const speed = isDashing ? settings.dashSpeed : isRunning ? settings.runSpeed : 0;
  const grip = isDashing ? settings.dashSpeed : settings.grip;
  player.vx = approach(player.vx, mul(cos(player.facing), speed), grip);
  player.vz = approach(player.vz, mul(sin(player.facing), speed), grip);
  player.vy = jumps ? settings.jumpSpeed : player.vy - settings.gravity;
  if (jumps) act('jump');
  if (dashes) act('dash');
  if (kicks) act('kick');
}
