import { type COLORS, type Fighter, lobby, TEAMS } from '@lockstep-arena/shared/games/arena/index.ts';
import { Color } from 'three';
import type { ArenaView } from './arena-view.ts';

type ColorName = (typeof COLORS)[number] | (typeof TEAMS)[number];
type Wearer = Pick<Fighter, 'seat' | 'team'>;

export const CSS_COLORS: Readonly<Record<ColorName, string>> = {
  sky: '#38c8ff',
  amber: '#ffb02e',
  green: '#6fe26a',
  pink: '#ff6fb5',
  violet: '#b18cff',
  coral: '#ff7347',
  mint: '#3ff0d0',
  lemon: '#f4ef6a',
  Blue: '#3fa9ff',
  Orange: '#ff8f2e',
};

const SCENE_COLORS = Object.fromEntries(Object.values(CSS_COLORS).map((css) => [css, new Color(css)]));

/** A fighter wears their team's colour, or else the one that they chose. */
export function cssColorOf({ settings, state }: ArenaView, { seat, team }: Wearer): string {
  return CSS_COLORS[settings.mode === 'teams' ? TEAMS[team] : lobby.choiceOf(state, seat, 'color')];
}

export function colorOf(view: ArenaView, fighter: Wearer): Color {
  return SCENE_COLORS[cssColorOf(view, fighter)];
}
