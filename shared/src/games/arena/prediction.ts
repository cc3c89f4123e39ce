// What a view may foresee of its own fighter: how it moves, and when it fires. Never what it hits.
import type { Prediction } from '@lockstep-arena/shared';
import { aimToAngle } from './aim.ts';
import { pullTrigger, takeShot } from './blaster.ts';
import { FIGHTER_RADIUS } from './body.ts';
import type { Fighter, Input, Settings } from './declaration.ts';
import { canTurn, type Move, moveFighter } from './movement.ts';
import type { Terrain } from './terrain.ts';

export type Cue = Move | 'fire';

export function fighterPrediction(settings: Settings, terrain: Terrain): Prediction<Fighter, Input, Cue> {
  return {
    step(fighter, input, cue) {
      const move = moveFighter(fighter, input, settings, terrain);
      if (move) cue(move);
      pullTrigger(fighter, input, settings);
      if (takeShot(fighter, settings)) cue('fire');
    },
    nudge(fighter, offset) {
      // On the ground, the height comes from the ground.
      if (!fighter.isGrounded) fighter.y += offset.y;
      fighter.y = Math.max(fighter.y, terrain.heightAt(fighter.x, fighter.z));
      terrain.slide(fighter, offset.x, offset.z, FIGHTER_RADIUS);
    },
    look(fighter, held) {
      if (canTurn(fighter, settings)) fighter.facing = aimToAngle(held.aim);
    },
  };
}
