import type { BotLevel } from '@lockstep-arena/shared/lobby';

export interface Skill {
  // In percent of the settings `botReactionTicks` and `botAimError`.
  readonly reaction: number;
  readonly aimError: number;
  /** How far it aims ahead of a runner, in percent of what would hit. */
  readonly lead: number;
  // Of every three beats, those in which it fires at fighters, and at monsters.
  readonly beats: number;
  readonly hordeBeats: number;
  /** Multiplies its chances to slash, dash and jump. */
  readonly agility: number;
}

export const SKILLS: Readonly<Record<BotLevel, Skill>> = {
  easy: { reaction: 200, aimError: 175, lead: 0, beats: 1, hordeBeats: 2, agility: 1 },
  normal: { reaction: 100, aimError: 100, lead: 50, beats: 2, hordeBeats: 3, agility: 2 },
  hard: { reaction: 50, aimError: 35, lead: 80, beats: 3, hordeBeats: 3, agility: 4 },
};
