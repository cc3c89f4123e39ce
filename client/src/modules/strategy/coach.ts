import { element, setText } from '@lockstep-arena/client';
import type { Game } from '@lockstep-arena/shared';
import type { Board } from './board.ts';

export interface Lesson {
  readonly text: string;
  /** The same for a finger, if it differs. */
  readonly touch?: string;
  isLearnt(): boolean;
}

export interface Coach {
  /** Shows news for a few seconds, in place of the lesson. */
  say(text: string): void;
}

const NEWS_MS = 3000;
/** Nobody is held up for longer by a lesson that they do not want. */
const LESSON_MS = 30_000;

const CONTROLS = [
  ['Select', 'Click, or drag a box. Shift adds', 'Tap, or hold and then drag'],
  ['Same kind', 'Double click', 'Double tap'],
  ['Everyone', 'Space', 'All'],
  ['Order', 'Right click', 'Tap the ground'],
  ['Groups', 'Shift+1 stores, 1 recalls', 'Hold 1 to store, tap to recall'],
  ['Look', 'WASD, middle drag or the minimap', 'Drag, or touch the minimap'],
  ['Zoom', 'Wheel, or + and −', 'Pinch'],
];

/** Teaches one thing at a time, in the words of the device in use, and lists the controls behind a button. */
export function addCoach<G extends Game>(
  board: Board<G>,
  lessons: readonly Lesson[],
  controls = CONTROLS,
): Coach {
  const { view } = board;
  const line = view.hud.appendChild(Object.assign(element('p', 'strategy-coach'), { role: 'status' }));
  const ways = controls.map(() => element('dd'));
  const list = element(
    'dl',
    '',
    ...controls.flatMap(([name], index) => [element('dt', '', name), ways[index]]),
  );
  const summary = element('summary', '', 'Controls');
  view.hud.append(element('details', 'strategy-help', summary, list));
  let [left, shownMs] = [lessons, 0];
  let news = { text: '', untilMs: 0, loadCount: 0 };

  view.onDraw(() => {
    const isTouch = view.device === 'touch';
    const [before] = left;
    left = left.filter((lesson, index) => !lesson.isLearnt() && (index > 0 || shownMs < LESSON_MS));
    const lesson = board.canAct ? left.at(0) : undefined;
    shownMs = lesson === before ? shownMs + 1000 * view.elapsedSeconds : 0;
    const isNews = view.nowMs < news.untilMs && view.loadCount === news.loadCount;
    setText(line, isNews ? news.text : ((isTouch ? lesson?.touch : undefined) ?? lesson?.text ?? ''));
    line.classList.toggle('is-news', isNews);
    controls.forEach(([, mouse, touch], index) => setText(ways[index], isTouch ? touch : mouse));
  }, 'overlay');

  return { say: (text) => void (news = { text, untilMs: view.nowMs + NEWS_MS, loadCount: view.loadCount }) };
}
