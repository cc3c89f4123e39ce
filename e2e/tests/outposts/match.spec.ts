import type {} from '../../../client/src/shell/test-seat.ts';
import { fx } from '@lockstep-arena/shared';
import { baseOf } from '@lockstep-arena/shared/games/outposts/index.ts';
import { enginesToTest, expect, test } from '../../support/fixtures.ts';
import type { Player } from '../../support/player.ts';
import { beside, Commander } from './commander.ts';

const engines = enginesToTest();
const sides = Math.max(2, engines.length);

/** Drags a wall beside the base, boxes the troops, and sends them to the far side of the wall. */
async function play(player: Player): Promise<void> {
  const commander = new Commander(player);
  const base = baseOf((await player.read()).seat ?? 0);
  const outward = Math.sign(base.x);
  const built = (await commander.rows()).buildings.length;
  const site = await commander.lookAt({ x: base.x + outward * fx(9), z: base.z });
  await commander.click(await commander.pointOf('[aria-label=Wall]'));
  await commander.drag(beside(site, 0, -18), beside(site, 0, 18));
  await expect
    .poll(async () => (await commander.rows()).buildings.length, player.name)
    .toBeGreaterThan(built + 1);

  // Until its player came, a bot may have led the troops away, or lost them.
  const troops = async () => (await commander.rows()).units;
  const farthestFrom = async (spot: { x: number; z: number }): Promise<number> => {
    const gaps = (await troops()).map(({ x, z }) => Math.hypot(x - spot.x, z - spot.z));
    return gaps.length > 0 ? Math.max(...gaps) : Infinity;
  };
  const yard = { x: base.x - outward * fx(12), z: base.z };
  const muster = async (): Promise<number> => {
    await player.tab.evaluate(
      (march) =>
        march.units.length > 0
          ? window.lockstepSeat.send('march', march)
          : window.lockstepSeat.send('train', { kind: 'pike' }),
      { units: (await troops()).map(({ id }) => id), ...yard },
    );
    return farthestFrom(yard);
  };
  await expect.poll(muster, { message: player.name, intervals: [1000] }).toBeLessThan(fx(6));
  const middle = await commander.lookAt(yard);
  await commander.click(await commander.pointOf('[aria-label="Select all"]'));
  expect(await commander.selected(), player.name).toBe((await troops()).length);
  await commander.click(beside(middle, -110, 0));
  expect(await commander.selected(), player.name).toBe(0);
  await commander.drag(beside(middle, -70, -45), beside(middle, 70, 40));
  expect(await commander.selected(), player.name).toBe((await troops()).length);
  // The right click comes last: under WebDriver, left clicks that followed one did nothing in WebKitGTK.
  const goal = { x: base.x + outward * fx(13), z: base.z };
  await commander.click(await commander.lookAt(goal), 'right');
  await expect.poll(() => farthestFrom(goal), player.name).toBeLessThan(fx(6));
}

test.use({ paints: false });

test(`${engines.join(', ')} play Outposts by clicks and drags, the last joining after walls were built @heavy`, async ({
  room,
}) => {
  // With five units a side, a bot is no danger for as long as this takes.
  room.link = {
    game: 'outposts',
    'set.sides': String(sides),
    'set.armies': String(5 * sides),
    'set.unitLimit': '5',
    'set.suddenDeath': '3600',
  };
  const early = await Promise.all(engines.slice(0, -1).map((engine) => room.join({ engine })));
  const [last] = await Promise.all([room.open({ engine: engines.at(-1) }), ...early.map(play)]);
  await room.enter(last);
  const walls = ((await last.state()).buildings as { kind: string }[]).filter(({ kind }) => kind === 'wall');
  expect(walls.length).toBeGreaterThanOrEqual(2 * early.length);
  await play(last);
  await room.expectInSync(100);
});
