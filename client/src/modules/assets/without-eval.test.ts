import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { expect, test } from 'vitest';
import { withoutEval } from './without-eval.ts';

const FROM_TEXT = /\beval\(|new Function|\(Function,/g;

// After an upgrade of Three.js, this is the first to tell. The browser tests run the result.
test("Three.js's transcoder makes functions from text in two places, and both are replaced", () => {
  const path = createRequire(import.meta.url).resolve('three/addons/libs/basis/basis_transcoder.js');
  const transcoder = readFileSync(path, 'utf8');
  expect(transcoder.match(FROM_TEXT)).toHaveLength(2);
  expect(withoutEval(transcoder).match(FROM_TEXT)).toBeNull();
});
