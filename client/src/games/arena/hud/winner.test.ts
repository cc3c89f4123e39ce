import { Scene } from '@lockstep-arena/shared/games/arena/test-scene.ts';
import { expect, it } from 'vitest';
import { winnerNames } from './winner.ts';

/** Sam in seat 0 against the bot in seat 7. */
function match() {
  const scene = new Scene([[0, 0]], { bots: '2', scoreLimit: '1' });
  const names = ['Sam'];
  const watch = () => winnerNames({ state: scene.state, nameOf: (seat) => names[seat] ?? `Bot ${seat + 1}` });
  return { scene, names, watch };
}

it('keeps the name of a winner who leaves, whoever takes the seat', () => {
  const { scene, names, watch } = match();
  const winner = watch();
  expect(winner()).toBeUndefined();
  scene.fighter(0).score = 1;
  scene.run();
  expect(winner()).toBe('Sam');
  scene.change(0, 'leave').run();
  expect(winner()).toBe('Sam');
  names[0] = 'Kim';
  scene.join(0).run();
  expect(winner()).toBe('Sam');
  expect(watch()()).toBe('A player who has left');
});

it.each([1, 7])('names a winning bot to the player who takes its place from seat %i', (seat) => {
  const { scene, names, watch } = match();
  scene.fighter(7).score = 1;
  names[seat] = 'Kim';
  scene.run().join(seat).run();
  expect(scene.state.fighters.find(({ driver }) => driver === 'bot')).toBeUndefined();
  expect(watch()()).toBe('Bot 8');
  scene.until(() => scene.state.lobbyPhase === 'playing');
  expect(watch()()).toBeUndefined();
});
