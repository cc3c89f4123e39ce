import type { Game } from '@lockstep-arena/shared';
import {
  type Caller,
  type Path,
  pathValueText,
  recordText,
  type Write,
} from '@lockstep-arena/shared/inspect';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { Inspection, Question } from './inspection.ts';
import { words } from './words.ts';

export function WhyPanel({
  inspection,
  question,
}: {
  inspection: Inspection;
  question: Question;
}): JSX.Element {
  const { why, tick, writes, isExhausted } = question;
  function close(): void {
    inspection.cancel();
    inspection.question = undefined;
  }
  return (
    <section class="why">
      <div class="bar">
        <h2>{words.why(why.path.text, tick)}</h2>
        <button
          disabled={isExhausted || inspection.task !== undefined}
          onClick={() => inspection.askAgain(question)}
        >
          {words.furtherBack()}
        </button>
        <button aria-label={words.close()} onClick={close}>
          ×
        </button>
      </div>
      {inspection.subject.goOn && (why.path.id === undefined || why.path.key) && (
        <NewValue key={why.path.text} inspection={inspection} path={why.path} />
      )}
      {/* In order of time. Its key scrolls it back to the top, where each new answer comes. */}
      <div key={`${why.path.text} ${writes.length} ${isExhausted}`} class="answers">
        {isExhausted && <p>{words.unchangedSince(inspection.past.firstFrame)}</p>}
        {writes.toReversed().map((write) => (
          <Answer inspection={inspection} game={inspection.past.game} path={why.path} write={write} />
        ))}
      </div>
    </section>
  );
}

function NewValue({ inspection, path }: { inspection: Inspection; path: Path }): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const set = (): void => inspection.goOn({ path, text: field.current?.value ?? '' });
  return (
    <div class="bar">
      <input
        ref={field}
        aria-label={words.newValue()}
        placeholder={words.newValue()}
        onKeyDown={({ key, isComposing }) => key === 'Enter' && !isComposing && set()}
      />
      <button onClick={set}>{words.set()}</button>
    </div>
  );
}

export function Answer({
  inspection,
  game,
  path,
  write,
}: {
  inspection: Inspection;
  game: Game;
  path: Path;
  write: Write;
}): JSX.Element {
  const { tick, before, after, by, attachment = '', stack, earlierCalls = [], inputs, commands } = write;
  return (
    <article>
      <p>
        <button onClick={() => inspection.goTo(tick)}>
          {words.moment(tick, inspection.past.frameOf(tick))}
        </button>{' '}
        <b>{`${pathValueText(path, before)} → ${pathValueText(path, after)}`}</b>
      </p>
      {by !== 'rules' && <p>{words[`${by}Wrote`](attachment)}</p>}
      {stack && <Callers callers={inspection.callersOf(stack)} />}
      {earlierCalls.map((each) => (
        <>
          <p>{words.givenTheRow()}</p>
          <Callers callers={inspection.callersOf(each)} />
        </>
      ))}
      {inputs.map(({ seat, input }) => (
        <small>{`inputs[${seat}] ${recordText(game.input, input)}`}</small>
      ))}
      {commands.map((command) => (
        <small>{`${command.type} seat=${command.seat} ${recordText(game.commands[command.type], command)}`}</small>
      ))}
    </article>
  );
}

function Callers({ callers }: { callers: Caller[] | undefined }): JSX.Element {
  return (
    <div class="callers">
      {callers?.length === 0 && words.buildHasNoLines()}
      {callers?.map(({ name, file, line, code }) => (
        <p>
          <code>{code}</code>
          <small>{`${name} ${file}:${line}`}</small>
        </p>
      ))}
    </div>
  );
}
