import type { Game } from '@lockstep-arena/shared';
import {
  type DrawnRow,
  element,
  forEachRow,
  kitWords,
  type KnownFields,
  seatColor,
  setText,
  type TableName,
  type View,
} from '../public.ts';

const REFRESH_MS = 200;

function pingOf<G extends Game>(view: View<G>, seat: number): string {
  if (view.presenceOf(seat) === 'away') return kitWords.pingAway();
  const roundTripMs = view.roundTripOf(seat);
  return roundTripMs === undefined ? '' : kitWords.milliseconds(roundTripMs);
}

/** Lists each seat's row with its round trip. `headings` names the fields to show; the first one ranks. */
export function addScoreboard<G extends Game, Name extends TableName<G, { seat: number }>>(
  view: View<G>,
  table: Name,
  headings: { readonly [Field in keyof DrawnRow<G, Name>]?: string },
  { color, label }: { color?(row: DrawnRow<G, Name>): string; label?(row: DrawnRow<G, Name>): string } = {},
): void {
  const fields = Object.keys(headings) as (keyof KnownFields)[];
  const titles = [
    kitWords.player(),
    ...(Object.values(headings) as string[]),
    view.isReplay ? '' : kitWords.ping(),
  ];
  const head = element(
    'thead',
    '',
    element('tr', '', ...titles.map((title) => element(title ? 'th' : 'td', '', title))),
  );
  const body = element('tbody');
  const board = view.hud.appendChild(element('table', 'scoreboard', head, body));
  const rankOf = (row: KnownFields): number => Number(row[fields[0]]);
  let refreshedMs = -Infinity;
  board.ariaLabel = kitWords.scoreboard();

  const refresh = forEachRow<KnownFields, { line: HTMLElement; cells: HTMLElement[] }>({
    create(row) {
      const name = element('bdi');
      const cells = titles.slice(1).map(() => element('td'));
      const line = element('tr', '', element('td', '', name), ...cells);
      line.dataset.seat = String(row.seat);
      name.style.color = color?.(row as object as DrawnRow<G, Name>) ?? seatColor(row.seat);
      return { line, cells: [name, ...cells] };
    },
    update({ line, cells }, row) {
      const name = label?.(row as object as DrawnRow<G, Name>) ?? view.nameOf(row.seat);
      const texts = [name, ...fields.map((field) => row[field]), pingOf(view, row.seat)];
      texts.forEach((text, index) => setText(cells[index], String(text)));
      line.classList.toggle('is-followed', view.isFollowed(row.seat));
      line.classList.toggle('is-away', view.presenceOf(row.seat) === 'away');
      // Rows come best first, so this puts them in order.
      body.append(line);
    },
    remove: ({ line }) => line.remove(),
  });

  view.onDraw(() => {
    if (view.nowMs - refreshedMs < REFRESH_MS) return;
    refreshedMs = view.nowMs;
    const rows = view.rows(table) as readonly object[] as KnownFields[];
    refresh(rows.toSorted((a, b) => rankOf(b) - rankOf(a)));
  }, 'overlay');
}
