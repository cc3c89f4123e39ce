import { expect, onTestFinished, test, vi } from 'vitest';
import { encodeFrame } from '../../../shared/src/protocol/frame-codec.ts';
import { defineGame } from '../../../shared/src/rules/game.ts';
import { RefereePool } from './pool.ts';

test('an engine that cannot load ends its own room, and a throw beside an engine gets the others a fresh referee', async () => {
  const heard = [];
  const pool = new RefereePool({
    script: new URL('../testing/engine-referee-worker.ts', import.meta.url),
    maxCount: 1,
    memoryMb: 384,
    timeoutMs: 5000,
    costOf: () => ({ cores: 0, bytes: 0 }),
    onCharges() {},
    onVerdict({ roomId, message }) {
      heard.push(`${roomId}: ${message}`);
      pool.ask({ type: 'close', roomId });
    },
    onEnd: (how) => heard.push(how),
    onReopen: (roomIds) => heard.push(roomIds),
  });
  onTestFinished(() => pool.close());
  ['missing', 'sound', 'sound'].forEach((gameId, index) =>
    pool.ask({ type: 'open', roomId: index + 1, gameId, settings: {}, seed: 1 }),
  );
  const game = defineGame({ id: 'sound', seats: 1, input: {}, state: {}, step() {} });
  const frames = encodeFrame(game, {
    number: 1,
    changes: [{ seat: 0, kind: 'join', name: 'Ada' }],
    inputs: [],
  });
  pool.ask({ type: 'run', roomId: 2, frames, wantsState: false });
  await vi.waitUntil(() => heard.length >= 4, { timeout: 60_000 });
  expect(heard).toEqual([
    '1: no such engine',
    '2: The rules threw at frame 1: a planted fault',
    'renewed',
    [3],
  ]);
});
