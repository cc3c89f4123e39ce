import type { BotLevel } from '@lockstep-arena/shared/lobby';

export interface Skill {
  readonly secondsToThink: number;
  /** The most that it trains, and that it gives orders to, each time that it thinks. */
  readonly squads: number;
  readonly groups: number;
  /** Whether it trains what beats the nearest enemy. */
  readonly counters: boolean;
  /** Whether it sends a few units to each unguarded post, or only ever moves whole groups. */
  readonly raids: boolean;
  /** For so long it attacks no base, which gives a beginner time to learn. */
  readonly peaceSeconds: number;
}

export const SKILLS: Record<BotLevel, Skill> = {
  easy: { secondsToThink: 5, squads: 1, groups: 1, counters: false, raids: false, peaceSeconds: 180 },
  normal: { secondsToThink: 2, squads: 3, groups: 2, counters: false, raids: false, peaceSeconds: 120 },
  hard: { secondsToThink: 1, squads: 3, groups: 3, counters: true, raids: true, peaceSeconds: 0 },
};
