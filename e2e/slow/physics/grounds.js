// One profile of ground, built in each of the ways that a game can build it.
import { heightField, hull, mesh } from '@lockstep-arena/shared/physics';
import { at, boxOf, units } from '../../../shared/src/modules/physics/test-sandbox.js';

const HALF_WIDTH = 4;
const SPACING = 1 / 16;

const pairsOf = (profile) => profile.slice(1).map((to, index) => [profile[index], to]);

function heightAt(profile, x) {
  const [[x0, y0], [x1, y1]] = pairsOf(profile).findLast(([from]) => from[0] <= x);
  return y0 + ((y1 - y0) * (x - x0)) / (x1 - x0);
}

/** A profile is a list of [x, y], from left to right. It runs along z. */
export const GROUNDS = {
  boxes(add, profile, traits) {
    for (const [[x0, y0], [x1, y1]] of pairsOf(profile)) {
      if (x0 === x1) continue;
      const corners = (z) => [at(x0, y0, z), at(x1, y1, z), at(x0, -30, z), at(x1, -30, z)];
      const shape =
        y0 === y1 ? boxOf(x1 - x0, 8, 2 * HALF_WIDTH) : hull([-HALF_WIDTH, HALF_WIDTH].flatMap(corners));
      add({ type: 'fixed', shape, ...traits }, y0 === y1 ? at((x0 + x1) / 2, y0 - 4, 0) : {});
    }
  },
  mesh(add, profile, traits) {
    const points = profile.flatMap(([x, y]) => [at(x, y, -HALF_WIDTH), at(x, y, HALF_WIDTH)]);
    const triangles = pairsOf(profile).flatMap((_, index) => [
      { a: 2 * index, b: 2 * index + 1, c: 2 * index + 2 },
      { a: 2 * index + 2, b: 2 * index + 1, c: 2 * index + 3 },
    ]);
    add({ type: 'fixed', shape: mesh(points, triangles), ...traits }, {});
  },
  /** It is fine enough for steps, and so is kept narrow, unless it has none. */
  heightField(add, profile, traits) {
    const spacing = pairsOf(profile).some(([from, to]) => from[0] === to[0]) ? 2 * SPACING : 1;
    const [left, right] = [profile[0][0], profile.at(-1)[0]];
    const columns = Math.floor((right - left) / spacing) + 1;
    const line = Array.from({ length: columns }, (_, index) => ({
      y: units(heightAt(profile, left + index * spacing)),
    }));
    const shape = heightField(Array(9).fill(line).flat(), columns, units(spacing));
    add({ type: 'fixed', shape, ...traits }, at(left + ((columns - 1) * spacing) / 2, 0, 0));
  },
};

/** Level ground with a seam at each unit. */
export const flat = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => [from + index, 0]);
