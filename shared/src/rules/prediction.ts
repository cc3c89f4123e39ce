import type { Vector } from '../math/vector.ts';

/** How a view may run the local player's row ahead. The row is always a plain scratch copy. */
export interface Prediction<Row, Input, Cue extends string = never> {
  /** One tick of the rules' own movement. `cue` tells the view that something starts, such as a jump. */
  step(row: Row, input: Input, cue: (name: Cue) => void): void;
  /** Shifts the drawn row by what is left of a correction. Give it if a plain sum could end in a wall. */
  nudge?(row: Row, offset: Readonly<Vector>): void;
  /** Applies what should not wait even for a tick, such as the aim. */
  look?(row: Row, held: Input): void;
}
