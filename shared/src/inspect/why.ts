import { FRAME_WORD } from '../state/layout.ts';
import type { Job, Past } from './past.ts';
import { type Path, valueOf } from './path.ts';
import { NOTHING_GIVEN, Rerun } from './rerun.ts';
import { Watch, type Write } from './watch.ts';

/** The writes that changed a value, from a tick backwards. It runs the past again, a stretch at a time. */
export class Why {
  readonly path: Path;
  private readonly past: Past;
  /** Those of the last stretch that have not been asked for, oldest first. */
  private found: Write[] = [];
  /** Where the next stretch ends, or -1 once the first has been run. */
  private endTick: number;

  /** Takes a tick that was recorded. */
  constructor(past: Past, path: Path, tick: number) {
    this.past = past;
    this.path = path;
    this.endTick = tick;
  }

  /** The last write at first, and then each time the one before. Undefined if there is none from `fromTick` on. */
  *earlier(fromTick = 0): Job<Write | undefined> {
    if (this.found.length === 0) yield* this.search(fromTick);
    return (this.found.at(-1)?.tick ?? -1) >= fromTick ? this.found.pop() : undefined;
  }

  private *search(fromTick: number): Job {
    const { past, path } = this;
    const watch = new Watch(past, path);
    const [plain, watched] = [new Rerun(past), new Rerun(past, watch)];
    const inSetup = watch.writes.splice(0);
    // The rules of release 0.1.0 have none.
    const { attachments = new Map() } = watched.simulation.store;
    for (const [name, each] of attachments) attachments.set(name, watch.watched(name, each));
    try {
      while (this.found.length === 0 && this.endTick >= fromTick) {
        if (past.frameOf(this.endTick) === past.firstFrame) {
          this.found = past.firstFrame === 0 ? inSetup : [];
          this.endTick = -1;
        } else yield* this.runStretch(this.endTick, plain, watched, watch);
      }
    } finally {
      plain.dispose();
      watched.dispose();
    }
  }

  /** A watched run is slow, so a plain one first leaves a keyframe near the end. */
  private *runStretch(endTick: number, plain: Rerun, watched: Rerun, watch: Watch): Job {
    const { past, path } = this;
    yield* plain.goTo(endTick);
    const start = past.keyframeAt(past.frameOf(endTick) - 1);
    const startTick = past.lastTickOf(start[FRAME_WORD]);
    const tickBefore = past.nearestTick(startTick, -1);
    watched.restore(start);
    if (past.loads.has(start[FRAME_WORD])) {
      yield* plain.goTo(tickBefore);
      const [before, after] = [plain, watched].map(({ state }) => valueOf(state, path));
      if (before !== after)
        watch.writes.push({ tick: startTick, before, after, by: 'load', ...NOTHING_GIVEN });
    }
    yield* watched.runTo(endTick);
    this.found = watch.writes.splice(0);
    this.endTick = tickBefore;
  }
}
