// Team deathmatch. Shots and blades pass through friends, and a kill counts for the team.
import { NOBODY } from '@lockstep-arena/shared/lobby';
import type { Fighter, World } from './declaration.ts';
import type { ArenaTick } from './scratch.ts';

export function areTeammates({ settings }: ArenaTick, a: { team: number }, b: { team: number }): boolean {
  return settings.mode === 'teams' && a.team === b.team;
}

export function areEnemies(tick: ArenaTick, a: Fighter, b: Fighter): boolean {
  return a !== b && !areTeammates(tick, a, b);
}

/** Whoever died on this tick scores for the other team, even if the killer has left. */
export function scoreForTeams({ fighters, teamScores }: World, { figures }: ArenaTick): void {
  for (const { action, actionTicks, team } of fighters) {
    if (action !== 'dead' || actionTicks > 0) continue;
    teamScores[1 - team] += 1;
    figures.score = Math.max(...teamScores);
  }
}

/** NOBODY while the best score is shared. */
export function leadingTeam({ teamScores }: { readonly teamScores: readonly number[] }): number {
  const best = Math.max(...teamScores);
  const team = teamScores.indexOf(best);
  return team === teamScores.lastIndexOf(best) ? team : NOBODY;
}
