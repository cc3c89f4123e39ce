import { encodeReplay } from '../../shared/src/replay/replay-file.ts';
import { randomRecording } from '../../shared/src/testing/random-recording.ts';
import { enginesToTest, expect, test, until } from '../support/fixtures.ts';
import { randomPlan } from '../support/play-by-plan.ts';
import { isShipped } from '../support/shipped-games.ts';
import { gameModes } from '../support/test-plans.ts';

const RECORDED_SECONDS = 300;

const engines = enginesToTest();

for (const { game, name, settings, script, player } of gameModes) {
  // `npm test` plays each game's first mode live, and leaves the rest, and the large templates, to `test:slow`.
  const isFirstMode = gameModes.find((mode) => mode.game === game).name === name;
  const tag = isFirstMode && !['outposts', 'crateball'].includes(game.id) ? '' : ' @slow';
  test(`${engines.join(', ')} and Node agree on every frame of a live match of ${name}${tag}`, async ({
    room,
  }) => {
    room.link = { game: game.id, ...settings };
    const [seated, watching] = [engines.slice(0, game.seats), engines.slice(game.seats)];
    await Promise.all(seated.map((engine) => room.join({ engine })));
    for (const engine of watching) await room.join({ engine, link: { spectate: '1' } });
    await room.playByPlan({ script, player }, 50);
    await room.playAtRandom(100);
    // Random keys and clicks may mean nothing to a game, as to one that is played by its buttons.
    if (!isShipped(game)) await room.playByPlan(randomPlan(game), 30);
    await room.expectInSync(100);
    expect((await room.node()).activeSeats.size, 'the seats that did anything').toBe(seated.length);
    // A first draft may be a few flat shapes, but no game is blank.
    const fewestColours = isShipped(game) ? 11 : 2;
    for (const each of room.players)
      expect(await each.countColours(), `the colours that ${each.name} shows`).toBeGreaterThanOrEqual(
        fewestColours,
      );
  });

  test(`${engines.join(', ')} and Node agree on every frame of a long recorded match of ${name} @slow`, async ({
    room,
  }) => {
    const recording = randomRecording(game, { settings, script, player, seconds: RECORDED_SECONDS });
    test.slow();
    const lastFrame = recording.frames.length;
    const watchToTheEnd = async (engine) => {
      const player = await room.open({ engine });
      await player.tab.goto(`${room.url}?quality=low`);
      await player.waitFor(({ status }) => status === 'menu');
      await player.drop(encodeReplay(recording));
      await player.waitFor(({ frame }) => frame > 0);
      await player.tab.evaluate((frame) => {
        Object.assign(document.querySelector('#replay-seek'), { value: frame }).dispatchEvent(
          new Event('input'),
        );
      }, lastFrame);
      // Heavy rules in a slow engine may take minutes, so each wait is only for the seek to get further.
      const reached = () =>
        player.tab.evaluate(() => document.querySelector('#replay-seek').style.getPropertyValue('--scouted'));
      for (let last = await reached(); last !== '100%'; last = await reached())
        await until(async () => (await reached()) !== last, `${engine} to get past ${last}`);
      await player.waitFor(({ frame }) => frame === lastFrame);
      // On its way there the viewer has compared each frame with Node's checksum, and would name a bad one.
      expect(
        await player.tab.evaluate(() => document.querySelector('#replay-notices').textContent),
        engine,
      ).toBe('');
      expect((await player.checksums()).get(lastFrame), engine).toBe(recording.checksums.at(-1));
    };
    await Promise.all(engines.map(watchToTheEnd));
  });
}
