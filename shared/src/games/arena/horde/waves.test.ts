import { describe, expect, it } from 'vitest';
import { fx } from '@lockstep-arena/shared';
import { LANE, Scene } from '../test-scene.ts';

function knockDown(scene: Scene, seat: number): void {
  Object.assign(scene.fighter(seat), { action: 'dead', health: 0 });
}

describe('waves', () => {
  it('start wave 20 with over 2,000 of all three kinds, none near a fighter', () => {
    const { state } = new Scene([], { mode: 'horde', wave: '20', bots: '8' });
    const monsters = [...state.monsters];
    expect(monsters.length).toBeGreaterThan(2000);
    expect(new Set(monsters.map(({ kind }) => kind)).size).toBe(3);
    for (const { x, z } of state.fighters) {
      expect(
        Math.min(...monsters.map((monster) => Math.hypot(monster.x - x, monster.z - z))),
      ).toBeGreaterThan(fx(9));
    }
  });

  it('hold back those for whom there is no room', () => {
    const scene = new Scene([[0, LANE]], { mode: 'horde', maxMonsters: '50' });
    expect([scene.state.monsters.count, scene.state.monstersToCome]).toEqual([50, 34]);
    scene.state.monsters.clear();
    scene.run(5);
    expect([scene.state.monsters.count, scene.state.monstersToCome]).toEqual([34, 0]);
  });

  it('heal everyone when cleared, and grow after a rest', () => {
    const scene = new Scene(
      [
        [0, LANE],
        [9, LANE],
      ],
      { mode: 'horde', upgrades: 'false' },
    );
    const { count } = scene.state.monsters;
    scene.fighter(0).health = 10;
    knockDown(scene, 1);
    scene.state.monsters.clear();
    expect(scene.run().state).toMatchObject({ ticksLeft: scene.settings.restTicks - 1, wave: 2 });
    for (const fighter of scene.state.fighters)
      expect(fighter).toMatchObject({ health: 100, action: 'idle' });
    scene.until(() => scene.state.ticksLeft === 0);
    expect(scene.eventsOf('waveStarted')[1].tick - scene.eventsOf('waveCleared')[0].tick).toBe(
      scene.settings.restTicks,
    );
    expect(scene.state.monsters.count).toBeGreaterThan(count);
  });

  it('wait for a first player in a room without bots', () => {
    const scene = new Scene([], { mode: 'horde' }).seconds(3);
    expect(scene.state).toMatchObject({ lobbyPhase: 'playing', wave: 1 });
    expect(scene.join(0).until(() => scene.eventsOf('hurt').length > 0, 20).state.lobbyRound).toBe(1);
  });
});

describe('a fighter who is down', () => {
  it('stays down until a friend has stood by for long enough', () => {
    const scene = Scene.horde([
      [0, LANE],
      [9, LANE],
    ]);
    knockDown(scene, 1);
    expect(scene.seconds(5).fighter(1).action).toBe('dead');
    scene.fighter(0).x = fx(8);
    expect(scene.seconds(1).fighter(1)).toMatchObject({ action: 'dead', reviveTicks: 30 });
    expect(scene.seconds(1).fighter(1)).toMatchObject({ action: 'idle', health: 50, x: fx(9) });
    expect(scene.fighter(1).shieldTicks).toBeGreaterThan(0);
  });

  it('ends the game if they were the last, and it restarts from the chosen wave', () => {
    const scene = new Scene([[0, LANE]], { mode: 'horde', wave: '2', rematchTicks: '1' });
    const [{ id }] = scene.state.monsters;
    scene.state.wave = 7;
    knockDown(scene, 0);
    expect(scene.run().state).toMatchObject({ lobbyPhase: 'results', wave: 7 });
    scene.until(() => scene.state.lobbyPhase === 'playing');
    expect(scene.state).toMatchObject({ lobbyRound: 2, wave: 2 });
    expect(scene.state.monsters.get(id)).toBeUndefined();
    expect(scene.fighter(0).health).toBe(100);
  });
});
