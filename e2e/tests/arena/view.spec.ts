import { ONE } from '@lockstep-arena/shared';
import type { Fighter } from '@lockstep-arena/shared/games/arena/index.ts';
import { expect, test, until } from '../../support/fixtures.ts';
import type { Player } from '../../support/player.ts';
import { EMPTY_ARENA, Observer } from './observer.ts';

test.use({ paints: false });

test('a fighter who respawns appears in place, and never slides there', async ({ room }) => {
  const player = await room.join({ link: { game: 'arena', 'set.bots': '8' } });
  const shares = await player.page.evaluate(async (unit) => {
    const lastRows = new Map<number, Fighter>();
    const sharesLeft: number[] = [];
    while (sharesLeft.length < 3) {
      await new Promise(requestAnimationFrame);
      for (const row of (window.lockstep.state()?.fighters ?? []) as unknown as Fighter[]) {
        const [last = row, drawn] = [lastRows.get(row.id), window.lockstep.drawn(row.id)];
        const jump = Math.hypot(row.x - last.x, row.z - last.z);
        lastRows.set(row.id, row);
        if (!drawn || row.teleports === last.teleports || jump < 20 * unit) continue;
        sharesLeft.push(Math.hypot(drawn.x * unit - row.x, drawn.z * unit - row.z) / jump);
      }
    }
    return sharesLeft;
  }, ONE);
  // It may already be running, or dashing.
  expect(Math.max(...shares)).toBeLessThan(0.1);
});

test('thousands of monsters take as few draw calls as a handful', async ({ room }) => {
  const player = await room.open();
  const mostCalls = async (wave: string, monsters: number): Promise<number> => {
    const link = { ...EMPTY_ARENA, room: room.code + wave, mode: 'horde', 'set.wave': wave };
    await room.enter(player, { link });
    await player.waitFor(({ stats }) => stats.entities > monsters && stats.drawCalls > 0);
    return (await player.read()).stats.drawCalls;
  };
  const many = await mostCalls('20', 2000);
  const few = await mostCalls('1', 20);
  // A kind of monster, or of effect, costs one call while any is in sight.
  expect(many - few).toBeLessThan(10);
  expect(many).toBeLessThan(40);
});

/** Jumps, and returns whether the mesh left the ground before the state did; undefined if no draw saw it. */
async function isDrawnAhead({ page }: Player): Promise<boolean | undefined> {
  const verdict = await page.evaluateHandle(async () => {
    const own = (): Fighter =>
      ((window.lockstep.state()?.fighters ?? []) as unknown as Fighter[]).filter(
        ({ seat }) => seat === window.lockstep.seat,
      )[0];
    while (!own().isGrounded || window.lockstep.drawn(own().id)?.y !== 0)
      await new Promise(requestAnimationFrame);
    const lastFrame = window.lockstep.frame + 45;
    const watch = async (): Promise<boolean | undefined> => {
      while (window.lockstep.frame < lastFrame) {
        await new Promise(requestAnimationFrame);
        if (window.lockstep.drawn(own().id)?.y !== 0) return own().isGrounded;
      }
      return undefined;
    };
    return { isAhead: watch() };
  });
  await page.keyboard.press('Space');
  return verdict.evaluate(({ isAhead }) => isAhead);
}

test('prediction draws a jump ahead of the match, can be switched off, and changes no checksum', async ({
  room,
}) => {
  room.link = { ...EMPTY_ARENA, net: 'far' };
  const [on, off] = await Promise.all([room.join(), room.join()]);
  await off.page.getByRole('button', { name: 'Menu' }).click();
  await off.page.getByLabel('Instant controls').uncheck();
  await off.page.getByRole('button', { name: 'Menu' }).click();
  await on.waitFor(({ stats }) => stats.roundTripMs);
  // A draw that comes very late can miss the lead, or the whole jump.
  await expect.poll(() => isDrawnAhead(on)).toBe(true);
  // Without prediction there is never a lead, so the first jump that is seen decides.
  let isAhead;
  await until(async () => (isAhead = await isDrawnAhead(off)) !== undefined, 'a draw to see a jump');
  expect(isAhead).toBe(false);
  await room.playAtRandom(15);
  await room.expectInSync(30);
});

test('firing makes a sound, until the sound is switched off', async ({ room }) => {
  const player = await room.join({ link: EMPTY_ARENA });
  const seen = await Observer.of(room, player);
  const voices = await player.page.evaluateHandle(() => {
    const started = { count: 0 };
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (when) {
      started.count++;
      start.call(this, when);
    };
    return started;
  });
  const countVoices = (): Promise<number> => voices.evaluate(({ count }) => count);
  await player.page.keyboard.press('KeyF');
  await expect.poll(countVoices).toBeGreaterThan(0);

  await player.page.keyboard.press('KeyM');
  const heard = await countVoices();
  await player.page.keyboard.press('Space');
  await seen.expectTaps('jump', 1);
  await player.waitFrames(5);
  expect(await countVoices()).toBe(heard);
});
