// Poses follow the rules' counts of ticks, so that a blade is seen to strike when it does strike.
import type { Settings } from '@lockstep-arena/shared/games/arena/index.ts';
import { MathUtils } from 'three';
import type { ArenaView, DrawnFighter } from './arena-view.ts';
import type { FighterModel } from './models/fighter-model.ts';

const { clamp, lerp, smoothstep } = MathUtils;
const SIZE = 1.08;
const STRIDE_RADIANS_PER_UNIT = 1.9;
/** At rest, the blade is held out to the left, and raised. */
const BLADE_AT_REST = 0.7;
const BLADE_RAISED = 0.6;

/** Leans the whole body toward a direction, given as an angle from straight ahead. */
function lean({ body }: FighterModel, heading: number, radians: number): void {
  body.rotation.x = Math.sin(heading) * radians;
  body.rotation.z = -Math.cos(heading) * radians;
}

function poseRun(model: FighterModel, heading: number, pace: number): void {
  const { leftLeg, rightLeg } = model.bones;
  const swing = Math.sin(model.stride) * pace * 0.9;
  leftLeg.rotation.x = -Math.sin(heading) * swing;
  leftLeg.rotation.z = Math.cos(heading) * swing;
  rightLeg.rotation.x = -leftLeg.rotation.x;
  rightLeg.rotation.z = -leftLeg.rotation.z;
  model.body.position.y = Math.abs(Math.cos(model.stride)) * pace * 0.12;
  lean(model, heading, pace * 0.16);
}

function poseSlash({ bones, body }: FighterModel, ticks: number, settings: Settings): void {
  const { slashWindUpTicks, slashStrikeTicks, slashRecoveryTicks } = settings;
  const strikeEnd = slashWindUpTicks + slashStrikeTicks;
  const wound = smoothstep(ticks, -1, slashWindUpTicks);
  const struck = clamp((ticks - slashWindUpTicks) / slashStrikeTicks, 0, 1);
  const left = 1 - smoothstep(ticks, strikeEnd, strikeEnd + slashRecoveryTicks);
  bones.torso.rotation.y = lerp(wound * 0.9, -1.2, struck) * left;
  bones.bladeArm.rotation.y = lerp(BLADE_AT_REST, lerp(1.9, -0.3, struck), wound * left);
  bones.bladeArm.rotation.z = BLADE_RAISED * (1 - wound * left);
  bones.bladeArm.scale.x = 1 + wound * left * 0.6;
  if (settings.mode === 'horde') body.rotation.y = -struck * 2 * Math.PI;
}

/** `ticks` is how long the action has run, with its fraction. */
export function poseFighter(
  view: ArenaView,
  model: FighterModel,
  fighter: DrawnFighter,
  ticks: number,
): void {
  const { settings, elapsedSeconds } = view;
  const { body, bones } = model;
  const speed = Math.hypot(fighter.vx, fighter.vz) * view.ticksPerSecond;
  const heading = Math.atan2(fighter.vz, fighter.vx) - fighter.facing;
  model.stride += speed * elapsedSeconds * STRIDE_RADIANS_PER_UNIT;
  model.recoil = Math.max(0, model.recoil - elapsedSeconds * 7);
  model.flash = Math.max(0, model.flash - elapsedSeconds * 6);
  model.material.emissive.setScalar(model.flash * 0.6);
  model.material.color.setScalar(fighter.action === 'dead' ? 0.3 : 1);

  body.scale.setScalar(SIZE);
  body.rotation.y = 0;
  bones.torso.rotation.y = model.recoil * -0.15;
  bones.torso.rotation.z = Math.sin(view.tick * 0.12) * 0.03;
  bones.gunArm.rotation.y = 0.12;
  bones.gunArm.rotation.z = model.recoil * 0.35;
  bones.bladeArm.rotation.set(0, BLADE_AT_REST, BLADE_RAISED);
  bones.bladeArm.scale.x = 1;
  poseRun(model, heading, fighter.isGrounded ? Math.min(1, speed / 8) : 0);
  if (!fighter.isGrounded) {
    bones.leftLeg.rotation.z = 0.7;
    bones.rightLeg.rotation.z = -0.6;
    body.scale.y *= 1 + clamp(fighter.vy * 0.4, -0.08, 0.16);
  }

  if (fighter.action === 'slash') poseSlash(model, ticks, settings);
  if (fighter.action === 'dash') lean(model, heading, 0.75);
  if (fighter.action === 'hurt') lean(model, Math.PI, 0.55 * (1 - ticks / (settings.hurtTicks + 1)));
  if (fighter.action === 'dead') {
    const fallen = smoothstep(ticks, 0, 8);
    lean(model, Math.PI, (fallen * Math.PI) / 2);
    body.position.y = fallen * 0.45;
    // In a horde the body stays, to be revived.
    if (settings.mode !== 'horde') body.scale.multiplyScalar(1.001 - smoothstep(ticks, 20, 34));
  }
}
