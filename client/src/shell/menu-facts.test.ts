import { choosable, setting } from '@lockstep-arena/shared';
import { expect, test } from 'vitest';
import { menuFactsOf } from './menu-facts.ts';

test.each([
  [{}, [], false],
  [
    { mode: choosable(setting.oneOf('race', 'tag')), lobby: choosable(setting.flag(false)) },
    ['race', 'tag'],
    true,
  ],
  [{ lobby: setting.flag(false) }, [], false],
  [{ lobby: choosable(setting.oneOf('hall', 'yard')) }, [], false],
])('the menu offers only what a link can choose (%#)', (settings, modes, hasLobby) => {
  expect(menuFactsOf({ settings })).toEqual({ modes, hasLobby });
});
