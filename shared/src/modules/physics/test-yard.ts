// A game that keeps every part of the module busy, for tests of joins, replays and repairs.
import { cos, defineGame, degrees, fx, int, ONE, quotient, sin } from '@lockstep-arena/shared';
import {
  ball,
  bodies,
  type BodyTraits,
  box,
  capsule,
  cylinder,
  heightField,
  hull,
  joints,
  physics,
} from './index.ts';
import { CRATE, FLOOR, speed, TICKS_PER_SECOND } from './test-scene.ts';

const GRAVITY = quotient(speed(10), TICKS_PER_SECOND);
const corner = (x: number, y: number, z: number): { x: number; y: number; z: number } => ({
  x: x * ONE,
  y: y * ONE,
  z: z * ONE,
});
const PROPS: BodyTraits[] = [
  FLOOR,
  {
    type: 'fixed',
    shape: heightField(
      [0, 1, 0, 1, 0, 1].map((y) => ({ y: fx(y) })),
      3,
      fx(4),
    ),
  },
  { type: 'kinematic', shape: box(fx(6), fx(1), fx(1)) },
  { type: 'fixed', shape: box(fx(4), fx(4), fx(4)), isSensor: true },
];
const LITTER: BodyTraits[] = [
  { shape: ball(fx('0.4')), isContinuous: true, bounce: fx('0.5'), reportsContacts: true },
  { shape: cylinder(fx('0.5'), fx(1)) },
  { shape: hull([corner(0, 0, 0), corner(1, 0, 0), corner(0, 1, 0), corner(0, 0, 1)]) },
];

export const yard = defineGame({
  id: 'yard',
  seats: 4,
  input: { move: int(-1, 1) },
  state: {
    /** A hash of what contacts and casts have given. */
    seen: int(),
    world: physics(),
    props: bodies(4, { kind: int(0) }, ({ kind }) => PROPS[kind]),
    stack: bodies(10, {}, CRATE),
    litter: bodies(12, {}, ({ id }) => LITTER[id % LITTER.length]),
    walkers: bodies(1, {}, { type: 'character', shape: capsule(fx('0.5'), fx(2)) }),
    chains: joints(4, {}, ({ id }) => ({ type: id % 2 ? 'ball' : 'hinge' })),
  },
  setup({ props, stack, walkers }) {
    props.add({ kind: 0, y: -ONE });
    props.add({ kind: 1, x: fx(6) });
    props.add({ kind: 2, x: -fx(4), y: ONE, spinY: degrees(2) });
    props.add({ kind: 3 });
    walkers.add({ y: fx(2) });
    // Well away from all else.
    for (let level = 0; level < 10; level++) stack.add({ x: fx(90), y: fx(level) + (ONE >> 1), z: fx(90) });
  },
  step(state, { number, inputs, random }) {
    const { world, litter, chains } = state;
    const [walker] = state.walkers;
    const heading = degrees(3 * number + 90 * inputs[0].move);
    Object.assign(walker, { vx: cos(heading) >> 3, vy: walker.vy - GRAVITY, vz: sin(heading) >> 3 });
    const ids = world.step(GRAVITY).flatMap(({ row, other, isStart }) => [row.id, other.id, Number(isStart)]);

    // These come after the step, so that they are still to be taken up when a state is saved.
    const [oldest, ...others] = litter;
    if (number % 6 === 0) {
      if (litter.count === litter.capacity) litter.remove(oldest);
      const isThrownAway = number % 60 === 0;
      const place = {
        x: random.between(-fx(5), fx(5)),
        y: isThrownAway ? -fx(32767) : fx(3),
        z: random.between(-ONE, ONE),
      };
      const added = litter.add({ ...place, vy: -speed(5) });
      if (number % 18 === 0 && !isThrownAway)
        chains.add({ a: added?.id, b: others.findLast(({ y }) => y > 0)?.id });
    }
    if (number % 4 === 0 && others.length > 0)
      world.push(random.pick(others), { x: speed(1), y: speed(4), z: 0 }, number % 8 ? undefined : walker);
    ids.push(world.castRay(walker, corner(9, -2, 0), { ignore: walker })?.distance ?? 0);
    ids.push(world.castShape(CRATE.shape, corner(1, 9, 0), corner(0, -9, 0))?.row.id ?? 0);
    for (const row of [walker, ...others]) ids.push(...world.touching(row).map(({ id }) => id));
    for (const id of ids) state.seen = Math.imul(state.seen, 31) ^ id;
  },
});
