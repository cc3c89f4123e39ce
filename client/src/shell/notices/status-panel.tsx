import { type JSX, render } from 'preact';
import { Button, Progress, type Share, slot } from '../parts.tsx';

export interface Notice {
  readonly text: string;
  /** Set when it is an error. It is shown, so that a player can quote it. */
  readonly problemCode?: string;
  /** For whoever made the game, and so in English. */
  readonly detail?: string;
  readonly progress?: Share;
  /** Buttons, by label. */
  readonly actions?: Readonly<Record<string, () => void>>;
}

let shown: Notice | undefined | null = null;

/** The one message in the middle of the screen. It is cheap to call at every draw. */
export function showNotice(notice: Notice | undefined): void {
  if (notice === shown) return;
  shown = notice;
  // It stays in the page, since a screen reader hears only of a change to what was there.
  const panel = (
    <div
      id="status"
      class="panel notice"
      role="status"
      hidden={!notice}
      data-problem={notice?.problemCode}
      data-needs-cursor={notice?.actions && ''}
    >
      {notice && <NoticeBody {...notice} id="status" />}
    </div>
  );
  render(panel, slot('notice'));
}

export function NoticeBody(notice: Notice & { id: string }): JSX.Element {
  const { id, text, problemCode, detail, progress, actions = {} } = notice;
  return (
    <>
      <p id={`${id}-text`}>{text}</p>
      {progress !== undefined && <Progress id={`${id}-progress`} share={progress} aria-label={text} />}
      <pre lang="en">{[problemCode, detail].filter(Boolean).join('\n') || null}</pre>
      <div class="row">
        {Object.entries(actions).map(([label, action]) => (
          <Button key={label} onPress={action}>
            {label}
          </Button>
        ))}
      </div>
    </>
  );
}

/** Calls `draw` at each of the browser's draws, until the work is over or `signal` aborts. */
export async function whileWaiting<Result>(
  work: Promise<Result>,
  draw: () => void,
  signal: AbortSignal,
): Promise<Result> {
  let request = requestAnimationFrame(function again() {
    if (signal.aborted) return;
    request = requestAnimationFrame(again);
    draw();
  });
  try {
    return await work;
  } finally {
    cancelAnimationFrame(request);
  }
}
