import { expect, test } from 'vitest';
import { fx } from '../math/fixed.ts';
import { fixed, flag } from '../state/fields.ts';
import { addedLater, chooseSettings, preset, resolveSettings, setting } from './settings.ts';

const declared = {
  mode: setting.oneOf('calm', 'windy'),
  lives: setting.int(3, 1, 9),
  size: setting.fixed('1.5', 1, 4),
  pause: setting.seconds('0.5', 0, 9),
  speed: setting.speed(6, 0, 20),
  gravity: setting.acceleration(90, 0, 200),
  hasWalls: addedLater(setting.flag(true), false),
  posts: setting.list({ x: fixed, isTall: flag }, [{ x: fx(2) }], 1, 2),
};
const resolve = (texts, rate = 30) =>
  resolveSettings(declared, JSON.parse(JSON.stringify(chooseSettings(declared, texts))), rate);

test('the rules read durations and speeds in ticks', () => {
  expect(resolve({})).toEqual({
    mode: 'calm',
    lives: 3,
    size: fx('1.5'),
    pause: 15,
    speed: 13107,
    gravity: 6553,
    hasWalls: true,
    posts: [{ x: fx(2), isTall: false }],
  });
  expect(resolve({}, 180).pause).toBe(90);
  expect(resolve({ pause: '0.001' }).pause).toBe(1);
});

test('text is read as people type it', () => {
  expect(resolve({ mode: 'Windy', lives: ' 5 ', size: '2.25', hasWalls: '0' })).toMatchObject({
    mode: 'windy',
    lives: 5,
    size: fx('2.25'),
    hasWalls: false,
  });
});

test.each([
  [{ lives: '10' }, "'lives' is wrong: it must be a whole number from 1 to 9"],
  [{ lives: '' }, "'lives' is wrong"],
  [{ size: 'big' }, "'size' is wrong: it must be a number from 1 to 4"],
  [{ mode: 'wild' }, 'calm or windy'],
  [{ posts: '1' }, 'a list cannot be given as text'],
  [{ constructor: '1' }, "no setting 'constructor'"],
])('%j is refused by name', (texts, message) => expect(() => resolve(texts)).toThrow(message));

test('stored settings are checked too', () => {
  expect(() => resolveSettings(declared, { lives: 1.5 }, 30)).toThrow("'lives'");
  expect(() => resolveSettings(declared, { posts: [] }, 30)).toThrow('1 to 2 records');
  expect(() => resolveSettings(declared, { posts: [{ x: 'far' }] }, 30)).toThrow('[0].x');
});

test('a match from before a setting existed plays with the old value', () => {
  expect(resolveSettings(declared, {}, 30).hasWalls).toBe(false);
});

test('a preset stores the settings that it stands for, under any that are chosen outright', () => {
  const withLevels = { ...declared, level: preset({ easy: {}, hard: { lives: 1, posts: [{ x: 2 }] } }) };
  expect(chooseSettings(withLevels, { level: 'Hard' })).toMatchObject({
    level: 'hard',
    lives: 1,
    posts: [{ x: 2 }],
  });
  expect(chooseSettings(withLevels, { lives: 2, level: 'hard' }).lives).toBe(2);
});
