import { saveFile } from '@lockstep-arena/client';
import { asTest } from '@lockstep-arena/shared/inspect';
import type { JSX } from 'preact';
import type { Props } from './browsing.ts';
import { CostChart, PinChart } from './charts.tsx';
import { words } from './words.ts';

export function Timeline(props: Props): JSX.Element {
  const { inspection } = props;
  const { subject, past, survey, wantedTick } = inspection;
  function saveAsTest(): void {
    const name = `frame-${past.frameOf(wantedTick)}.test.ts`;
    const job = asTest(past, wantedTick, inspection.question?.why.path);
    inspection.start(job, (source) => saveFile(name, source));
  }
  return (
    <section class="timeline">
      <div class="bar">
        <button
          class={subject.isPaused ? 'pause is-paused' : 'pause'}
          onClick={() => (subject.isPaused ? subject.play() : subject.pause())}
        >
          {subject.isPaused ? words.play() : words.pause()}
        </button>
        <button
          aria-label={words.previousTick()}
          title={words.previousTick()}
          onClick={() => inspection.step(-1)}
        >
          −1
        </button>
        <button aria-label={words.nextTick()} title={words.nextTick()} onClick={() => inspection.step(1)}>
          +1
        </button>
        <span class="moment" data-tick={inspection.cursor.tick}>
          {words.moment(wantedTick, past.frameOf(wantedTick))}
        </span>
        {subject.goOn && <button onClick={() => inspection.goOn()}>{words.goOn()}</button>}
        <button disabled={past.isFrozen} onClick={saveAsTest}>
          {words.saveAsTest()}
        </button>
      </div>
      <input
        type="range"
        aria-label={words.wholePast()}
        min={past.lastTickOf(past.firstFrame)}
        max={past.lastTickOf(past.lastFrame)}
        value={wantedTick}
        onInput={({ currentTarget }) => inspection.goTo(currentTarget.valueAsNumber)}
      />
      <CostChart {...props} />
      {survey.pins.map((pin) => (
        <PinChart key={pin.path.text} {...props} pin={pin} />
      ))}
    </section>
  );
}
