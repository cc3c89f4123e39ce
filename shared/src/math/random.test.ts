import { expect, test } from 'vitest';
import { fx } from './fixed.ts';
import { hashWords } from './hash.ts';
import { Random } from './random.ts';

test('xoshiro128** gives the output of its reference implementation', () => {
  const random = new Random(Int32Array.of(1, 2, 3, 4));
  expect(Array.from({ length: 10 }, () => random.bits())).toEqual([
    11520, 0, 5927040, 70819200, 2031721883, 1637235492, 1287239034, 3734860849, 3729100597, 4258142804,
  ]);
});

test('MurmurHash3 gives its published values', () => {
  const hash = (bytes, seed) =>
    hashWords(new Int32Array(Uint8Array.from(bytes).buffer), 0, bytes.length / 4, seed);
  expect(hash([], 1)).toBe(0x514e28b7);
  expect(hash([], 0xffffffff)).toBe(0x81f16f39);
  expect(hash([0xff, 0xff, 0xff, 0xff], 0)).toBe(0x76293b50);
  expect(hash([0x21, 0x43, 0x65, 0x87], 0x5082edee)).toBe(0x2362f9de);
  expect(hash(Buffer.from('abcd'), 0x9747b28c)).toBe(0xf0478627);
  expect(hash(Buffer.from('ππππππππ'), 0x9747b28c)).toBe(0xd58063c1);
  expect(hash(Buffer.from('a'.repeat(256)), 0x9747b28c)).toBe(0x37405bdc);
});

test('between covers its range evenly, both ends included', () => {
  const random = Random.fromSeed(0);
  const counts = [0, 0, 0];
  for (let draw = 0; draw < 30_000; draw++) counts[random.between(-1, 1) + 1]++;
  expect(counts.map((count) => Math.round(count / 1000))).toEqual([10, 10, 10]);
});

test('chance keeps to its probability, and is certain at the ends', () => {
  const random = Random.fromSeed(1);
  const percentOf = (probability) =>
    Math.round(
      Array.from({ length: 50_000 }, () => random.chance(fx(probability))).filter(Boolean).length / 500,
    );
  expect(['0', '0.25', '1'].map(percentOf)).toEqual([0, 25, 100]);
});

test('an impossible draw is a named error', () => {
  expect(() => Random.fromSeed(1).between(2, 1)).toThrow(/smaller one first/);
  expect(() => Random.fromSeed(1).pick([])).toThrow(/at least one/);
});
