// These read only their arguments, so the view can run the local player ahead with them.
import { angleOf, approach, cos, type Fixed, fx, mul, rescale, sin } from '@lockstep-arena/shared';
import { type Input, type Player, PLAYER_HEIGHT, PLAYER_RADIUS, type Settings } from './declaration.ts';
import type { Block } from './pitch.ts';

export type Act = 'jump' | 'dash' | 'kick';

const STEP = fx('0.4');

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

/** For the view, in place of the world's step. It knows the floor, walls and ramps, but nothing that moves. */
export function glide(player: Player, blocks: Iterable<Block>): void {
  const feet = player.y - (PLAYER_HEIGHT >> 1);
  const standsOnCrate = player.isGrounded && feet > groundAt(blocks, player.x, player.z) + STEP;
  if (groundAt(blocks, player.x + player.vx, player.z) <= feet + STEP) player.x += player.vx;
  if (groundAt(blocks, player.x, player.z + player.vz) <= feet + STEP) player.z += player.vz;
  const ground = standsOnCrate ? feet : Math.min(feet + STEP, groundAt(blocks, player.x, player.z));
  player.isGrounded = player.vy <= 0 && feet + player.vy <= ground + (player.isGrounded ? STEP : 0);
  player.y += player.isGrounded ? ground - feet : player.vy;
  if (player.isGrounded) player.vy = 0;
}

function groundAt(blocks: Iterable<Block>, x: Fixed, z: Fixed): Fixed {
  let ground = 0;
  for (const block of blocks) {
    const { kind, width, height, depth } = block;
    const [across, along] = [Math.abs(x - block.x), Math.abs(z - block.z)];
    const isOver = across < (width >> 1) + PLAYER_RADIUS && along < (depth >> 1) + PLAYER_RADIUS;
    if (!isOver || kind === 'goal' || kind === 'spinner') continue;
    const drop = kind === 'ramp' ? rescale(across, width >> 1, height) : 0;
    ground = Math.max(ground, block.y + (height >> 1) - drop);
  }
  return ground;
}
