import { FakeNetwork } from '../../../../shared/src/testing/fake-network.ts';
import { testGame } from '../../../../shared/src/testing/test-game.ts';
import { expect, test } from 'vitest';
import { savedPart } from './saved-part.ts';

test('the player is told whether a replay holds the whole match, a part of it or nothing', () => {
  const network = new FakeNetwork(testGame);
  const first = network.join().client;
  network.clock.pass(70_000);
  const late = network.join().client;
  expect(savedPart(undefined)).toContain('nothing to save');
  expect(savedPart({ ...first.recording(), frames: [] })).toContain('nothing to save');

  network.clock.pass(20_500);
  expect(savedPart(first.recording())).toMatch(/^Saved the whole match so far: 1:3\d\.$/);
  expect(savedPart(late.recording())).toMatch(/^Saved 1:[01]\d to 1:3\d of the match\. This tab does not/);
});

test('the player is told what a replay skips', () => {
  const network = new FakeNetwork(testGame);
  const { client, wire } = network.join();
  network.join();
  network.clock.pass(10_000);
  wire.cut(50_000);
  network.clock.pass(70_000);
  expect(savedPart(client.recording())).toMatch(
    /^Saved 0:00 to 1:2\d of the match\. It skips 0:1\d to \d:\d\d, when/,
  );
});
