import type { Frame } from '../rules/frame.ts';
import { RulesError, Simulation } from '../rules/simulation.ts';
import type { Replay } from './replay-file.ts';

/** Simulates a replay from its start, with no view, and compares its checksums on the way. */
export class ReplayRun {
  readonly simulation: Simulation;
  readonly startFrame: number;
  /** The last frame that can be played. It moves up if the rules throw. */
  endFrame: number;
  /** The first frame whose checksum is not the recorded one. */
  divergedFrame: number | undefined;
  error: RulesError | undefined;
  private played = 0;
  private readonly replay: Replay;

  /** Throws a RulesError if the game's `prepare` or `setup` throws. */
  constructor(replay: Replay) {
    this.replay = replay;
    this.simulation = new Simulation(replay.match, 'lenient');
    if (replay.start) this.simulation.restore(replay.start);
    this.startFrame = this.simulation.frame;
    this.endFrame = replay.frames[replay.frames.length - 1].number;
  }

  get isDone(): boolean {
    return this.simulation.frame >= this.endFrame;
  }

  /** Why it does not play as recorded, as far as it has run. */
  get fault(): string | undefined {
    if (this.divergedFrame === undefined) return this.error?.message;
    return `Diverged at frame ${this.divergedFrame}: from there on, these rules do not give the recorded checksums.`;
  }

  /** Runs the next frame and returns it, or undefined if the rules threw. */
  step(): Frame | undefined {
    const { simulation, replay } = this;
    const [frame, checksum] = [replay.frames[this.played], replay.checksums[this.played]];
    const load = replay.loads.find(({ afterFrame }) => afterFrame === simulation.frame);
    try {
      if (load) simulation.restore(load.state);
      simulation.step(frame);
    } catch (error) {
      if (!(error instanceof RulesError)) throw error;
      this.error = error;
      this.endFrame = error.frame - 1;
      return undefined;
    }
    this.played++;
    if (replay.projection && replay.projection.checksumOf(simulation.store) !== checksum)
      this.divergedFrame ??= simulation.frame;
    return frame;
  }
}

/** Why the replay does not play as recorded, or undefined if it does. Also see `caveatsOf`. */
export function faultOf(replay: Replay, Run = ReplayRun): string | undefined {
  const run = new Run(replay);
  while (!run.isDone && !run.fault) run.step();
  run.simulation.dispose();
  return run.fault;
}
