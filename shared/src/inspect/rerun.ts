import type { Command } from '../rules/commands.ts';
import type { Game, GameEvent, Rules, Schema, StateOf, Tick } from '../rules/game.ts';
import type { Simulation } from '../rules/simulation.ts';
import type { WriteWatcher } from '../state/access.ts';
import { FRAME_WORD } from '../state/layout.ts';
import type { Snapshot } from '../state/store.ts';
import { type Job, type Past, quietly } from './past.ts';
import type { AnyValues } from './units.ts';

/** What the players gave one tick, in the rules' units. */
export interface Given {
  /** Of the seats that are taken. */
  readonly inputs: readonly { readonly seat: number; readonly input: AnyValues }[];
  readonly commands: readonly Command[];
}

export const NOTHING_GIVEN: Given = { inputs: [], commands: [] };

/** In the rules of release 0.1.0, an input does not spread, and there are no commands. */
export function givenTo(game: Game, { seats, inputs, commands = [] }: Tick<Schema>): Given {
  const names = Object.keys(game.input);
  const inputOf = (seat: number): AnyValues =>
    Object.fromEntries(names.map((name) => [name, inputs[seat][name]]));
  return {
    inputs: seats.flatMap((presence, seat) =>
      presence === 'empty' || names.length === 0 ? [] : { seat, input: inputOf(seat) },
    ),
    commands: [...commands],
  };
}

export interface Observer {
  /** Stands round `setup` and each tick, and must call `run`. */
  aroundTick?(state: object, tick: Tick<Schema>, run: () => void): void;
  /** Stands round each whole frame, and must call `run`. */
  aroundFrame?(frame: number, run: () => readonly GameEvent[]): void;
  readonly watcher?: WriteWatcher | undefined;
}

/** A simulation of its own, which can be sent to any tick of a past. Dispose of it when done. */
export class Rerun {
  readonly simulation: Simulation;
  /** The last that it ran. NaN if its state is good for nothing. */
  tick = NaN;
  given = NOTHING_GIVEN;
  private readonly past: Past;
  private readonly observer: Observer;
  private stopTick = 0;

  constructor(past: Past, observer: Observer = {}) {
    const { game, match } = past;
    const observed =
      (hook: 'setup' | 'step') =>
      (state: StateOf<Schema>, tick: Tick<Schema>): void => {
        // To stop within a frame, it leaves the frame's other ticks out.
        if (tick.number > this.stopTick) return;
        if (tick.number === this.stopTick) this.given = givenTo(game, tick);
        const run = (): void => game.rules[hook]?.(state, tick);
        if (observer.aroundTick) observer.aroundTick(state, tick, run);
        else run();
      };
    const rules: Rules<Schema, unknown> = { ...game.rules, setup: observed('setup'), step: observed('step') };
    this.past = past;
    this.observer = observer;
    this.simulation = quietly(
      () =>
        new past.Simulation({ ...match, game: { ...game, rules } }, 'lenient', undefined, observer.watcher),
    );
  }

  get state(): object {
    return this.simulation.state;
  }

  /** Takes a tick that was recorded. Throws a RulesError if the rules throw on the way. */
  *goTo(tick: number): Job {
    const { past } = this;
    if (tick === this.tick) return;
    const keyframe = past.keyframeAt(past.frameOf(tick) - 1);
    const isOnTheWay = this.tick < tick && this.tick >= past.lastTickOf(keyframe[FRAME_WORD]);
    if (!isOnTheWay || this.tick !== past.lastTickOf(this.simulation.frame)) this.restore(keyframe);
    yield* this.runTo(tick);
  }

  restore(state: Snapshot): void {
    this.simulation.restore(state);
    this.tick = this.past.lastTickOf(this.simulation.frame);
    this.given = NOTHING_GIVEN;
  }

  /** Runs every tick from where it stands, which must be the end of a frame. */
  *runTo(tick: number): Job {
    const { past, simulation, observer } = this;
    this.stopTick = tick;
    while (this.tick < tick) {
      const load = past.loads.get(simulation.frame);
      if (load) simulation.restore(load);
      const frame = past.frames.get(simulation.frame + 1);
      if (!frame) throw new RangeError(`Frame ${simulation.frame + 1} was not recorded.`);
      const isWhole = past.lastTickOf(frame.number) <= tick;
      const run = (): readonly GameEvent[] => quietly(() => simulation.step(frame));
      this.tick = NaN;
      if (isWhole && observer.aroundFrame) observer.aroundFrame(frame.number, run);
      else run();
      this.tick = Math.min(tick, past.lastTickOf(frame.number));
      if (isWhole) past.offer(simulation);
      yield frame.number;
    }
  }

  dispose(): void {
    this.simulation.dispose();
  }
}
