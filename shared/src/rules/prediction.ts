import type { Vector } from '../math/vector.ts';
import type { RowFields } from '../state/fields.ts';

/** How a view may run the local player's row ahead. The row is always a plain scratch copy. */
export interface Prediction<Row, Input, Cue extends string = never> {
  /** Comes before each run of steps, with the state that the row is from, and its lead over the rest of the picture. */
  start?(row: Readonly<Row>, state: object, leadTicks: number): void;
  /** One tick of the rules' own movement. `cue` tells the view that something starts, such as a jump. */
  step(row: Row, input: Input, cue: (name: Cue) => void): void;
  /** Shifts the drawn row by what is left of a correction. Give it if a plain sum could end in a wall. */
  nudge?(row: Row, offset: Readonly<Vector>): void;
  /** Applies what should not wait even for a tick, such as the aim. */
  look?(row: Row, held: Input): void;
}

/** A copy of a row shares its arrays with the state. These rules give it its own before they can write to one. */
export function withOwnArrays<Row, Input, Cue extends string>(
  fields: RowFields,
  rules: Prediction<Row, Input, Cue>,
): Prediction<Row, Input, Cue> {
  const names = Object.keys(fields).filter((name) => fields[name].kind === 'array');
  if (names.length === 0) return rules;
  const own = (row: Row): Row => {
    for (const name of names)
      (row as Record<string, unknown[]>)[name] = [...(row as Record<string, unknown[]>)[name]];
    return row;
  };
  return {
    start: (...values) => rules.start?.(...values),
    step: (row, input, cue) => rules.step(own(row), input, cue),
    ...(rules.nudge && { nudge: (row, offset) => rules.nudge?.(own(row), offset) }),
    look: (row, held) => rules.look?.(own(row), held),
  };
}
