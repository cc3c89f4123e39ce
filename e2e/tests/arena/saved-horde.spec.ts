import { expectToContinueInEveryEngine } from '../../support/continuing.ts';
import { test } from '../../support/fixtures.ts';

test.use({ paints: false });

test('a saved horde run is continued in every engine @heavy', async ({ room }) => {
  room.link = { game: 'arena', mode: 'horde', 'set.wave': '10', 'set.lives': '99', 'set.idleTicks': '600' };
  await expectToContinueInEveryEngine(room, 'Arena', ({ stats }) => stats.entities > 100);
});
