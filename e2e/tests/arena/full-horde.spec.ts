import { enginesToTest, expect, test } from '../../support/fixtures.ts';

test.use({ paints: false });

test('every engine agrees with Node in a horde of over 2,000 @heavy', async ({ room }) => {
  // The run must last while the first browser waits for the others.
  room.link = { mode: 'horde', 'set.wave': '20', 'set.lives': '99', 'set.idleTicks': '600' };
  const players = await Promise.all(enginesToTest().map((engine) => room.join({ engine })));
  await players[0].waitFor(({ stats }) => stats.entities > 2000);
  await room.playAtRandom(45);
  await room.expectInSync(45);
  for (const player of players) expect(await player.countColours(), player.name).toBeGreaterThan(10);
});
