import { games } from '@lockstep-arena/shared/games/index.ts';
import { modesOf } from '@lockstep-arena/shared/testing/modes.ts';
import { enginesToTest, expect, test } from '../support/fixtures.ts';

const engines = enginesToTest();

for (const { game, name, settings } of games.flatMap(modesOf)) {
  test(`${engines.join(', ')} and Node agree on every frame of a live match of ${name}`, async ({ room }) => {
    room.link = { game: game.id, ...settings };
    await Promise.all(engines.map((engine) => room.join({ engine })));
    await room.playAtRandom(100);
    await room.expectInSync(100);
    expect((await room.node()).activeSeats.size).toBe(engines.length);
    for (const player of room.players) expect(await player.countColours(), player.name).toBeGreaterThan(10);
  });
}
