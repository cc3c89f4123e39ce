import { describe, expect, it } from 'vitest';
import { fx } from '@lockstep-arena/shared';
import { slashPhase } from './index.ts';
import { AIM, LANE, Scene, type Coordinates } from './test-scene.ts';

/** Two fighters on bare floor, seat 1 east of seat 0. */
function duel(gap: number, settings: Record<string, string> = {}): Scene {
  return new Scene(
    [
      [0, LANE],
      [gap, LANE],
    ],
    settings,
  );
}

function healthAfterShot(
  from: Coordinates,
  to: Coordinates,
  aim: number,
  settings: Record<string, string> = {},
): number {
  return new Scene([from, to], settings).input(0, { aim, shoot: true }).seconds(1).fighter(1).health;
}

describe('the blaster', () => {
  it('fires once for a tap, and at its rate while held', () => {
    expect(duel(-5).input(0, { shoot: true }).seconds(2).eventsOf('fired')).toHaveLength(1);
    expect(duel(-5).input(0, { shoot: true, fire: true }).seconds(2).eventsOf('fired')).toHaveLength(10);
  });

  it('keeps a tap made during the cooldown', () => {
    const scene = duel(-5).input(0, { shoot: true }).run().input(0, { shoot: true }).seconds(1);
    const [first, second] = scene.eventsOf('fired');
    expect(second.tick - first.tick).toBe(scene.settings.fireCooldown);
  });

  it('hurts and pushes only the first fighter in its way', () => {
    const scene = new Scene(
      [
        [0, LANE],
        [9, LANE],
        [8, LANE],
      ],
      { shotSpeed: '600' },
    );
    scene.input(0, { shoot: true }).seconds(1);
    expect([0, 1, 2].map((seat) => scene.fighter(seat).health)).toEqual([100, 100, 86]);
    expect(scene.fighter(2).x).toBeGreaterThan(fx(8));
    expect(scene.state.shots.count).toBe(0);
  });

  it.each(['20', '36', '600'])('hits a body and stops at thin cover at %s units a second', (shotSpeed) => {
    expect(healthAfterShot([0, LANE], [11, LANE], AIM.east, { shotSpeed })).toBe(86);
    expect(healthAfterShot([-10, 30], [-10, 21], AIM.north, { shotSpeed })).toBe(100);
  });

  it('cannot fire through cover that it is pressed against', () => {
    expect(healthAfterShot([-10, '25.46'], [-10, '23.54'], AIM.north)).toBe(100);
  });

  it('reaches a target on a tower, and one below it', () => {
    expect(healthAfterShot([19, 6], [19, 19], AIM.south)).toBe(86);
    expect(healthAfterShot([19, 19], [19, 6], AIM.north)).toBe(86);
  });

  it('shoots up a ramp, and not through one', () => {
    expect(healthAfterShot([1, 16], [1, 4], AIM.north)).toBe(86);
    expect(healthAfterShot([-5, 7], [5, 7], AIM.east)).toBe(100);
  });

  it('has a limited range', () => {
    expect(healthAfterShot([-20, LANE], [20, LANE], AIM.east)).toBe(100);
  });

  it('passes through a fighter who is dashing', () => {
    const scene = duel(4).input(0, { shoot: true }).input(1, { moveX: -7, dash: true }).seconds(1);
    expect(scene.fighter(1).health).toBe(100);
  });
});

