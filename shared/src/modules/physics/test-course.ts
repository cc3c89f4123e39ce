// A game in which players walk over whatever a test puts there, for tests and benchmarks of prediction.
import { approach, defineGame, fx, int, pulse, quotient, type RowOf } from '@lockstep-arena/shared';
import type { Fixed, InputOf } from '@lockstep-arena/shared';
import { bodies, type BodyRow, type BodyTraits, box, capsule, mesh, physics, type Shape } from './index.ts';
import { speed, TICKS_PER_SECOND } from './test-scene.ts';

export type Prop = BodyTraits & { readonly start?: Partial<BodyRow> };
export type Course = ReturnType<typeof makeCourse>;

const GRAVITY = quotient(speed(24), TICKS_PER_SECOND);
const GRIP = quotient(speed(60), TICKS_PER_SECOND);

/** Steps of 0.25 by 0.5 along x, eight up and eight down, over and over. Each is a box. */
export function stairs(count: number): Prop[] {
  return Array.from({ length: count }, (_, index) => {
    const step = index - (count >> 1);
    const height = 8 - Math.abs((Math.abs(step) % 16) - 8);
    const start = { x: step * fx('0.5'), y: height * fx('0.25') - fx(2) };
    return { type: 'fixed', shape: box(fx('0.5'), fx(4), fx(200)), start };
  });
}

/** A square mesh about the origin, of twice `cells` squared triangles, each one unit wide. */
export function terrain(cells: number, heightAt: (x: number, z: number) => Fixed): Shape {
  const side = cells + 1;
  const points = Array.from({ length: side * side }, (_, index) => {
    const [x, z] = [(index % side) - (cells >> 1), quotient(index, side) - (cells >> 1)];
    return { x: fx(x), y: heightAt(x, z), z: fx(z) };
  });
  const triangles = Array.from({ length: cells * cells }, (_, cell) => cell + quotient(cell, cells)).flatMap(
    (a) => [
      { a, b: a + side, c: a + 1 },
      { a: a + 1, b: a + side, c: a + side + 1 },
    ],
  );
  return mesh(points, triangles);
}

/** As steep as the stairs. */
export function ridges(x: number): Fixed {
  return (4 - Math.abs((Math.abs(x) % 8) - 4)) * fx('0.5');
}

export function steer(player: RowOf<Course, 'players'>, { moveX, moveZ, jump }: InputOf<Course>): void {
  player.vx = approach(player.vx, moveX * speed(6), GRIP);
  player.vz = approach(player.vz, moveZ * speed(6), GRIP);
  player.vy = jump && player.isGrounded ? speed(9) : player.vy - GRAVITY;
}

/** Players start just above the origin, side by side. `meddle` runs before each step of the world. */
export function makeCourse(props: readonly Prop[], meddle?: (rows: BodyRow[], tick: number) => void) {
  return defineGame({
    id: 'course',
    seats: 4,
    framesPerSecond: TICKS_PER_SECOND >> 1,
    ticksPerFrame: 2,
    input: { moveX: int(-1, 1), moveZ: int(-1, 1), jump: pulse },
    state: {
      world: physics(),
      props: bodies(200, { kind: int(0) }, ({ kind }) => props[kind]),
      players: bodies(
        4,
        { seat: int(0, 3) },
        { type: 'character', shape: capsule(fx('0.4'), fx('1.8')), mass: fx(20) },
      ),
    },
    setup(state) {
      props.forEach(({ start }, kind) => state.props.add({ ...start, kind }));
    },
    step({ world, props, players }, { joins, inputs, number }) {
      for (const seat of joins) players.add({ seat, y: fx(2), z: fx(seat) });
      for (const player of players) steer(player, inputs[player.seat]);
      meddle?.([...props, ...players], number);
      world.step(GRAVITY);
    },
  });
}
