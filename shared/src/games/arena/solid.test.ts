import { describe, expect, it } from 'vitest';
import { clamp, fx, length, ONE, toFloat } from '@lockstep-arena/shared';
import { type Monster, STEP_HEIGHT, surfaceOf } from './index.ts';
import { AIM, LANE, Scene, type Coordinates } from './test-scene.ts';

const FACING: Coordinates[] = [
  [0, LANE],
  [4, LANE],
];
// Either side of the low cover that runs from z = 24 to 25.
const SOUTH: Coordinates = [-10, '25.5'];
const NORTH: Coordinates = [-10, '23.5'];

const leadOf = (scene: Scene): number => toFloat(scene.fighter(1).x - scene.fighter(0).x);

describe('fighters', () => {
  it.each([false, true])('who run at each other stay apart (with a dash: %s)', (dash) => {
    const scene = new Scene(FACING).input(0, { moveX: 7, dash }).input(1, { moveX: -7, dash });
    for (let frame = 0; frame < 15; frame++) expect(leadOf(scene.run())).toBeGreaterThan(0.89);
  });

  it('push nobody into a wall', () => {
    const scene = new Scene([[-10, LANE], SOUTH]).input(0, { moveZ: -7 }).seconds(2);
    expect(toFloat(scene.fighter(1).z)).toBeGreaterThan(25.44);
    expect(toFloat(scene.fighter(0).z - scene.fighter(1).z)).toBeCloseTo(0.9);
  });

  it('part when they stand on one spot, and step over the dead', () => {
    expect(Math.abs(leadOf(new Scene([FACING[0], FACING[0]]).run()))).toBeCloseTo(0.9);
    const scene = new Scene(FACING);
    Object.assign(scene.fighter(1), { action: 'dead', health: 0 });
    expect(leadOf(scene.input(0, { moveX: 7 }).seconds(1))).toBeLessThan(-1);
  });
});

describe('cover stops', () => {
  const still = { swarmerSpeed: '0', bruteSpeed: '0' };

  it.each(['slash', 'shoot'])('the blast of a %s, which still kills on its own side', (attack) => {
    const scene = Scene.horde([[-10, 27]], still);
    const [hidden, exposed] = [scene.addMonster('swarmer', NORTH), scene.addMonster('swarmer', [-9, '25.5'])];
    scene.input(0, { [attack]: true, aim: AIM.north }).until(() => scene.eventsOf('blast').length > 0);
    expect([hidden.health, exposed.health]).toEqual([scene.settings.swarmerHealth, 0]);
  });

  it("a brute's slam", () => {
    const scene = Scene.horde([SOUTH], still);
    scene.addMonster('brute', NORTH).action = 'windUp';
    scene.until(() => scene.eventsOf('blast').length > 0);
    expect(scene.fighter(0).health).toBe(100);
  });
});

it('lets a nova on a tower reach the ground below', () => {
  const scene = Scene.horde([[24, 24]]);
  const monster = scene.addMonster('swarmer', [24, 17]);
  for (const pickup of scene.state.pickups) pickup.waitTicks = 0;
  scene.run();
  expect(monster.health).toBe(0);
});

describe('a brute', () => {
  function roomRound({ settings }: Scene, { x, y, z }: Monster): number {
    const gaps = settings.blocks.map((block) => {
      const nearX = clamp(x, block.minX * ONE, block.maxX * ONE);
      const nearZ = clamp(z, block.minZ * ONE, block.maxZ * ONE);
      return surfaceOf(block, nearX, nearZ) > y + STEP_HEIGHT ? length(nearX - x, nearZ - z) : fx(9);
    });
    return toFloat(Math.min(...gaps));
  }

  function leastRoom(fighter: Coordinates, start: Coordinates): number {
    const scene = Scene.horde([fighter]);
    const brute = scene.addMonster('brute', start);
    let least = Infinity;
    scene.until(() => {
      least = Math.min(least, roomRound(scene, brute));
      return scene.fighter(0).health < 100;
    }, 30);
    return least;
  }

  it.each<[string, Coordinates, Coordinates]>([
    ['round cover', [12, 12], [8, 8]],
    ['along a tower and up its ramps', [25, 21], [LANE, LANE]],
    ['round a long wall', SOUTH, [-10, 20]],
  ])('keeps its whole width out of walls on its way %s', (_, fighter, start) => {
    expect(leastRoom(fighter, start)).toBeGreaterThan(0.74);
  });
});
