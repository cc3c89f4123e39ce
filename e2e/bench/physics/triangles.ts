// What ground of 50,000 triangles costs a tick, a prediction, a joiner and a new room, against a floor of one box.
import { cos, degrees, fx, type InputOf, mul, type RowOf, sin } from '@lockstep-arena/shared';
import { type BodyRow, CharacterPrediction, heightField } from '@lockstep-arena/shared/physics';
import { ScriptedMatch } from '@lockstep-arena/shared/testing';
import { groundOf } from '../../../shared/src/modules/physics/grounds.ts';
import {
  type Course,
  makeCourse,
  type Prop,
  steer,
  terrain,
} from '../../../shared/src/modules/physics/test-course.ts';
import { CRATE, FLOOR, speed } from '../../../shared/src/modules/physics/test-scene.ts';
import { median, rounded } from '../benchmark.ts';
import { check, joinCosts, msFor } from './timing.ts';

/** Twice its square is 50,562. */
const CELLS = 159;
const CRATE_COUNT = 30;
const SEATS = [0, 1, 2, 3];
const FRAMES = 200;
const DRAWS_PER_FRAME = 4;
const LEAD_TICKS = 8;

/** Pushes out whatever ground the process has built, as a new page has none. */
function forgetGround(): void {
  groundOf(heightField(Array(1000 * 1000).fill({ y: 0 }), 1000, fx(1)));
}

/** They hop, so that none sleeps. */
function stir(rows: BodyRow[], tick: number): void {
  rows
    .slice(1, 1 + CRATE_COUNT)
    .forEach((crate, index) => (tick + index) % 15 === 0 && (crate.vy = speed(3)));
}

function matchOn(ground: Prop): ScriptedMatch<Course> {
  const crates = Array.from({ length: CRATE_COUNT }, (_, index) => ({
    ...CRATE,
    start: { x: fx(3 * (index % 6) - 8), y: fx(2), z: fx(-10 - 3 * Math.floor(index / 6)) },
  }));
  const match = new ScriptedMatch(makeCourse([ground, ...crates], stir));
  for (const seat of SEATS) match.join(seat);
  return match;
}

/** Gives a function that plays a frame, and times it and one player's draws. */
function player(match: ScriptedMatch<Course>): () => number[] {
  const { simulation, state } = match;
  const prediction = new CharacterPrediction(simulation.match.game, simulation, { steer });
  const draw = (input: InputOf<Course>): void => {
    const [own] = state.players;
    const row: RowOf<Course, 'players'> = { ...own };
    prediction.start(row, state, LEAD_TICKS);
    for (let tick = 0; tick < LEAD_TICKS; tick++) prediction.step(row, input, () => {});
    check(row.x !== own.x, 'a prediction that moved');
  };
  return () => {
    const input = { moveX: simulation.frame % 200 < 100 ? 1 : -1, moveZ: 0, jump: false };
    for (const seat of SEATS) match.input(seat, input);
    const tickMs = msFor(() => match.run()) / simulation.match.game.ticksPerFrame;
    return [
      tickMs,
      msFor(() => Array.from({ length: DRAWS_PER_FRAME }, () => draw(input))) / DRAWS_PER_FRAME,
    ];
  };
}

function prefixed(prefix: string, figures: Record<string, number>): Record<string, number> {
  return Object.fromEntries(Object.entries(figures).map(([name, value]) => [`${prefix}.${name}`, value]));
}

export function triangleCosts(): Record<string, number> {
  const ground: Prop = {
    type: 'fixed',
    shape: terrain(CELLS, (x, z) => mul(sin(degrees(15 * x)), cos(degrees(20 * z)))),
  };
  const firstFrameMs = (): number => {
    const match = matchOn(ground);
    const ms = msFor(() => match.run());
    match.simulation.dispose();
    return ms;
  };
  const [firstRoomMs, nextRoomMs] = [() => (forgetGround(), firstFrameMs()), firstFrameMs].map((work) =>
    rounded(median(Array.from({ length: 5 }, work)), 1),
  );

  const [onBox, onMesh] = [{ ...FLOOR, start: { y: -fx(1) } }, ground].map((each) => matchOn(each).run(20));
  const players = [onBox, onMesh].map(player);
  const rounds = Array.from({ length: FRAMES }, () => players.map((play) => play()));
  for (const { state } of [onBox, onMesh]) {
    check(
      [...state.players].every(({ isGrounded }) => isGrounded),
      'players on the ground',
    );
    check(
      [...state.props].filter(({ isAsleep, y }) => !isAsleep && y > -fx(1)).length >= CRATE_COUNT,
      'crates awake',
    );
  }
  const ratioOf = (part: number): number =>
    rounded(median(rounds.map(([box, mesh]) => mesh[part] / box[part])));
  const msOf = (part: number): number => rounded(median(rounds.map(([, mesh]) => mesh[part])), 3);
  const rebuilt = joinCosts(onMesh.simulation, forgetGround);
  // Its row now describes a crate, so the mesh must travel.
  [...onMesh.state.props][0].kind = 1;
  return {
    ...prefixed('mesh', { tickMs: msOf(0), tickRatio: ratioOf(0), drawMs: msOf(1), drawRatio: ratioOf(1) }),
    ...prefixed('mesh', { firstRoomMs, nextRoomMs, ...rebuilt }),
    ...prefixed('travellingMesh', joinCosts(onMesh.simulation)),
    ...prefixed('box', joinCosts(onBox.simulation)),
  };
}
