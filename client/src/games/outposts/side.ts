// Who is who: each side's name and colour.
import { seatColor, type View } from '@lockstep-arena/client';
import type { Board } from '@lockstep-arena/client/strategy';
import { lobby, type outpostsGame, SEATS, type Side } from '@lockstep-arena/shared/games/outposts/index.ts';
import { Color } from 'three';
import { words } from './words.ts';

export type OutpostsView = View<typeof outpostsGame>;
export type OutpostsBoard = Board<typeof outpostsGame>;

/** Allies have two shades of one colour: warm for Sun, and cool for Moon. */
export const TEAM_SHADES = [
  ['#ffc22e', '#ff7a38'],
  ['#38c8ff', '#8f8cff'],
];

/** By seat. NOBODY has no colour. */
export interface Palette {
  readonly css: readonly string[];
  readonly tints: readonly Color[];
}

/** Undefined for someone who only watches. */
export function sideOf(view: OutpostsView, seat = view.seat): Readonly<Side> | undefined {
  return view.state.sides.find((side) => side.seat === seat);
}

export function teamWord(name: string): string {
  return name === 'Sun' ? words.sun() : words.moon();
}

/** Undefined without teams. */
export function teamNameOf(view: OutpostsView, seat: number | undefined): string | undefined {
  const side = sideOf(view, seat);
  return side && view.settings.teams ? teamWord(lobby.plan.teams[side.team]) : undefined;
}

/** The team comes first, since a phone cuts a long name short. */
export function labelOf(view: OutpostsView, seat: number): string {
  const team = teamNameOf(view, seat);
  const name =
    seat === view.seat && sideOf(view) && !view.state.lobbyIsWatching[seat] ? words.you() : view.nameOf(seat);
  return team ? words.inTeam(team, name) : name;
}

export function colorOf(view: OutpostsView, seat: number): string {
  const side = sideOf(view, seat);
  if (!side || !view.settings.teams) return seatColor(seat);
  const isFirst = view.state.sides.find(({ team }) => team === side.team) === side;
  return TEAM_SHADES[side.team][isFirst ? 0 : 1];
}

/** Looks each colour up once a draw, and not for each of thousands of units. Teams may change between rounds. */
export function addPalette(view: OutpostsView): Palette {
  const css = Array.from({ length: SEATS }, () => '');
  const tints = css.map(() => new Color());
  view.onDraw(() => {
    for (let seat = 0; seat < SEATS; seat++) {
      const color = colorOf(view, seat);
      if (color !== css[seat]) tints[seat].set(color);
      css[seat] = color;
    }
  }, 'rows');
  return { css, tints };
}
