import fc from 'fast-check';
import { expect, test } from 'vitest';
import { angle, fixed, flag, int, oneOf, pulse } from '../state/fields.ts';
import { InputCodec, NEUTRAL } from './input.ts';

const codec = new InputCodec({
  move: int(-7, 7),
  jump: pulse,
  aim: angle,
  gear: int(1, 5),
  fire: flag,
  tool: oneOf('gun', 'axe'),
  dash: pulse,
});

test('any input survives packing', () => {
  const input = fc.record({
    move: fc.integer({ min: -7, max: 7 }),
    jump: fc.boolean(),
    aim: fc.nat(65535),
    gear: fc.integer({ min: 1, max: 5 }),
    fire: fc.boolean(),
    tool: fc.constantFrom('gun', 'axe'),
    dash: fc.boolean(),
  });
  fc.assert(
    fc.property(input, (values) => void expect(codec.unpack(codec.pack(values))).toEqual({ ...values })),
  );
  expect(codec.byteLength).toBe(4);
});

test('zero is the neutral input', () => {
  expect(codec.unpack(NEUTRAL)).toEqual({
    move: 0,
    jump: false,
    aim: 0,
    gear: 1,
    fire: false,
    tool: 'gun',
    dash: false,
  });
});

test('latching keeps every tap and the newest held values', () => {
  const latched = codec.latch(
    codec.pack({ move: 3, jump: true, fire: true }),
    codec.pack({ move: -1, dash: true }),
  );
  expect(latched).toBe(codec.pack({ move: -1, jump: true, dash: true }));
});

test.each([
  [{ move: 3 }, { move: 3, jump: true }, true],
  [{ fire: true }, {}, true],
  [{}, { move: 1 }, true],
  [{ move: 2 }, { move: -2 }, true],
  [{}, { tool: 'axe' }, true],
  [{ move: 2 }, { move: 5 }, false],
  [{}, { aim: 900 }, false],
])('from %j to %j is a press: %s', (before, after, isPress) => {
  expect(codec.isPress(codec.pack(before), codec.pack(after))).toBe(isPress);
});

test('a float or an oversized declaration is a named error', () => {
  expect(() => codec.pack({ move: 0.5 })).toThrow('input.move: 0.5 is not an integer');
  expect(() => new InputCodec({ x: fixed, z: fixed })).toThrow('must fit in 6 bytes');
});
