import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addGuestKeys } from './guest-keys.ts';
import { Keymap } from './keymap.ts';

function open(chosen?) {
  const keymap = new Keymap(chosen);
  const move = keymap.addMove();
  const [jump, fire] = [keymap.add('jump', 'Jump', ['Space']), keymap.add('fire', 'Fire', [])];
  return { keymap, ...move, jump, fire };
}

test.each([
  [['ShiftLeft', 'ShiftRight'], 'Shift'],
  [['ShiftLeft'], 'Left Shift'],
  [['ControlRight', 'KeyE'], 'Right Control'],
  [['KeyE'], 'E'],
  [[], ''],
])('the name of %j promises only keys that work', (codes, name) => {
  expect(new Keymap().add('dash', 'Dash', codes).name).toBe(name);
});

test('a key is taken from what has another, and swapped with what has not', () => {
  const { keymap, up, jump } = open();
  keymap.choose(jump, 'KeyW');
  expect([up.codes, jump.codes]).toEqual([['ArrowUp'], ['KeyW']]);
  keymap.choose(up, 'KeyW');
  expect([up.codes, jump.codes]).toEqual([['KeyW'], ['ArrowUp']]);
  keymap.reset();
  expect([up.codes, jump.codes]).toEqual([['KeyW', 'ArrowUp'], ['Space']]);
});

test('a stored choice for something that the game no longer has takes no key', () => {
  expect(open({ crouch: 'Space' }).jump.codes).toEqual(['Space']);
  expect(new Keymap({}).add('constructor', 'Build', ['KeyB']).codes).toEqual(['KeyB']);
});

test('after any choices no key does two things, and a reload gives the same keys', () => {
  const codes = fc.constantFrom('KeyW', 'KeyA', 'ArrowUp', 'ArrowLeft', 'Space', 'KeyZ');
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(5), codes)), (choices) => {
      const { keymap } = open();
      let stored = {};
      keymap.onChoose = (chosen) => (stored = chosen);
      for (const [index, code] of choices) {
        keymap.choose(keymap.all[index], code);
        expect(keymap.all[index].codes).toEqual([code]);
      }
      const used = keymap.all.map((each) => each.codes);
      expect(new Set(used.flat()).size).toBe(used.flat().length);
      expect(open(stored).keymap.all.map((each) => each.codes)).toEqual(used);
    }),
  );
});

test('lends a second player the arrows and the keys beside them, but never the first key of a button', () => {
  const buttons = {
    kick: { label: 'Kick', keys: ['Period'] },
    dash: { label: 'Dash', keys: ['KeyQ', 'Comma'] },
  };
  const keymap = new Keymap();
  const guests = addGuestKeys(keymap, { buttons });
  const { up } = keymap.addMove();
  const [kick, dash] = Object.entries(buttons).map(([id, { label, keys }]) => keymap.add(id, label, keys));
  expect([up, kick, dash].map(({ codes }) => codes)).toEqual([['KeyW'], ['Period'], ['KeyQ']]);
  expect([guests.move.up, ...Object.values(guests.buttons)].map(({ name }) => name)).toEqual(['↑', '/', ',']);
  keymap.choose(guests.move.up, 'KeyW');
  expect([up.codes, guests.move.up.codes]).toEqual([['ArrowUp'], ['KeyW']]);
});
