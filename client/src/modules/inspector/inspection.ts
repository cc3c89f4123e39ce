// All that the inspector knows. It looks at a rerun of the match, and so never touches the match itself.
import type { Inspected } from '@lockstep-arena/client';
import { clamp } from '@lockstep-arena/shared';
import {
  type Caller,
  type Changes,
  type Job,
  type Past,
  type Path,
  Rerun,
  Survey,
  Why,
  type Write,
} from '@lockstep-arena/shared/inspect';

/** What the charts and the list of events span. */
const WINDOW_SECONDS = 20;

export interface Question {
  readonly why: Why;
  readonly tick: number;
  /** Newest first. */
  readonly writes: Write[];
  isExhausted: boolean;
}

export class Inspection {
  readonly subject: Inspected;
  readonly past: Past;
  readonly survey: Survey;
  /** At the subject's tick, or on its way there. */
  readonly cursor: Rerun;
  firstTick: number;
  question: Question | undefined;
  changes: Changes | undefined;
  /** What the user has asked for, and how far it has come. */
  task: { readonly job: Job; frame?: number } | undefined;
  /** What a rerun threw. */
  problem: string | undefined;
  private surveying: Job | undefined;
  private hasSurveyFailed = false;
  private failedTick: number | undefined;
  private readonly callers = new Map<string, Caller[] | undefined>();

  constructor(subject: Inspected) {
    this.subject = subject;
    this.past = subject.past();
    this.survey = new Survey(this.past, () => performance.now());
    this.cursor = new Rerun(this.past, this.survey);
    this.firstTick = this.past.lastTickOf(this.past.firstFrame);
  }

  get windowTicks(): number {
    return this.past.lastTickOf(WINDOW_SECONDS * this.past.game.framesPerSecond);
  }

  get wantedTick(): number {
    return this.past.nearestTick(this.subject.tick);
  }

  /** The frames of the window that have been played. */
  get frameRange(): [first: number, last: number] {
    const { past, firstTick } = this;
    return [
      past.frameOf(firstTick + 1),
      Math.min(past.lastFrame, past.frameOf(firstTick + this.windowTicks)),
    ];
  }

  get isBehind(): boolean {
    const { past } = this;
    return !(Math.abs(past.frameOf(this.wantedTick - this.cursor.tick)) <= past.game.framesPerSecond);
  }

  /** Call on each draw. It runs a frame of the cursor and of the task however little time there is. */
  work(hasTime: () => boolean): void {
    const { cursor, subject, wantedTick, task } = this;
    this.moveWindowTo(wantedTick);
    if (cursor.tick !== wantedTick && this.failedTick !== wantedTick) {
      if (this.isBehind) subject.keepPresent();
      if (this.run(cursor.goTo(wantedTick), hasTime) === 'failed') this.failedTick = wantedTick;
    }
    if (cursor.tick === wantedTick) subject.show?.(cursor);
    if (task) {
      const outcome = this.run(task.job, hasTime);
      if (typeof outcome === 'number') task.frame = outcome;
      else this.task = undefined;
    }
    if (hasTime() && !this.hasSurveyFailed) this.surveyWindow(hasTime);
  }

  goTo(tick: number): void {
    this.subject.pauseAt(this.past.nearestTick(Math.round(tick)));
  }

  step(direction: 1 | -1): void {
    const { past } = this;
    const tick = this.wantedTick + direction;
    this.subject.pauseAt(past.frameOf(tick) > past.lastFrame ? tick : past.nearestTick(tick, direction));
  }

  goOn(edit?: { path: Path; text: string }): void {
    const job = this.subject.goOn?.(edit);
    if (job) this.start(job, () => {});
  }

  isPinned(text: string): boolean {
    return this.survey.pins.some(({ path }) => path.text === text);
  }

  togglePin(path: Path): void {
    const { survey } = this;
    const others = survey.pins.filter((pin) => pin.path.text !== path.text);
    survey.pins = this.isPinned(path.text) ? others : [...others, { path, values: new Map() }];
    this.stopSurveying();
  }

  ask(path: Path): void {
    const tick = this.isBehind ? this.wantedTick : this.cursor.tick;
    this.question = { why: new Why(this.past, path, tick), tick, writes: [], isExhausted: false };
    this.askAgain(this.question);
  }

  askAgain(question: Question): void {
    this.start(question.why.earlier(), (write) => {
      question.isExhausted = !write;
      if (write) question.writes.push(write);
    });
  }

  /** Undefined until the source has come. */
  callersOf(stack: string): Caller[] | undefined {
    if (!this.callers.has(stack)) {
      this.callers.set(stack, undefined);
      void this.subject.callersOf(stack).then((callers) => this.callers.set(stack, callers));
    }
    return this.callers.get(stack);
  }

  /** It takes the place of any task under way. */
  start<Result>(job: Job<Result>, onDone: (result: Result) => void): void {
    function* whole(): Job {
      onDone(yield* job);
    }
    this.cancel();
    this.task = { job: whole() };
    this.problem = undefined;
  }

  cancel(): void {
    this.task?.job.return();
    this.task = undefined;
  }

  dispose(): void {
    this.cancel();
    this.stopSurveying();
    this.cursor.dispose();
  }

  /** In a pause the window stands still for as long as it holds the tick. */
  private moveWindowTo(tick: number): void {
    const { past, windowTicks, firstTick } = this;
    const isPaused = this.subject.isPaused;
    if (isPaused && tick >= firstTick && tick <= firstTick + windowTicks) return;
    const [least, end] = [past.firstFrame, past.lastFrame].map((frame) => past.lastTickOf(frame));
    const wanted = tick - (isPaused ? windowTicks >> 1 : windowTicks);
    this.firstTick = clamp(wanted, least, Math.max(least, end - windowTicks));
  }

  private surveyWindow(hasTime: () => boolean): void {
    const { survey, past } = this;
    const [first, end] = this.frameRange;
    // In play, the cursor notes each new frame as it comes.
    const last = this.subject.isPaused ? end : past.frameOf(this.cursor.tick);
    if (survey.firstUnseen(first, last) === undefined) return this.stopSurveying();
    const outcome = this.run((this.surveying ??= survey.cover(first, last)), hasTime);
    if (typeof outcome !== 'number') this.surveying = undefined;
    this.hasSurveyFailed = outcome === 'failed';
  }

  private stopSurveying(): void {
    this.surveying?.return();
    this.surveying = undefined;
  }

  /** Gives the last frame that it ran, if there is more to do. */
  private run(job: Job, hasTime: () => boolean): number | 'done' | 'failed' {
    try {
      for (;;) {
        const { done, value } = job.next();
        if (done) return 'done';
        if (!hasTime()) return value;
      }
    } catch (error) {
      this.problem = error instanceof Error ? error.message : String(error);
      return 'failed';
    }
  }
}
