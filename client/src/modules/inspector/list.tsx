import { parsePath } from '@lockstep-arena/shared/inspect';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Props } from './browsing.ts';
import type { ShownLine } from './lines.ts';
import { words } from './words.ts';

const LINE_PX = 22;
/** Past each end of what is in sight, so that a scroll shows no gap before the next draw. */
const SPARE_LINES = 8;

/** Only the lines in sight are in the page. */
export function List(props: Props): JSX.Element {
  const { inspection, browsing } = props;
  const list = useRef<HTMLDivElement>(null);
  const lines = browsing.lines(inspection);
  const soughtAt = browsing.sought ? lines.findIndex(({ line }) => line.key === browsing.sought) : -1;
  const topPx = soughtAt < 0 ? (list.current?.scrollTop ?? 0) : Math.max(0, soughtAt - 1) * LINE_PX;
  const count = Math.ceil(innerHeight / LINE_PX) + 2 * SPARE_LINES;
  const first = Math.max(0, Math.min(Math.floor(topPx / LINE_PX) - SPARE_LINES, lines.length - count));
  useLayoutEffect(() => {
    if (soughtAt >= 0) list.current?.scrollTo(0, topPx);
    browsing.sought = undefined;
  });
  return (
    <div ref={list} class="lines">
      {lines.length === 0 && <p>{words.nothingFound()}</p>}
      <div
        style={{
          height: `${lines.length * LINE_PX}px`,
          paddingTop: `${first * LINE_PX}px`,
          lineHeight: `${LINE_PX}px`,
        }}
      >
        {lines.slice(first, first + count).map((shown) => (
          <LineView {...props} {...shown} />
        ))}
      </div>
    </div>
  );
}

function LineView({ inspection, browsing, line, depth, isOpen }: Props & ShownLine): JSX.Element {
  const { key, path, tick, children } = line;
  const { state } = inspection.past.game;
  const isChosen =
    key === browsing.markedRow || (path !== undefined && path === inspection.question?.why.path.text);
  function choose(): void {
    if (children) browsing.setOpen(key, !isOpen);
    if (key.includes('[id=')) browsing.markedRow = key.split('.')[0];
    if (path) inspection.ask(parsePath(state, path));
    if (tick !== undefined) inspection.goTo(tick);
  }
  return (
    <div class={isChosen ? 'line is-chosen' : 'line'} data-key={key}>
      <button
        style={{ paddingLeft: `${depth + 1.2}em` }}
        title={path && words.askWhy()}
        aria-expanded={children && isOpen}
        onClick={choose}
      >
        <b>{line.label}</b> {line.text()}
      </button>
      {path && (
        <button
          class="pin"
          aria-pressed={inspection.isPinned(path)}
          onClick={() => inspection.togglePin(parsePath(state, path))}
        >
          {words.pin()}
        </button>
      )}
    </div>
  );
}
