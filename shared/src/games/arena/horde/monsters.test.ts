import { describe, expect, it } from 'vitest';
import { fx, toFloat } from '@lockstep-arena/shared';
import { type Monster, monsterTraits } from '../index.ts';
import { AIM, LANE, Scene, type Coordinates } from '../test-scene.ts';

const HERE: Coordinates = [0, LANE];
const KINDS = ['swarmer', 'spitter', 'brute'] as const;

/** Stops on the frame when the monster has begun its telegraph. */
function threatenedBy(kind: Monster['kind']): Scene {
  const scene = Scene.horde([HERE]);
  const monster = scene.addMonster(kind, [14, LANE]);
  return scene.until(() => monster.action === 'windUp');
}

describe.each(KINDS)('a %s', (kind) => {
  it('winds up for its ticks before it strikes, and then recovers', () => {
    const scene = Scene.horde([HERE]);
    const monster = scene.addMonster(kind, [14, LANE]);
    const traits = monsterTraits(scene.settings)[kind];
    const starts = (['windUp', 'strike', 'recover'] as const).map((action) => {
      scene.until(() => monster.action === action);
      if (action === 'windUp') expect(scene.fighter(0).health).toBe(100);
      return monster.actionStart;
    });
    expect([starts[1] - starts[0], starts[2] - starts[1]]).toEqual([
      traits.windUpTicks,
      scene.settings.strikeTicks,
    ]);
    expect(scene.until(() => scene.fighter(0).health < 100).fighter(0).health).toBe(100 - traits.damage);
  });

  it('misses a fighter who heeds the telegraph', () => {
    const scene = threatenedBy(kind).input(0, { moveX: -7, moveZ: 7 }).seconds(3);
    expect(scene.eventsOf('hurt')).toEqual([]);
  });

  it.each<[string, Coordinates, Coordinates]>([
    ['round cover', [12, 12], [8, 8]],
    ['up two ramps', [25, 21], [LANE, LANE]],
    ['down from a tower', [-LANE, 0], [23, 23]],
    ['to the very edge of a platform', ['6.4', 4], [14, -14]],
    ['down to the foot of a ledge', ['-6.5', '-5.5'], [0, 0]],
    ['to the foot of low cover', [-10, '24.5'], [8, LANE]],
  ])('finds its way %s', (_, fighter, monster) => {
    const scene = Scene.horde([fighter]);
    scene.addMonster(kind, monster);
    expect(scene.until(() => scene.fighter(0).health < 100, 30).eventsOf('hurt')[0].attacker).toBe(0);
  });
});

it('lets a jump clear a slam', () => {
  const scene = threatenedBy('brute').run(8).input(0, { jump: true }).seconds(1);
  expect(scene.eventsOf('blast')).toMatchObject([{ cause: 'slam' }]);
  expect(scene.fighter(0).health).toBe(100);
});

it('sends a monster after the fighter who is the shortest walk away', () => {
  const scene = Scene.horde([
    [22, 24],
    [8, LANE],
  ]);
  scene.addMonster('swarmer', [22, 28]);
  expect(scene.until(() => scene.eventsOf('hurt').length > 0).eventsOf('hurt')[0].victim).toBe(
    scene.fighter(1).id,
  );
});

describe('a crowd', () => {
  const harmless = { swarmerDamage: '0', bruteDamage: '0', slashKnockback: '0' };

  function mob(): Scene {
    const scene = Scene.horde([[-15, 17]], harmless);
    for (let index = 0; index < 150; index++) {
      scene.addMonster(index % 30 === 0 ? 'brute' : 'swarmer', [
        (index % 30) - 29,
        27 + Math.floor(index / 30),
      ]);
    }
    return scene.seconds(15);
  }

  it('packs round its prey without overlapping', () => {
    const scene = mob();
    const traits = monsterTraits(scene.settings);
    const bodies = [...scene.state.monsters].map(({ kind, x, z }) => ({ x, z, radius: traits[kind].radius }));
    const overlaps = bodies.flatMap((a, index) =>
      bodies.slice(0, index).map((b) => a.radius + b.radius - Math.hypot(a.x - b.x, a.z - b.z)),
    );
    expect(toFloat(Math.max(...overlaps))).toBeLessThan(0.1);
    expect(bodies.filter(({ x, z }) => Math.hypot(x - fx(-15), z - fx(17)) < fx(10)).length).toBeGreaterThan(
      140,
    );
  });

  it('slows a fighter who pushes into it', () => {
    const scene = mob().input(0, { moveZ: 7 });
    scene.until(() => scene.fighter(0).isWading && scene.fighter(0).action === 'move').run(2);
    expect(scene.fighter(0).vz).toBe(scene.settings.wadeSpeed);
  });
});

describe('weapons against the horde', () => {
  const still = { swarmerSpeed: '0', bruteSpeed: '0' };

  function sceneWith(fighter: Coordinates, swarmers: Coordinates[]): Scene {
    const scene = Scene.horde([fighter], still);
    for (const spot of swarmers) scene.addMonster('swarmer', spot);
    return scene;
  }

  it('burst a shot over a group, with one event, and clear the dead away', () => {
    const scene = sceneWith(HERE, [
      [8, LANE],
      [8, 28],
      [8, 30],
      [13, LANE],
    ]);
    scene.input(0, { shoot: true }).until(() => scene.fighter(0).score > 0);
    expect(scene.eventsOf('blast')).toMatchObject([{ cause: 'shot', kills: 3 }]);
    expect([...scene.state.monsters].filter(({ action }) => action === 'dying')).toHaveLength(3);
    const { count } = scene.state.monsters;
    expect(scene.seconds(1).state.monsters.count).toBe(count - 3);
    expect(scene.fighter(0).score).toBe(3);
  });

  it('tilt a shot down from a tower', () => {
    const scene = sceneWith([25, 19], [[25, 8]]);
    expect(scene.input(0, { shoot: true, aim: AIM.north }).seconds(1).fighter(0).score).toBe(1);
  });

  it('slash all the way round, and hit a brute once', () => {
    const scene = sceneWith(HERE, [
      [2, LANE],
      [-2, LANE],
      [6, LANE],
    ]);
    const brute = scene.addMonster('brute', [3, 31]);
    expect(scene.input(0, { slash: true }).seconds(1).fighter(0).score).toBe(2);
    expect(brute.health).toBe(scene.settings.bruteHealth - scene.settings.slashDamage);
  });

  it('clear a wide circle with a nova', () => {
    expect(
      sceneWith(
        [24, 24],
        [
          [15, LANE],
          [LANE, 16],
          [5, LANE],
        ],
      )
        .run()
        .fighter(0).score,
    ).toBe(2);
  });

  it('never hurt a friend', () => {
    const scene = Scene.horde([HERE, [2, LANE]])
      .input(0, { fire: true, slash: true })
      .seconds(1);
    expect(scene.eventsOf('fired').length).toBeGreaterThan(0);
    expect(scene.fighter(1).health).toBe(100);
  });
});
