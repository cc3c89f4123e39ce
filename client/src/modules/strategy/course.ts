import type { Wording } from '@lockstep-arena/client';
import type { Spot } from './spot.ts';

export interface Lesson {
  readonly text: Wording;
  /** The same for a finger, if it differs. */
  readonly touch?: Wording;
  isLearnt(): boolean;
  /** Whether the player could do it now. Until then, later lessons go first. */
  isDue?(): boolean;
  /** What it speaks of, in world units. An arrow points there, and the words keep clear of it. */
  spot?(): Spot | undefined;
}

/** Nobody is held up for longer by a lesson that they do not want. */
const LESSON_SECONDS = 30;

/** Which lesson to show. */
export class Course {
  private readonly secondsLeft: Map<Lesson, number>;

  constructor(lessons: readonly Lesson[]) {
    this.secondsLeft = new Map(lessons.map((lesson) => [lesson, LESSON_SECONDS]));
  }

  /** Returns the first that is due and not yet learnt, and counts it as shown for so long. */
  show(seconds: number): Lesson | undefined {
    for (const [lesson, left] of this.secondsLeft) {
      if (left <= 0 || lesson.isLearnt()) this.secondsLeft.delete(lesson);
    }
    for (const [lesson, left] of this.secondsLeft) {
      if (lesson.isDue?.() === false) continue;
      this.secondsLeft.set(lesson, left - seconds);
      return lesson;
    }
    return undefined;
  }
}
