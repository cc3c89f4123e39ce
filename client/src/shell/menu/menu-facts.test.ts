import { choosable, forCreatedRooms, setting } from '@lockstep-arena/shared';
import { expect, test } from 'vitest';
import { menuFactsOf } from './menu-facts.ts';

test.each([
  [{}, [], {}],
  [
    { mode: choosable(setting.oneOf('race', 'tag')), hasHall: forCreatedRooms(setting.flag(false), 1) },
    ['race', 'tag'],
    { 'set.hasHall': '1' },
  ],
  [{ mode: setting.oneOf('race', 'tag'), lobby: choosable(setting.flag(false)) }, [], {}],
])('the menu offers only what the game declares for it (%#)', (settings, modes, whenCreated) => {
  expect(menuFactsOf({ settings, rules: {} })).toEqual({ modes, whenCreated, lasts: false });
});
