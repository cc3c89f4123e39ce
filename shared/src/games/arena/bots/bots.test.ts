import { describe, expect, it } from 'vitest';
import { fx } from '@lockstep-arena/shared';
import { patrol } from '../test-patrol.ts';
import { LANE, Scene, type Coordinates } from '../test-scene.ts';

/** Seat 0 is left to a bot. */
function botAgainst(bot: Coordinates, player: Coordinates): Scene {
  return new Scene([bot, player]).change(0, 'away');
}

describe('a bot', () => {
  it.each<[string, Coordinates]>([
    ['behind cover', [12, 12]],
    ['on a terrace', [6, 25]],
    ['on a tower', [-23, -25]],
    ['on a pillar', [-6, 16]],
    ['in a far corner', [31, -31]],
  ])('finds and kills a player who waits %s', (_, spot) => {
    const scene = botAgainst([-LANE, LANE], spot);
    expect(scene.until(() => scene.fighter(0).score > 0, 30).fighter(1).deaths).toBe(1);
  });

  it('takes a jump pad when that is the shortest way', () => {
    const scene = botAgainst([22, 5], [25, 25]).seconds(3);
    expect(scene.eventsOf('moved').slice(0, 2)).toMatchObject([
      { move: 'launch' },
      { move: 'land', y: fx(4) },
    ]);
  });

  it('walks up a ramp to health when it is hurt', () => {
    const scene = botAgainst([-3, LANE], [-31, -31]);
    scene.fighter(0).health = 20;
    expect(scene.until(() => scene.fighter(0).health > 20, 4).fighter(0).y).toBe(fx(2));
  });

  it('walks on from the very edge of a ramp', () => {
    const scene = new Scene(
      [
        ['-22.62', '-17.38'],
        [-6, -27],
      ],
      { map: 'gorge' },
    );
    Object.assign(scene.fighter(0), { botWayX: fx('-22.5'), botWayZ: fx('-17.5'), health: 16 });
    // Only the health below is there, so its way is down.
    for (const pickup of scene.state.pickups) if (pickup.y > 0) pickup.waitTicks = 999;
    scene.change(0, 'away').seconds(1);
    expect(scene.fighter(0).z).not.toBe(fx('-17.38'));
  });

  it('needs a moment to react, and misses some shots', () => {
    const scene = botAgainst([0, LANE], [12, LANE]);
    scene.until(() => scene.fighter(1).action === 'dead', 20);
    expect(scene.eventsOf('fired')[0].tick).toBeGreaterThan(scene.settings.botReactionTicks);
    expect(scene.eventsOf('fired').length).toBeGreaterThan(scene.eventsOf('hurt').length);
  });

  it('kills sooner, the higher its level', () => {
    const [easy, normal, hard] = ['easy', 'normal', 'hard'].map((botLevel) => {
      const scene = new Scene(
        [
          [0, LANE],
          [12, LANE],
        ],
        { botLevel },
      ).change(0, 'away');
      return scene.until(() => scene.fighter(1).deaths === 3, 120).simulation.frame;
    });
    expect(normal).toBeLessThan(easy);
    expect(hard).toBeLessThan(normal);
  });

  it('revives a friend who is down', () => {
    const scene = Scene.horde([
      [-10, LANE],
      [24, 21],
    ]).change(0, 'away');
    Object.assign(scene.fighter(1), { action: 'dead', health: 0 });
    expect(scene.until(() => scene.fighter(1).health > 0, 15).eventsOf('revived')).toHaveLength(1);
  });
});

describe.each([1, 2, 3])('bots alone, with seed %i,', (seed) => {
  it('all score in a deathmatch, and none is stuck or out of place', () => {
    for (const { score } of patrol(seed, 60, {}).state.fighters) expect(score).toBeGreaterThan(0);
  });

  it('clear a wave, and nobody is stuck or out of place', () => {
    expect(patrol(seed, 30, { mode: 'horde', wave: String(seed) }).state.wave).toBeGreaterThan(seed);
  });
});
