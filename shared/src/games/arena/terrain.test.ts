import { describe, expect, it } from 'vitest';
import { fx, ONE } from '@lockstep-arena/shared';
import { FIGHTER_RADIUS, surfaceOf, Terrain } from './index.ts';
import { Paths } from './paths.ts';
import { Scene } from './test-scene.ts';

const { settings, terrain } = new Scene([]);

describe('the terrain', () => {
  it('gives the floor that a search of every block gives', () => {
    const faults: number[][] = [];
    for (let x = fx(-31); x < fx(31); x += fx('0.47')) {
      for (let z = fx(-31); z < fx(31); z += fx('0.53')) {
        const touches = (at: number, min: number, max: number): boolean =>
          at + FIGHTER_RADIUS >= min * ONE && at - FIGHTER_RADIUS < max * ONE;
        const under = settings.blocks.filter(
          ({ minX, maxX, minZ, maxZ }) => touches(x, minX, maxX) && touches(z, minZ, maxZ),
        );
        const floor = Math.max(0, ...under.map((block) => surfaceOf(block, x, z)));
        if (terrain.floorUnder(x, z, FIGHTER_RADIUS) !== floor) faults.push([x, z]);
      }
    }
    expect(faults).toEqual([]);
  });

  it('refuses a block that is empty or overlaps another', () => {
    const [keep] = settings.blocks;
    expect(() => new Terrain({ ...settings, blocks: [{ ...keep, maxX: keep.minX }] })).toThrow(
      /\(-6, -6\) is empty/,
    );
    expect(() => new Terrain({ ...settings, blocks: [keep, { ...keep, minX: 5 }] })).toThrow(
      /\(5, -6\) overlaps/,
    );
  });
});

describe('the map', () => {
  it('is refused if a spot lies outside it', () => {
    expect(() => new Scene([], { halfSize: '20' })).toThrow(/is off the map/);
  });

  it('lets a walker reach every spawn, pickup and pad from anywhere', () => {
    const paths = new Paths(terrain, [], { ticksPerSecond: 30, buffer: (length) => new Int32Array(length) });
    for (const { x, z } of [
      ...settings.spawns,
      ...settings.camp,
      ...settings.pickupSpots,
      ...settings.pads,
    ]) {
      const goal = terrain.cellAt(fx(x), fx(z));
      paths.clear();
      paths.addGoal(goal);
      paths.search();
      const lost = [...terrain.heights.keys()].filter(
        (cell) => paths.stepX(cell) === 0 && paths.stepZ(cell) === 0,
      );
      expect(lost).toEqual([goal]);
    }
  });
});
