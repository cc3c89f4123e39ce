// Where an action stands in its ticks. The rules and the view's animations both ask here.
import type { Fighter, Monster, Settings } from './declaration.ts';
import type { Traits } from './monster-traits.ts';

export type SlashPhase = 'windUp' | 'strike' | 'recovery';

/** Whether the fighter may start something new. */
export function isFree({ action }: Pick<Fighter, 'action'>): boolean {
  return action === 'idle' || action === 'move' || action === 'air';
}

export function isAlive({ action }: Fighter): boolean {
  return action !== 'dead';
}

export function isDead(fighter: Fighter): boolean {
  return !isAlive(fighter);
}

export function setAction(fighter: Fighter, action: Fighter['action']): void {
  if (fighter.action === action) return;
  fighter.action = action;
  fighter.actionTicks = 0;
}

/** Remembers a tap for a moment, so that one made just too early still counts. */
export function buffered(ticksLeft: number, isTapped: boolean, settings: Settings): number {
  return isTapped ? settings.bufferTicks : Math.max(0, ticksLeft - 1);
}

/** Undefined unless the fighter is slashing. */
export function slashPhase(
  { action, actionTicks }: Pick<Fighter, 'action' | 'actionTicks'>,
  settings: Settings,
): SlashPhase | undefined {
  if (action !== 'slash') return undefined;
  if (actionTicks < settings.slashWindUpTicks) return 'windUp';
  return actionTicks < settings.slashWindUpTicks + settings.slashStrikeTicks ? 'strike' : 'recovery';
}

/** How many ticks a fighter's action lasts, or 0 if it has no set length. */
export function fighterActionLength(action: Fighter['action'], settings: Settings): number {
  switch (action) {
    case 'dash':
      return settings.dashTicks;
    case 'slash':
      return settings.slashWindUpTicks + settings.slashStrikeTicks + settings.slashRecoveryTicks;
    case 'hurt':
      return settings.hurtTicks;
    default:
      return 0;
  }
}

/** How many ticks a monster's action lasts from its `actionStart`, or 0 if it has no set length. */
export function monsterActionLength(action: Monster['action'], traits: Traits, settings: Settings): number {
  switch (action) {
    case 'rise':
      return settings.riseTicks;
    case 'chase':
      return 0;
    case 'windUp':
      return traits.windUpTicks;
    case 'strike':
      return settings.strikeTicks;
    case 'recover':
      return traits.recoveryTicks;
    case 'dying':
      return settings.dyingTicks;
  }
}
