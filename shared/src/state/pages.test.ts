import { expect, test } from 'vitest';
import { array, defineGame, flag, int } from '../index.ts';
import { Random } from '../math/random.ts';
import { Projection } from '../replay/projection.ts';
import { ScriptedMatch } from '../testing/index.ts';
import { Store } from './store.ts';

const TILES = 1024 * 1024;
const game = defineGame({
  id: 'huge',
  seats: 1,
  input: {},
  state: { age: int(), tiles: array(TILES, int()), flags: array(9, flag) },
  step: (state) => void (state.age += 1),
});
const bytesOf = (words: Int32Array) => Buffer.from(words.buffer, words.byteOffset, words.byteLength);

test('copies and checksums of a huge array follow each write, whichever snapshots are used again', () => {
  const match = new ScriptedMatch(game);
  const { store } = match.simulation;
  const shown = new Store(game.layout, 'read-only');
  const snapshots = [store.snapshot(), store.snapshot(), store.snapshot()];
  const random = Random.fromSeed(1);
  const checksums = new Set<number>();
  for (let round = 1; round <= 16; round++) {
    if (round % 4 === 0) store.load(random.pick(snapshots));
    const cell = random.pick([0, TILES - 1, 5000, 5001, random.between(0, TILES - 1)]);
    match.state.tiles[cell] = round;
    const slot = random.between(0, 2);
    shown.load((snapshots[slot] = store.snapshot(snapshots[slot])));
    expect(bytesOf(shown.words).equals(bytesOf(store.words))).toBe(true);
    expect(bytesOf(snapshots[slot]).equals(bytesOf(store.words))).toBe(true);
    expect([shown.state.tiles[cell], shown.state.tiles[5000]]).toEqual([round, match.state.tiles[5000]]);
    checksums.add(store.checksum());
  }
  expect(checksums.size).toBe(16);
  expect(Projection.between(game.layout, game.layout).checksumOf(store)).toBe(store.checksum());
  const loaded = new ScriptedMatch(game, { from: match.save() });
  expect(loaded.run().simulation.checksum()).toBe(match.run().simulation.checksum());
});
