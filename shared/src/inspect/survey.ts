import type { Command } from '../rules/commands.ts';
import type { GameEvent, Schema, Tick } from '../rules/game.ts';
import type { Job, Past } from './past.ts';
import { type Path, type PathValue, valueOf } from './path.ts';
import { type Observer, Rerun } from './rerun.ts';

export interface FrameNotes {
  /** What the rules took to run it again here. */
  readonly costMs: number;
  readonly commands: readonly Command[];
  readonly events: readonly GameEvent[];
}

export interface Pin {
  readonly path: Path;
  /** By tick. */
  readonly values: Map<number, PathValue>;
}

/** What a timeline shows. It is noted by any rerun that has this for its observer. */
export class Survey implements Observer {
  /** By frame. */
  readonly notes = new Map<number, FrameNotes>();
  pins: readonly Pin[] = [];
  private readonly past: Past;
  private readonly nowMs: () => number;
  private commands: Command[] = [];

  constructor(past: Past, nowMs: () => number) {
    this.past = past;
    this.nowMs = nowMs;
  }

  aroundTick(state: object, tick: Tick<Schema>, run: () => void): void {
    this.commands.push(...(tick.commands ?? []));
    run();
    for (const { path, values } of this.pins) values.set(tick.number, valueOf(state, path));
  }

  aroundFrame(frame: number, run: () => readonly GameEvent[]): void {
    const commands = (this.commands = []);
    const startMs = this.nowMs();
    const events = run();
    // The least of several runs is the one that the machine disturbed least.
    const costMs = Math.min(this.nowMs() - startMs, this.notes.get(frame)?.costMs ?? Infinity);
    this.notes.set(frame, { costMs, commands, events });
    this.commands = [];
  }

  /** The first of these frames of which it has yet to note something. */
  firstUnseen(from: number, to: number): number | undefined {
    const { past, notes, pins } = this;
    for (let frame = from; frame <= to; frame++) {
      const isSeen = notes.has(frame) && pins.every(({ values }) => values.has(past.lastTickOf(frame)));
      if (!isSeen && past.frames.has(frame)) return frame;
    }
    return undefined;
  }

  *cover(from: number, to: number): Job {
    const rerun = new Rerun(this.past, this);
    try {
      let frame: number | undefined = from;
      while ((frame = this.firstUnseen(frame, to)) !== undefined)
        yield* rerun.goTo(this.past.lastTickOf(frame++));
    } finally {
      rerun.dispose();
    }
  }
}
