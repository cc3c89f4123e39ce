import { element, type Inspected, loadWords } from '@lockstep-arena/client';
import { type JSX, render } from 'preact';
import { Browsing, type Props, TABS } from './browsing.ts';
import { ChangesPanel } from './changes.tsx';
import { Inspection } from './inspection.ts';
import './inspector.css';
import { List } from './list.tsx';
import { rowUnder, SceneMarks } from './scene.tsx';
import { Timeline } from './timeline.tsx';
import { WhyPanel } from './why.tsx';
import { words } from './words.ts';

/** Values that change more often cannot be read. */
const REDRAW_MS = 100;
/** Reruns take a third of the time, within these bounds for each draw. */
const SLICE_MS = { least: 6, most: 50 };

/** Shows the inspector beside a match until `signal` aborts. */
export async function showInspector(
  subject: Inspected,
  close: () => void,
  signal: AbortSignal,
): Promise<void> {
  await loadWords();
  if (signal.aborted) return;
  const browsing = new Browsing();
  let inspection = new Inspection(subject);
  let [drawnMs, panelMs] = [performance.now(), -Infinity];
  const [marks, panel] = [element('div', 'inspector-marks'), element('aside', 'inspector')];
  panel.ariaLabel = words.inspector();
  panel.dataset.needsCursor = '';
  document.body.append(marks, panel);

  function draw(nowMs: number): void {
    if (signal.aborted) return;
    requestAnimationFrame(draw);
    if (subject.past() !== inspection.past) {
      inspection.dispose();
      inspection = new Inspection(subject);
    }
    const endMs =
      performance.now() + Math.min(Math.max((nowMs - drawnMs) / 3, SLICE_MS.least), SLICE_MS.most);
    drawnMs = nowMs;
    inspection.work(() => performance.now() < endMs);
    render(<SceneMarks {...{ inspection, browsing }} />, marks);
    if (nowMs - panelMs < REDRAW_MS) return;
    panelMs = nowMs;
    render(<Panel {...{ inspection, browsing, close }} />, panel);
  }

  // Whatever the user does shows at the next draw.
  for (const type of ['click', 'input', 'scroll', 'pointermove'])
    panel.addEventListener(type, () => (panelMs = -Infinity), { signal, capture: true });
  panel.addEventListener('click', giveKeysBack, { signal });
  // Before the game has it, since a game may take the pointer for its own.
  const findRow = ({ target, clientX: x, clientY: y }: PointerEvent): void => {
    const found =
      target instanceof Element && target.matches('.game, .game > canvas') && rowUnder(subject, { x, y });
    if (found) browsing.findRow(found.table, found.id);
  };
  window.addEventListener('pointerdown', findRow, { signal, capture: true });
  signal.addEventListener('abort', () => {
    inspection.dispose();
    for (const root of [marks, panel]) {
      render(null, root);
      root.remove();
    }
  });
  requestAnimationFrame(draw);
}

/** After a click by pointer, Space and the arrows go to the game again. */
function giveKeysBack({ detail, target }: MouseEvent): void {
  if (detail > 0 && target instanceof Element) target.closest<HTMLElement>('button, [type=range]')?.blur();
}

function Panel({ close, ...props }: Props & { close(): void }): JSX.Element {
  const { inspection, browsing } = props;
  const { question, task, problem, isBehind, cursor, past } = inspection;
  const { tab } = browsing;
  const runningFrame = isBehind ? past.frameOf(cursor.tick) : task?.frame;
  return (
    <>
      <Timeline {...props} />
      <nav class="bar">
        {TABS.map((each) => (
          <button aria-pressed={each === tab} onClick={() => (browsing.tab = each)}>
            {words[each]()}
          </button>
        ))}
        <button aria-label={words.closeInspector()} onClick={close}>
          ×
        </button>
      </nav>
      {tab === 'whatChanged' ? (
        <ChangesPanel {...props} />
      ) : (
        <>
          <input
            type="search"
            aria-label={words.search()}
            placeholder={words.searchHint()}
            spellcheck={false}
            value={browsing.searches.get(tab) ?? ''}
            onInput={({ currentTarget }) => browsing.searches.set(tab, currentTarget.value)}
          />
          <List key={tab} {...props} />
        </>
      )}
      {question && <WhyPanel {...{ inspection, question }} />}
      <p class="progress" role="status">
        {problem ? <span lang="en">{problem}</span> : runningFrame ? words.runningAgain(runningFrame) : null}
      </p>
    </>
  );
}