describe('the slash', () => {
  it('winds up, strikes and recovers for the ticks that the settings give', () => {
    const { settings } = duel(2);
    const phases = Array.from({ length: 14 }, (_, actionTicks) =>
      slashPhase({ action: 'slash', actionTicks }, settings),
    );
    expect(phases).toEqual([
      ...Array(4).fill('windUp'),
      ...Array(3).fill('strike'),
      ...Array(7).fill('recovery'),
    ]);
    const scene = duel(9).input(0, { slash: true }).run(7);
    expect(scene.fighter(0).action).toBe('slash');
    expect(scene.run().fighter(0).action).toBe('idle');
  });

  it('hurts once, after the wind-up', () => {
    const scene = duel(2, { slashKnockback: '0' }).input(0, { slash: true }).seconds(1);
    const [start] = scene.eventsOf('moved');
    expect(scene.eventsOf('hurt')).toMatchObject([
      { tick: start.tick + scene.settings.slashWindUpTicks, damage: 45 },
    ]);
  });

  it('stuns and throws its target', () => {
    const scene = duel(2).input(0, { slash: true }).run(3).input(1, { moveX: -7, fire: true }).run(2);
    expect(scene.fighter(1).action).toBe('hurt');
    expect(scene.fighter(1).x).toBeGreaterThan(fx(4));
    expect(scene.eventsOf('fired')).toEqual([]);
  });

  it('misses what is behind, out of reach or behind cover', () => {
    const covered = new Scene([
      [-10, 26],
      [-10, '23.5'],
    ]);
    expect(duel(-2).input(0, { slash: true }).seconds(1).eventsOf('hurt')).toEqual([]);
    expect(duel(4).input(0, { slash: true }).seconds(1).eventsOf('hurt')).toEqual([]);
    expect(covered.input(0, { slash: true, aim: AIM.north }).seconds(1).eventsOf('hurt')).toEqual([]);
  });

  it('is cut short by a quicker one', () => {
    const scene = duel(2).input(0, { slash: true }).run().input(1, { slash: true, aim: AIM.west }).seconds(1);
    expect([scene.fighter(0).health, scene.fighter(1).health]).toEqual([100, 55]);
  });

  it('lets a dash cut its recovery short, but not its wind-up', () => {
    const scene = duel(9).input(0, { slash: true }).run().input(0, { dash: true }).seconds(1);
    const [slash, dash] = scene.eventsOf('moved');
    expect(dash.tick - slash.tick).toBe(scene.settings.slashWindUpTicks + scene.settings.slashStrikeTicks);
  });
});

describe('dying', () => {
  it('scores for the killer, and ends in a shielded respawn away from them', () => {
    const scene = duel(5, { shotDamage: '100' }).input(0, { shoot: true }).run(5);
    const [killer, victim] = [scene.fighter(0), scene.fighter(1)];
    const { teleports } = victim;
    expect(killer.score).toBe(1);
    expect(victim).toMatchObject({ action: 'dead', health: 0, deaths: 1 });
    scene.until(() => victim.action !== 'dead');
    const [killed] = scene.eventsOf('killed');
    expect(killed).toMatchObject({ attacker: killer.id, victim: victim.id, weapon: 'blaster' });
    expect(scene.eventsOf('spawned').at(-1)?.tick).toBe(killed.tick + scene.settings.respawnTicks);
    expect(victim).toMatchObject({ health: 100, teleports: teleports + 1 });
    expect(victim.shieldTicks).toBeGreaterThan(0);
    expect(Math.hypot(victim.x - killer.x, victim.z - killer.z)).toBeGreaterThanOrEqual(fx(14));
  });

  it('leaves a fighter no control', () => {
    const scene = duel(5, { shotDamage: '100', shotKnockback: '0' }).input(0, { shoot: true }).run(5);
    scene.input(1, { moveX: 7, fire: true, jump: true, dash: true, slash: true }).seconds(1);
    expect(scene.fighter(1)).toMatchObject({ action: 'dead', x: fx(5), y: 0 });
    expect(scene.eventsOf('fired')).toHaveLength(1);
  });

  it('spares a shielded fighter until the shield runs out or they attack', () => {
    const healthAfter = (shieldTicks: number, isAttacking: boolean): number => {
      const scene = duel(9);
      scene.fighter(1).shieldTicks = shieldTicks;
      return scene.input(0, { shoot: true }).input(1, { shoot: isAttacking }).seconds(1).fighter(1).health;
    };
    expect([healthAfter(60, false), healthAfter(2, false), healthAfter(60, true)]).toEqual([100, 86, 86]);
  });

  it('can come from a shot whose owner has left', () => {
    const scene = duel(20, { shotDamage: '100' })
      .input(0, { shoot: true })
      .run()
      .change(0, 'leave')
      .seconds(1);
    expect(scene.eventsOf('killed')).toMatchObject([{ attacker: 0, weapon: 'blaster' }]);
  });
});

describe('pickups', () => {
  it('leave health for someone who needs it, and come back after a wait', () => {
    const scene = new Scene([[8, 22]]).run(2);
    expect(scene.eventsOf('pickedUp')).toEqual([]);
    scene.fighter(0).health = 10;
    expect(scene.run(2).fighter(0).health).toBe(60);
    expect(scene.seconds(14).fighter(0).health).toBe(60);
    expect(scene.seconds(1).fighter(0).health).toBe(100);
  });

  it('double damage for a while with power', () => {
    const scene = new Scene([
      [0, 0],
      [4, 0],
    ])
      .run()
      .input(0, { shoot: true })
      .seconds(10);
    scene.input(0, { shoot: true }).seconds(1);
    expect(scene.eventsOf('hurt').map(({ damage }) => damage)).toEqual([28, 14]);
  });
});
