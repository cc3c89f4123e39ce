import { expectToContinueInEveryEngine } from '../../support/continuing.ts';
import { test } from '../../support/fixtures.ts';

test.use({ paints: false });

test('a saved Outposts match is continued in every engine @heavy', async ({ room }) => {
  room.link = { game: 'outposts', 'set.sides': '4', 'set.armies': '400' };
  await expectToContinueInEveryEngine(room, 'Outposts', ({ stats }) => stats.entities > 200);
});
