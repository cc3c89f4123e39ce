import { syncTestWholeGame, syncTestWithFreshModules } from '@lockstep-arena/shared/testing';
import { it, vi } from 'vitest';
import { games } from './index.ts';

const plans = import.meta.glob('./*/test-plan.ts', { eager: true, import: 'default' });
const planOf = (game) => plans[`./${game.id}/test-plan.ts`];

it.each(games)('$id keeps all its state in its declaration, and reaches all that it declares', (game) => {
  syncTestWholeGame(game, planOf(game));
});

it.each(games)('$id keeps nothing in its modules that a late joiner would lack', async (game) => {
  await syncTestWithFreshModules(async () => {
    vi.resetModules();
    return (await import('./index.ts')).games.find(({ id }) => id === game.id);
  }, planOf(game));
});
