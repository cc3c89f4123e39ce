import type { Inspection } from './inspection.ts';
import { inputLines, type Line, logLines, type ShownLine, stateLines, unfold } from './lines.ts';
import { Search } from './search.ts';

export const TABS = ['state', 'inputs', 'events', 'whatChanged'] as const;

/** Where the user is in the inspector's lists. It outlasts a jump of the match. */
export class Browsing {
  tab: (typeof TABS)[number] = 'state';
  /** By tab. */
  readonly searches = new Map<string, string>();
  readonly opened = new Map<string, boolean>();
  /** The path of the row that is marked in the scene. */
  markedRow: string | undefined;
  /** The key of a line that the list is yet to scroll to. */
  sought: string | undefined;

  get search(): Search {
    return new Search(this.searches.get(this.tab) ?? '');
  }

  lines(inspection: Inspection): ShownLine[] {
    return unfold(this.topLines(inspection), this.opened);
  }

  findRow(table: string, id: number): void {
    this.tab = 'state';
    this.searches.delete('state');
    this.markedRow = this.sought = `${table}[id=${id}]`;
    this.opened.set(table, true).set(this.markedRow, true);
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
