import { type Changes, pathValueText } from '@lockstep-arena/shared/inspect';
import type { JSX } from 'preact';
import type { Props } from './browsing.ts';
import { Answer } from './why.tsx';
import { words } from './words.ts';

export function ChangesPanel({ inspection }: Props): JSX.Element {
  const { subject, changes } = inspection;
  const job = subject.whatChanged();
  function compare(): void {
    inspection.changes = undefined;
    if (job) inspection.start(job, (found) => (inspection.changes = found));
  }
  return (
    <section class="changes">
      <p>{job ? words.compareHint() : words.noEarlierRules()}</p>
      {job && <button onClick={compare}>{words.compare()}</button>}
      {changes && <Findings inspection={inspection} {...changes} />}
    </section>
  );
}

function Findings({
  inspection,
  firstFrame,
  lastFrame,
  first,
  trails,
}: Changes & Pick<Props, 'inspection'>): JSX.Element {
  if (!first) return <p role="status">{words.nothingChanged(firstFrame, lastFrame)}</p>;
  const { tick, path, earlier, today, write } = first;
  return (
    <div role="status">
      <p>{words.firstDifference(tick)}</p>
      <h2>{path.text}</h2>
      <p class="is-earlier">{words.onEarlier(pathValueText(path, earlier))}</p>
      <p class="is-today">{words.onTodays(pathValueText(path, today))}</p>
      {write && <Answer {...{ inspection, path, write }} game={inspection.subject.game} />}
      {trails.size > 0 && <p>{words.trailsShown([...trails.keys()].join(', '))}</p>}
    </div>
  );
}
