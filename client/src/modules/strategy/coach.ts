import { element, type ScreenPoint, setText, textOf, type View } from '@lockstep-arena/client';
import type { Game } from '@lockstep-arena/shared';
import type { Board } from './board.ts';
import { addControlsList, type ControlsList } from './controls-list.ts';
import { Course, type Lesson } from './course.ts';
import type { Spot } from './spot.ts';

export interface Coach {
  /** Shows news for a few seconds, in place of the lesson. */
  say(text: string): void;
}

const NEWS_SECONDS = 3;
/** The room that a lesson's spot is given, in world units: to each side, and above the ground. */
const ROOM = { side: 3, above: 6 };
/** The arrow keeps within this share of the screen, where no panel hides it. */
const ARROW_FIELD = { across: 0.84, down: 0.5 };

/** Teaches one thing at a time, in the words of the device in use, and lists the controls behind a button. */
export function addCoach<G extends Game>(
  board: Board<G>,
  lessons: readonly Lesson[],
  controls?: ControlsList,
): Coach {
  const { view } = board;
  const line = view.hud.appendChild(Object.assign(element('p', 'strategy-coach'), { role: 'status' }));
  const arrow = element('div', 'strategy-arrow');
  const course = new Course(lessons);
  let news = { text: '', seconds: 0, loadCount: 0 };
  let usualPlace = new DOMRect();
  view.hud.prepend(arrow);
  addControlsList(board, controls);

  view.onDraw(() => {
    const isNews = news.seconds > 0 && view.loadCount === news.loadCount;
    const isListening = board.canAct && !board.heldTool && !isNews;
    const lesson = isListening ? course.show(view.elapsedSeconds) : undefined;
    const words = (view.device === 'touch' ? lesson?.touch : undefined) ?? lesson?.text ?? '';
    const spot = lesson?.spot?.();
    news.seconds -= view.elapsedSeconds;
    setText(line, isNews ? news.text : textOf(words));
    line.classList.toggle('is-news', isNews);
    if (spot && !line.classList.contains('is-aside')) usualPlace = line.getBoundingClientRect();
    line.classList.toggle('is-aside', spot !== undefined && hides(view, usualPlace, spot));
    arrow.hidden = !spot;
    if (spot) aim(view, arrow, spot);
  }, 'overlay');

  return { say: (text) => void (news = { text, seconds: NEWS_SECONDS, loadCount: view.loadCount }) };
}

function hides<G extends Game>(view: View<G>, box: DOMRect, { x, z }: Spot): boolean {
  const topLeft = view.toScreen({ x: x - ROOM.side, y: ROOM.above, z });
  const bottomRight = view.toScreen({ x: x + ROOM.side, z });
  if (!topLeft || !bottomRight) return false;
  return (
    topLeft.x < box.right && bottomRight.x > box.left && topLeft.y < box.bottom && bottomRight.y > box.top
  );
}

/** Points at the spot from the side of the screen's middle, and stops short of one that is far away. */
function aim<G extends Game>(view: View<G>, arrow: HTMLElement, spot: Spot): void {
  const middle: ScreenPoint = { x: view.width / 2, y: view.height / 2 };
  // What is behind the camera has no place on the screen, but still has a direction.
  const far = { x: middle.x + 1000 * (spot.x - view.focus.x), y: middle.y + 1000 * (spot.z - view.focus.z) };
  const at = view.toScreen(spot) ?? far;
  const [right, down] = [at.x - middle.x, at.y - middle.y];
  const beyond = Math.max(
    1,
    Math.abs(right) / (ARROW_FIELD.across * middle.x),
    Math.abs(down) / (ARROW_FIELD.down * middle.y),
  );
  arrow.style.translate = `${middle.x + right / beyond}px ${middle.y + down / beyond}px`;
  arrow.style.rotate = `${Math.atan2(down, right)}rad`;
}
