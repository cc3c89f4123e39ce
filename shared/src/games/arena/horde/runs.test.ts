import { describe, expect, it } from 'vitest';
import { LANE, Scene } from '../test-scene.ts';

function knockDown(scene: Scene, seat: number): Scene {
  Object.assign(scene.fighter(seat), { action: 'dead', health: 0 });
  return scene.run();
}

const PAIR = [
  [0, LANE],
  [20, LANE],
] as const;

describe('a run with bots', () => {
  it.each(['stands still', 'is away'])(
    'ends within three waves if its one person %s, and starts again',
    (way) => {
      const scene = new Scene([], { mode: 'horde', bots: '4' }).join(0).run();
      if (way === 'is away') scene.change(0, 'away');
      scene.until(() => scene.state.lobbyPhase === 'results', 31);
      expect(scene.eventsOf('result')).toMatchObject([
        { outcome: 'overrun', reason: 'idle', score: scene.state.wave },
      ]);
      expect(scene.state.wave).toBeLessThanOrEqual(3);
      if (way === 'is away') scene.change(0, 'back');
      scene.command(0, 'lobbyReady', { isReady: true }).seconds(1);
      expect(scene.state).toMatchObject({ lobbyPhase: 'playing', lobbyRound: 2, wave: 1 });
    },
  );

  it('goes on while any one person plays', () => {
    const scene = Scene.horde(PAIR, { idleTicks: '2' });
    for (let second = 0; second < 6; second++) scene.input(1, { jump: true }).seconds(1);
    expect(scene.state.lobbyPhase).toBe('playing');
    expect(scene.seconds(2).state.lobbyPhase).toBe('results');
  });

  it('goes on without people', () => {
    const scene = new Scene([], { mode: 'horde', bots: '2', idleTicks: '1' }).seconds(2);
    expect(scene.state).toMatchObject({ lobbyPhase: 'playing', lives: 3 });
  });

  it('loses a life each time that all the people are down, and ends with the last', () => {
    const scene = Scene.horde(PAIR, { bots: '3', lives: '2', idleTicks: '600', lullTicks: '600' });
    expect(knockDown(scene, 0).state.lives).toBe(2);
    expect(knockDown(scene, 1).run().state).toMatchObject({ lives: 1, lobbyPhase: 'playing' });
    scene.until(() => !scene.state.arePeopleDown, 20);
    knockDown(knockDown(scene, 0), 1);
    expect(scene.eventsOf('result')).toMatchObject([{ outcome: 'overrun', reason: 'overrun' }]);
    expect(scene.until(() => scene.state.lobbyRound === 2, 11).state.lives).toBe(2);
  });
});
