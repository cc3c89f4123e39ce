import type { Inspection } from './inspection.ts';
import { inputLines, type Line, logLines, type ShownLine, stateLines, unfold } from './lines.ts';
import { Search } from './search.ts';

export const TABS = ['state', 'inputs', 'events', 'whatChanged'] as const;

/** Where the user is in the inspector's lists. It outlasts a jump of the match. */
export class Browsing {
  tab: (typeof TABS)[number] = 'state';
  /** By tab. */
  readonly searches = new Map<string, string>();
  /** The path of the row that is marked in the scene. */
  markedRow: string | undefined;
  /** The key of a line that the list is yet to scroll to. */
  sought: string | undefined;
  private opened = new Map<string, boolean>();
  private made: { readonly from: unknown[]; readonly lines: ShownLine[] } | undefined;

  get search(): Search {
    return new Search(this.searches.get(this.tab) ?? '');
  }

  /** They are kept while nothing changes, so that a scroll costs only what is in sight. */
  lines(inspection: Inspection): ShownLine[] {
    const { cursor, survey, firstTick } = inspection;
    const from = [cursor, cursor.tick, survey.notes.size, firstTick, this.tab, this.search.text, this.opened];
    if (!this.made?.from.every((each, index) => each === from[index]))
      this.made = { from, lines: unfold(this.topLines(inspection), this.opened) };
    return this.made.lines;
  }

  setOpen(key: string, isOpen: boolean): void {
    this.opened = new Map(this.opened).set(key, isOpen);
  }

  findRow(table: string, id: number): void {
    this.tab = 'state';
    this.searches.delete('state');
    this.markedRow = this.sought = `${table}[id=${id}]`;
    for (const key of [table, this.markedRow]) this.setOpen(key, true);
  }

  private topLines({ past: { game }, cursor, survey, frameRange }: Inspection): Line[] {
    if (this.tab === 'events') return logLines(game, survey, frameRange, this.search);
    if (Number.isNaN(cursor.tick)) return [];
    return this.tab === 'inputs'
      ? inputLines(game, cursor.given, this.search)
      : stateLines(game.state, cursor.state, this.search);
  }
}

export interface Props {
  readonly inspection: Inspection;
  readonly browsing: Browsing;
}
