// Runs a character ahead of the match, with the code that moves it in the match.
/* oxlint-disable lockstep/no-inexact-operator, lockstep/no-float, lockstep/no-host-global -- No rules use it. */
import type { Game, Prediction, Vector } from '@lockstep-arena/shared';
import type { Character } from './body.ts';
import type { BodyRow } from './declarations.ts';
import { Mirror } from './mirror.ts';
import { fixedVector } from './units.ts';
import { level, plus, scaled, sizeOf, ZERO } from './vectors.ts';

export interface CharacterRules<Row, Input, Cue extends string = never> {
  /** Sets the row's velocity for one tick, as the rules do before the world's step. */
  steer(row: Row, input: Input, cue: (name: Cue) => void): void;
  /** Whether the rules are not stepping the world just now, as in a lobby. */
  isStill?(): boolean;
  /** Applies what should not wait even for a tick, such as the aim. */
  look?(row: Row, held: Input): void;
}

/** One run of steps from a state. */
interface Run {
  readonly character: Character;
  readonly leadTicks: number;
  /** How far other bodies have carried it in all, after each count of ticks. */
  readonly carried: Vector[];
  /** What the row lacks of its true place. */
  withheld: Vector;
}

/** It serves any number of rows, one run at a time. `source` is asked for the settings at each run. */
export class CharacterPrediction<
  Row extends BodyRow,
  Input,
  Cue extends string = never,
> implements Prediction<Row, Input, Cue> {
  private readonly mirror: Mirror;
  private readonly source: { readonly settings: object };
  private readonly rules: CharacterRules<Row, Input, Cue>;
  /** A row does not tell what speed it has kept from a platform, so this notes it while the row stands there. */
  private readonly drifts = new WeakMap<Character, { drift: Vector; teleports: number }>();
  private run: Run | undefined;

  constructor(game: Game, source: { readonly settings: object }, rules: CharacterRules<Row, Input, Cue>) {
    this.mirror = new Mirror(game);
    this.source = source;
    this.rules = rules;
  }

  start(row: Readonly<Row>, state: object, leadTicks: number): void {
    this.run = undefined;
    if (row.isLost || this.rules.isStill?.()) return;
    const character = this.mirror.reflect(state, this.source.settings, row);
    const { walker } = character;
    const noted = this.drifts.get(character);
    walker.drift = noted?.teleports === row.teleports ? level(noted.drift) : ZERO;
    if (row.isGrounded) {
      this.mirror.move(character, { ...row, vx: 0, vy: 0, vz: 0 }, 0);
      this.drifts.set(character, { drift: walker.drift, teleports: row.teleports });
    }
    this.run = { character, leadTicks, carried: [ZERO], withheld: ZERO };
  }

  step(row: Row, input: Input, cue: (name: Cue) => void): void {
    const { run } = this;
    if (!run) return;
    const { character, carried } = run;
    const ticks = carried.length - 1;
    Object.assign(row, plus(row, run.withheld));
    this.rules.steer(row, input, cue);
    carried.push(plus(carried[ticks], this.mirror.move(character, row, ticks)));
    // A wall has stopped it in the air.
    if (ticks === 0 && character.walker.drift === ZERO && !row.isGrounded) this.drifts.delete(character);
    // Platforms are drawn where the match has them. So that it is seen to stay on one, it is carried only that far.
    run.withheld = fixedVector(plus(carried[ticks + 1], valueAt(carried, ticks + 1 - run.leadTicks), -1));
    Object.assign(row, plus(row, run.withheld, -1));
  }

  nudge(row: Row, offset: Readonly<Vector>): void {
    if (this.run && sizeOf(offset) > 0) this.mirror.slide(this.run.character, row, offset);
    else Object.assign(row, plus(row, offset));
  }

  look(row: Row, held: Input): void {
    this.rules.look?.(row, held);
  }

  /** Frees its copy of the world, which the next run makes anew. */
  dispose(): void {
    this.run = undefined;
    this.mirror.free();
  }
}

/** Between two of the values, or beyond the first or the last. */
function valueAt(values: readonly Vector[], at: number): Vector {
  const before = Math.max(0, Math.min(values.length - 2, Math.floor(at)));
  return plus(scaled(values[before], before + 1 - at), values[before + 1], at - before);
}
