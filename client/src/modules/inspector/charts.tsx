// Charts of the timeline's window. Across is ticks, and up is from 0 to 1.
import { pathValueText, type Pin } from '@lockstep-arena/shared/inspect';
import type { ComponentChildren, JSX } from 'preact';
import type { Props } from './browsing.ts';
import { logLines } from './lines.ts';
import { Search } from './search.ts';
import { words } from './words.ts';

/** The top of the cost chart is left for the marks of events. */
const BUDGET_HEIGHT = 0.7;

function Chart({
  inspection,
  caption,
  children,
}: Props & { caption: ComponentChildren; children: ComponentChildren }): JSX.Element {
  const { firstTick, windowTicks, wantedTick } = inspection;
  function scrub(event: PointerEvent): void {
    if (event.buttons !== 1) return;
    const { left, width } = (event.currentTarget as Element).getBoundingClientRect();
    inspection.goTo(firstTick + ((event.clientX - left) / width) * windowTicks);
  }
  return (
    <figure>
      <figcaption>{caption}</figcaption>
      <svg
        viewBox={`${firstTick} -0.05 ${windowTicks} 1.1`}
        preserveAspectRatio="none"
        onPointerDown={scrub}
        onPointerMove={scrub}
      >
        {children}
        <path class="playhead" d={`M${wantedTick} -1V2`} />
      </svg>
    </figure>
  );
}

/** It marks the commands and events that the search of the Events tab keeps. */
export function CostChart(props: Props): JSX.Element {
  const { past, survey, frameRange, firstTick, windowTicks } = props.inspection;
  const budgetMs = 1000 / past.game.framesPerSecond;
  const bars = { within: '', over: '' };
  let worstMs = 0;
  for (let frame = frameRange[0]; frame <= frameRange[1]; frame++) {
    const { costMs = 0 } = survey.notes.get(frame) ?? {};
    worstMs = Math.max(worstMs, costMs);
    bars[costMs > budgetMs ? 'over' : 'within'] +=
      `M${past.lastTickOf(frame)} 1v${(-BUDGET_HEIGHT * costMs) / budgetMs}`;
  }
  const search = new Search(props.browsing.searches.get('events') ?? '');
  const marked = new Set(logLines(past.game, survey, frameRange, search).map(({ tick }) => tick));
  return (
    <Chart {...props} caption={words.cost(worstMs.toFixed(1), budgetMs.toFixed(0))}>
      <path class="cost" d={bars.within} />
      <path class="cost is-over" d={bars.over} />
      <path class="budget" d={`M${firstTick} ${1 - BUDGET_HEIGHT}h${windowTicks}`} />
      <path class="marks" d={[...marked].map((tick) => `M${tick} 0v0.15`).join('')} />
    </Chart>
  );
}

export function PinChart({ pin: { path, values }, ...props }: Props & { pin: Pin }): JSX.Element {
  const { inspection } = props;
  const { firstTick, windowTicks, wantedTick } = inspection;
  const options = 'options' in path.field ? path.field.options : undefined;
  const points = Array.from({ length: windowTicks + 1 }, (_, index) => firstTick + index).flatMap((tick) => {
    const value = values.get(tick);
    if (value === undefined) return [];
    // A name stands as high as its place in the `oneOf`, and a text as its length.
    const height = typeof value === 'string' ? (options?.indexOf(value) ?? value.length) : Number(value);
    return { tick, value, height };
  });
  const byHeight = points.toSorted((a, b) => a.height - b.height);
  const [least, most] = [byHeight.at(0), byHeight.at(-1)];
  const span = least && most ? most.height - least.height : 0;
  const line = points.map(({ tick, height }, index) => {
    const share = least && span > 0 ? (height - least.height) / span : 0.5;
    return `${points[index - 1]?.tick === tick - 1 ? 'L' : 'M'}${tick} ${1 - share}`;
  });
  const caption = (
    <>
      <b>{path.text}</b> {pathValueText(path, values.get(wantedTick))}
      <span>{least && `${pathValueText(path, least.value)} … ${pathValueText(path, most?.value)}`}</span>
      <button aria-label={words.unpin()} onClick={() => inspection.togglePin(path)}>
        ×
      </button>
    </>
  );
  return (
    <Chart {...props} caption={caption}>
      <path class="plot" d={line.join('')} />
    </Chart>
  );
}
