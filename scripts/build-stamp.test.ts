import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { isCurrent, makeStamp } from './build-stamp.ts';

test.each([
  ['a byte of a model that is no text', 'client/ship.glb', [0xfe, 13, 10], false],
  ['bytes of a model that look like a line end', 'client/ship.glb', [0xff, 10], false],
  ['a new public file', 'client/public/.well-known/new.txt', [1], false],
  ['a file outside the workspaces that the build read', 'art/hit.wav', [1], false],
  ['a file that it did not read', 'art/sketch.png', [1], true],
  ['a test', 'client/view.test.ts', [1], true],
])('after a change to %s (%s, to %j), the build being current is %s', (_, path, bytes, expected) => {
  const root = mkdtempSync(join(tmpdir(), 'stamp-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const write = (file, content) => {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), Buffer.from(content));
  };
  for (const file of ['client/ship.glb', 'art/hit.wav']) write(file, [0xff, 13, 10]);
  const stamp = makeStamp(root, ['art/hit.wav'], 'options');
  expect(isCurrent(stamp, root, 'options')).toBe(true);
  expect(isCurrent(stamp, root, 'other options')).toBe(false);
  write(path, bytes);
  expect(isCurrent(stamp, root, 'options')).toBe(expected);
});
