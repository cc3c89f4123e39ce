import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { PROJECT_ROOT, rulesFingerprint } from './fingerprint.ts';

/** The fingerprint of a copy of the project in which the files that match were edited. */
function fingerprintAfter(pattern, edit) {
  const root = mkdtempSync(join(tmpdir(), 'fingerprint-'));
  const source = join(root, 'shared', 'src');
  onTestFinished(() => rmSync(root, { recursive: true }));
  cpSync(join(PROJECT_ROOT, 'shared', 'src'), source, { recursive: true });
  for (const file of readdirSync(source, { recursive: true }).filter((name) => pattern.test(name))) {
    writeFileSync(join(source, file), edit(readFileSync(join(source, file), 'utf8')));
  }
  return rulesFingerprint(root);
}

test('a checkout with CRLF line ends has the same fingerprint', () => {
  expect(fingerprintAfter(/\.ts$/, (text) => text.replace(/\r?\n/g, '\r\n'))).toBe(rulesFingerprint());
});

test.each([/^games.index\.ts$/, /^math.fixed\.ts$/, /^protocol.messages\.ts$/])(
  'a change to %s changes it',
  (pattern) => {
    expect(fingerprintAfter(pattern, (text) => `${text};`)).not.toBe(rulesFingerprint());
  },
);

test('a change to tests or to pacing does not', () => {
  expect(fingerprintAfter(/\.test\.ts$|pacer\.ts$/, (text) => `${text};`)).toBe(rulesFingerprint());
});
