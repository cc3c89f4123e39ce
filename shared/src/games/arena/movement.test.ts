import { describe, expect, it } from 'vitest';
import { fx, length, toFloat } from '@lockstep-arena/shared';
import { arena, type Fighter, FIGHTER_RADIUS, type Input } from './index.ts';
import { moveFighter } from './movement.ts';
import { AIM, LANE, Scene } from './test-scene.ts';

const movesOf = (scene: Scene): string[] => scene.eventsOf('moved').map(({ move }) => move);

describe('running', () => {
  it('packs a whole input into three bytes', () => {
    expect(arena.inputCodec.byteLength).toBe(3);
  });

  it('is as fast on a diagonal as along an axis, and slower with half a stick', () => {
    const speedWith = (input: Partial<Input>): number => {
      const { vx, vz } = new Scene([[-15, 19]]).input(0, input).run(3).fighter(0);
      return toFloat(length(vx, vz)) * 30;
    };
    expect(speedWith({ moveX: 7 })).toBeCloseTo(9, 1);
    expect(speedWith({ moveX: 7, moveZ: -7 })).toBeCloseTo(9, 1);
    expect(speedWith({ moveX: 3 })).toBeCloseTo((9 * 3) / 7, 1);
  });

  it('goes from idle to move and back, facing the aim', () => {
    const scene = new Scene([[0, LANE]]).input(0, { moveX: 7, aim: AIM.north }).run(2);
    expect(scene.fighter(0)).toMatchObject({ action: 'move', facing: 0xc000 });
    expect(scene.input(0, {}).run(3).fighter(0)).toMatchObject({ action: 'idle', vx: 0 });
  });

  it('stops at the edge of the map', () => {
    const scene = new Scene([[28, LANE]]).input(0, { moveX: 7, moveZ: 7 }).seconds(1);
    expect(scene.fighter(0)).toMatchObject({ x: fx(32) - FIGHTER_RADIUS, z: fx(32) - FIGHTER_RADIUS });
  });

  it('slides along a wall', () => {
    const fighter = new Scene([[19, 27]]).input(0, { moveX: 7, moveZ: -7 }).run(12).fighter(0);
    expect(fighter.z).toBeGreaterThanOrEqual(fx(26) + FIGHTER_RADIUS);
    expect(fighter.x).toBeGreaterThan(fx(23));
  });

  it('climbs a ramp and comes down it without leaving the ground', () => {
    const scene = new Scene([[0, 14]]).input(0, { moveZ: -7 }).run(18);
    expect(scene.fighter(0).y).toBe(fx(2));
    scene.input(0, { moveZ: 7 }).run(22);
    expect(scene.fighter(0).y).toBe(0);
    expect(movesOf(scene)).toEqual([]);
  });

  it('falls off a ledge', () => {
    const scene = new Scene([[24, 25]]).input(0, { moveZ: 7 });
    scene.until(() => scene.fighter(0).action === 'air').until(() => scene.fighter(0).isGrounded);
    expect(scene.fighter(0).y).toBe(0);
    expect(movesOf(scene)).toEqual(['land']);
  });
});

describe('jumping', () => {
  it('reaches a platform but not a tower', () => {
    const heightAfter = (x: number): number =>
      new Scene([[x, 27]]).input(0, { moveZ: -7, jump: true }).run(12).fighter(0).y;
    expect(heightAfter(8)).toBe(fx(2));
    expect(heightAfter(22)).toBe(0);
  });

  it('takes a tap made just before landing, and forgets one made high in the air', () => {
    const movesWithSecondTap = (frame: number): string[] =>
      movesOf(new Scene([[0, LANE]]).input(0, { jump: true }).run(frame).input(0, { jump: true }).seconds(2));
    expect(movesWithSecondTap(9)).toEqual(['jump', 'land', 'jump', 'land']);
    expect(movesWithSecondTap(4)).toEqual(['jump', 'land']);
  });

  it('lands on the target of every pad, whatever the stick does', () => {
    for (const pad of new Scene([]).settings.pads) {
      const scene = new Scene([[pad.x, pad.z]]).input(0, { moveX: 7 });
      scene.until(() => movesOf(scene).includes('land'));
      const [launch, land] = scene.eventsOf('moved');
      const target = scene.ground([pad.toX, pad.toZ]);
      expect(launch.move).toBe('launch');
      expect(land.y).toBe(target.y);
      expect(length(land.x - target.x, land.z - target.z)).toBeLessThan(fx(1));
    }
  });
});

describe('dashing', () => {
  it('goes the way of the stick, or straight ahead without one', () => {
    const xAfter = (input: Partial<Input>): number =>
      toFloat(
        new Scene([[0, LANE]])
          .input(0, { ...input, dash: true })
          .run(3)
          .fighter(0).x,
      );
    expect(xAfter({ moveX: 1, aim: AIM.west })).toBeCloseTo(4.6, 0);
    expect(xAfter({ aim: AIM.west })).toBeCloseTo(-4.6, 0);
  });

  it('waits for its cooldown', () => {
    const scene = new Scene([[-20, LANE]]);
    for (let frame = 0; frame < 25; frame++) scene.input(0, { dash: true }).run();
    const [first, second, third] = scene.eventsOf('moved');
    expect(second.tick - first.tick).toBe(scene.settings.dashCooldown);
    expect(third).toBeUndefined();
  });

  it('cannot pass through thin cover at any speed', () => {
    const scene = new Scene([[-10, 27]], { dashSpeed: '60' }).input(0, { moveZ: -7, dash: true }).seconds(1);
    expect(scene.fighter(0).z).toBeGreaterThan(fx(25));
  });
});

it('moves a plain copy of a fighter exactly as the match does', () => {
  const scene = new Scene([[22, 8]]);
  const fighter = scene.fighter(0);
  const plain = (): Fighter =>
    Object.fromEntries(
      Object.keys(arena.state.fighters.fields).map((name) => [name, fighter[name as keyof Fighter]]),
    ) as Fighter;
  const copy = plain();
  for (let frame = 0; frame < 90; frame++) {
    const held = { moveX: frame < 40 ? 0 : -5, moveZ: 7, aim: frame * 5, fire: false, shoot: false };
    const taps = { jump: frame % 31 === 30, dash: frame % 29 === 28, slash: frame % 23 === 22 };
    scene.input(0, { ...held, ...taps }).run();
    moveFighter(copy, { ...held, ...taps }, scene.settings, scene.terrain);
    moveFighter(copy, { ...held, jump: false, dash: false, slash: false }, scene.settings, scene.terrain);
    expect(copy).toEqual(plain());
  }
  expect(new Set(movesOf(scene))).toEqual(new Set(['launch', 'land', 'jump', 'dash', 'slash']));
});
