import { defineGame, int } from '@lockstep-arena/shared';
import { ScriptedMatch } from '@lockstep-arena/shared/testing';
import { expect, test } from 'vitest';
import { MAX_SAVE_BYTES } from '../../../../shared/src/saves/wrapping.ts';
import { openSave, refusalOf, sidesOf, usualSeat } from './opening.ts';

const rules = { id: 'camp', seats: 4, input: {}, state: { logs: int(0) }, step() {} };
const library = {
  ids: ['camp'],
  readyRules: [defineGame(rules)],
  find: (id) => (id === 'camp' ? { title: 'Camp' } : undefined),
  prepare: async () => {},
};
const saveOf = (changes = {}) =>
  new ScriptedMatch(defineGame({ ...rules, ...changes })).join(1).join(3).run(2).save();

test.each([
  ['empty', new Uint8Array(), /not a save/],
  ['a text', 'Hello, world', /not a save/],
  ['a replay', 'LSREPLAY and more', /not a save/],
  ['cut short', saveOf().slice(0, -1), /damaged/],
  ['of a newer format', saveOf().with(8, 99), /newer/],
  ['of newer rules', saveOf({ migrations: { later() {} } }), /newer/],
  ["another game's", saveOf({ id: 'tug' }), /a game that is not here/],
  ['in need of a migration', saveOf({ state: { sticks: int(0) } }), /does not fit/],
  ['oversized', new Uint8Array(MAX_SAVE_BYTES + 1), /too large/],
])('a file that is %s is refused with that cause', async (_, bytes, cause) => {
  const refusal = await openSave(new Blob([bytes]), library).catch(refusalOf);
  expect(refusal.text).toMatch(cause);
});

test('the opener plays the side of whoever saved, or else the first, and the others are open', async () => {
  const save = await openSave(new Blob([saveOf()]), library);
  expect([usualSeat(save), usualSeat({ ...save, savedBy: 3 }), usualSeat({ ...save, savedBy: 2 })]).toEqual([
    1, 3, 1,
  ]);
  expect(sidesOf(save, 3)).toMatchObject({ 1: 'open', 3: 'mine' });
  expect(sidesOf(save, 1, ['open', 'free', 'open', 'kept'])).toMatchObject({ 1: 'mine', 3: 'kept' });
});
