import { crateballGame as game } from '@lockstep-arena/shared/games/crateball/index.ts';
import { Random } from '../../../shared/src/math/random.ts';
import { encodeReplay } from '../../../shared/src/replay/replay-file.ts';
import { randomRecording } from '../../../shared/src/testing/random-recording.ts';
import { expect, test } from '../../support/fixtures.ts';
import type { Player } from '../../support/player.ts';
import { IS_SOAK } from '../../support/soak.ts';
import type { TestRoom } from '../../support/test-room.ts';
import { openInPlace, refuseWebGl } from './tabs.ts';

const TIMES = IS_SOAK ? 50 : 16;
/** The engine's memory has reached its working size by then. */
const WARM_UP = 10;

interface Usage {
  worlds: number;
  bytes: number;
}

/** Runs in the page. It counts at the engine's own exports, where each world makes one pipeline. */
function watchEngine(): void {
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (...args) => {
    const instance = await instantiate(...args);
    const { memory, rawphysicspipeline_new: make, __wbg_rawphysicspipeline_free: free } = instance.exports;
    let worlds = 0;
    const exports = {
      ...instance.exports,
      rawphysicspipeline_new: () => (worlds++, make()),
      __wbg_rawphysicspipeline_free: (...values) => (worlds--, free(...values)),
    };
    window.engineUsage = () => ({ worlds, bytes: memory.buffer.byteLength });
    return { exports };
  };
  // The collector would otherwise free what the page forgot, and hide the leak.
  FinalizationRegistry.prototype.register = () => {};
}

async function openWatched(room: TestRoom): Promise<Player> {
  const player = await room.open();
  await player.page.addInitScript(watchEngine);
  await player.page.addInitScript(refuseWebGl);
  return player;
}

function usageOf({ page }: Player): Promise<Usage> {
  return page.evaluate(() => window.engineUsage());
}

async function expectFlat(player: Player, usages: Usage[], mostWorlds: number): Promise<void> {
  const worlds = usages.map((usage) => usage.worlds);
  expect(Math.min(...worlds)).toBeGreaterThan(0);
  expect(Math.max(...worlds)).toBeLessThanOrEqual(mostWorlds);
  expect(usages.at(-1).bytes / usages[WARM_UP].bytes).toBeLessThan(1.2);
  await openInPlace(player, '?');
  expect((await usageOf(player)).worlds, 'at the menu').toBe(0);
}

test(`a replay seeks back and forth to the recorded checksums ${TIMES} times, in flat memory`, async ({
  room,
}) => {
  const recording = randomRecording(game, { seconds: 30 });
  const player = await openWatched(room);
  await player.tab.goto(room.url);
  await player.waitFor(({ status }) => status === 'menu');
  await player.drop(encodeReplay(recording));
  await player.page.getByRole('button', { name: 'Pause' }).click();
  const random = Random.fromSeed(1);
  const usages: Usage[] = [];
  for (let seek = 0; seek < TIMES; seek++) {
    const target = seek % 2 ? random.between(1, 299) : random.between(300, recording.frames.length);
    await player.page.locator('#replay-seek').fill(String(target));
    await player.waitFor(({ frame }) => frame === target);
    const checksum = await player.page.evaluate((frame) => window.lockstep.checksumAt(frame), target);
    expect(checksum, `at frame ${target}`).toBe(recording.checksums[target - 1]);
    usages.push(await usageOf(player));
  }
  await expect(player.page.locator('#replay-notices')).toHaveText('');
  // One is on show, and one runs ahead to make checkpoints.
  await expectFlat(player, usages, 2);
});

test(`a page leaves and joins a match ${TIMES} times, in flat memory`, async ({ room }) => {
  room.link = { game: game.id };
  const [keeper, player] = [await openWatched(room), await openWatched(room)];
  await room.enter(keeper);
  await room.enter(player);
  const usages: Usage[] = [];
  for (let join = 0; join < TIMES; join++) {
    await openInPlace(player, '?');
    await openInPlace(player, room.linkFor(player));
    await player.playing();
    usages.push(await usageOf(player));
  }
  await room.expectInSync(20);
  // The match's world, and the prediction's.
  await expectFlat(player, usages, 2);
});
