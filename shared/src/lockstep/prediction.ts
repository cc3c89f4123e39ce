// Draws the local player ahead of the match, on a scratch copy. Nothing here can reach the simulation.
import { shortestTurn, wrapAngle } from '../math/angle.ts';
import { fx } from '../math/fixed.ts';
import type { Vector } from '../math/vector.ts';
import type { Prediction } from '../rules/prediction.ts';
import type { Fields } from '../state/fields.ts';
import type { ReadonlyTable } from '../state/table.ts';
import type { Client } from './client.ts';
import type { InputSender } from './input-sender.ts';
import type { Playback } from './playback.ts';
import { PredictionClock } from './prediction-clock.ts';
import { PredictedInputs } from './prediction-inputs.ts';

const AXES = ['x', 'y', 'z'] as const;
/** A correction shrinks to about a third in this time. */
const FADE_MS = 100;
/** A larger one is shown at once. */
const LARGEST_FADED = fx(6);
/** With more than this still to play, the player is drawn where the match has them. */
const LONGEST_BACKLOG_SECONDS = 1.5;

export interface SeatRow extends Partial<Vector> {
  readonly id: number;
  readonly seat: number;
  readonly teleports?: number;
}

/** Serves one connection: make a new one when the client's `inputs` change. */
export class Predictor<Row extends SeatRow, Input, Cue extends string> {
  /** Called once for each cue, at the draw that first shows it. */
  onCue: ((cue: Cue) => void) | undefined;
  /** How far the last draw found the one before it to be wrong, as a fixed distance. */
  correction = 0;
  readonly clock: PredictionClock;
  readonly sender: InputSender;
  private readonly client: Client;
  private readonly playback: Playback;
  private readonly table: string;
  private readonly fields: Fields;
  private readonly rules: Prediction<Row, Input, Cue>;
  private readonly inputs: PredictedInputs;
  /** The scratch row after `tick`, the same one tick earlier, and a blend of the two. */
  private readonly row = {} as Row;
  private readonly earlier = {} as Row;
  private readonly shown = {} as Row;
  private tick = 0;
  /** What the last draw predicted, before its error was added. */
  private readonly last = { x: 0, y: 0, z: 0, id: 0, teleports: 0, tick: 0, nowMs: 0 };
  private readonly error = { x: 0, y: 0, z: 0 };
  private readonly cueTicks = new Map<Cue, number>();
  private readonly newCues: Cue[] = [];
  private unpacked = { packed: -1, input: {} as Input };

  constructor(client: Client, table: string, rules: Prediction<Row, Input, Cue>) {
    const { playback, inputs } = client;
    if (!playback || !inputs) throw new Error('Only a seated, connected client can predict.');
    const { game } = playback.match;
    const section = game.layout.tables.find(({ name }) => name === table);
    if (!section) throw new Error(`This game's state has no table '${table}' to predict.`);
    this.client = client;
    this.playback = playback;
    this.sender = inputs;
    this.table = table;
    this.fields = section.fields;
    this.rules = rules;
    this.clock = new PredictionClock(game);
    this.inputs = new PredictedInputs(game, inputs);
  }

  /** The local player's row for this draw, in the rules' units, or undefined while there is none to run. */
  predict(nowMs: number): Row | undefined {
    const { clock, last, shown } = this;
    this.correction = 0;
    if (!this.rewind()) {
      last.id = 0;
      return undefined;
    }
    clock.advance(nowMs, this.sender, this.client.reporter.roundTripMs);
    this.inputs.place(clock, nowMs);
    const target = Math.max(clock.tick, this.tick);
    this.updateError(nowMs - last.nowMs);
    this.runTo(target);
    last.tick = target;
    last.id = shown.id;
    last.teleports = shown.teleports ?? 0;
    last.nowMs = nowMs;
    for (const axis of AXES) last[axis] = shown[axis] ?? 0;
    this.addError();
    this.rules.look?.(shown, this.unpack(this.sender.held));
    for (const cue of this.newCues.splice(0)) this.onCue?.(cue);
    return shown;
  }

  /** Starts from the state behind the playhead, so that a blow moves the player no sooner than it shows. */
  private rewind(): boolean {
    const { playback, client } = this;
    const { ticksPerFrame, framesPerSecond } = playback.match.game;
    const rowsOf = (state: object): ReadonlyTable<Row> => state[this.table as keyof object];
    const current = rowsOf(playback.current).find(({ seat }) => seat === client.seat);
    const isBehind = this.sender.newestFrame - playback.frame > LONGEST_BACKLOG_SECONDS * framesPerSecond;
    if (!current || isBehind || client.status !== 'playing') return false;
    const previous = rowsOf(playback.previous).get(current.id);
    const start = previous && previous.teleports === current.teleports ? previous : current;
    this.copy(start, this.row);
    this.copy(start, this.earlier);
    this.tick = (playback.frame - (start === current ? 0 : 1)) * ticksPerFrame;
    return true;
  }

  /** Predicts the last draw's moment again with what is known now. The difference is faded out. */
  private updateError(elapsedMs: number): void {
    const { last, error, shown, row } = this;
    const isContinuous = row.id === last.id && (row.teleports ?? 0) === last.teleports;
    if (isContinuous && last.tick >= this.tick) {
      this.runTo(last.tick);
      const [x, y, z] = AXES.map((axis) => last[axis] - (shown[axis] ?? 0));
      this.correction = Math.hypot(x, y, z);
      error.x += x;
      error.y += y;
      error.z += z;
    }
    const isKept = isContinuous && Math.hypot(error.x, error.y, error.z) < LARGEST_FADED;
    for (const axis of AXES)
      error[axis] = isKept ? Math.trunc(error[axis] * Math.exp(-elapsedMs / FADE_MS)) : 0;
  }

  private addError(): void {
    const { shown, error } = this;
    if (this.rules.nudge) return this.rules.nudge(shown, error);
    for (const axis of AXES) if (shown[axis] !== undefined) shown[axis] += error[axis];
  }

  /** Runs the scratch row on to a fractional tick, and leaves the blend in `shown`. */
  private runTo(target: number): void {
    while (this.tick < target) {
      this.copy(this.row, this.earlier);
      this.rules.step(this.row, this.unpack(this.inputs.at(++this.tick)), this.noteCue);
    }
    const share = target - this.tick + 1;
    const [from, to] = [this.earlier, this.shown] as object[] as Record<string, number>[];
    this.copy(this.row, this.shown);
    for (const name in this.fields) {
      const { kind } = this.fields[name];
      if (kind === 'fixed') to[name] = from[name] + Math.round((to[name] - from[name]) * share);
      if (kind === 'angle') {
        to[name] = wrapAngle(from[name] + Math.round(shortestTurn(from[name], to[name]) * share));
      }
    }
  }

  /** Every draw runs the same ticks again, and a confirmed input may move a cue by a frame or so. */
  private readonly noteCue = (cue: Cue): void => {
    const lastTick = this.cueTicks.get(cue) ?? -Infinity;
    if (this.tick > lastTick + this.playback.match.game.ticksPerFrame + 1) this.newCues.push(cue);
    if (this.tick > lastTick) this.cueTicks.set(cue, this.tick);
  };

  private unpack(packed: number): Input {
    if (packed !== this.unpacked.packed) {
      this.unpacked = { packed, input: this.playback.match.game.inputCodec.unpack(packed) as Input };
    }
    return this.unpacked.input;
  }

  private copy(from: Row, to: Row): void {
    for (const name in this.fields) to[name as keyof Row] = from[name as keyof Row];
  }
}
