import { defineGame, int } from '@lockstep-arena/shared';
import { ScriptedMatch } from '@lockstep-arena/shared/testing';
import { expect, test } from 'vitest';
import { encodeReplay } from '../../../../shared/src/replay/encode.ts';
import { frozenViewing } from '../../../../shared/src/replay/frozen-viewing.ts';
import { todaysReader } from '../../../../shared/src/replay/reader.ts';
import { ReplayPlayer } from '../../../../shared/src/replay/replay-player.ts';
import { randomRecording } from '../../../../shared/src/testing/random-recording.ts';
import { saveOfFrame } from './from-here.ts';

test("a frame of a replay on frozen rules is saved in their terms, so today's migrations run on it", () => {
  const camp = { id: 'camp', seats: 2, input: {}, ticksPerFrame: 1 };
  const before = defineGame({ ...camp, state: { sticks: int(0) }, step: (state) => void state.sticks++ });
  const today = defineGame({
    ...camp,
    state: { smoke: int(0), logs: int(0) },
    migrations: { 'sticks are logs': (save) => save.rename('sticks', 'logs') },
    step() {},
  });
  const file = encodeReplay(randomRecording(before, { seconds: 2 }));
  const player = new ReplayPlayer(frozenViewing(file, todaysReader([before]), today));
  player.seek(20);
  player.draw(0, () => true);
  expect(new ScriptedMatch(today, { from: saveOfFrame(player) }).state.logs).toBe(20);
});
