import { encodeReplay } from '../../shared/src/replay/replay-file.ts';
import { randomRecording } from '../../shared/src/testing/random-recording.ts';
import { enginesToTest, expect, test, until } from '../support/fixtures.ts';
import { liveMatchOf } from '../support/live-match.ts';
import { randomPlan } from '../support/play-by-plan.ts';
import { IS_SOAK } from '../support/soak.ts';
import { gameModes } from '../support/test-plans.ts';

const RECORDED_SECONDS = IS_SOAK ? 300 : 40;

const engines = enginesToTest();

test.use({ paints: false });

async function expectToReplay(player, recording) {
  const { tab, name } = player;
  const lastFrame = recording.frames.length;
  await player.drop(encodeReplay(recording));
  await until(() => tab.evaluate(() => document.querySelector('#replay-seek')?.offsetWidth), 'the replay');
  await player.waitFor(({ frame }) => frame > 0);
  await tab.evaluate((frame) => {
    Object.assign(document.querySelector('#replay-seek'), { value: frame }).dispatchEvent(new Event('input'));
  }, lastFrame);
  // Heavy rules in a slow engine may take minutes, so each wait is only for the seek to get further.
  const reached = () =>
    tab.evaluate(() => document.querySelector('#replay-seek').style.getPropertyValue('--scouted'));
  for (let last = await reached(); last !== '100%'; last = await reached())
    await until(async () => (await reached()) !== last, `${name} to get past ${last}`);
  await player.waitFor(({ frame }) => frame === lastFrame);
  // On its way there the viewer has compared each frame with Node's checksum, and would name a bad one.
  expect(await tab.evaluate(() => document.querySelector('#replay-notices').textContent), name).toBe('');
  expect((await player.checksums()).get(lastFrame), name).toBe(recording.checksums.at(-1));
}

for (const { game, name, settings, script, player } of gameModes) {
  const { isPlayedByKeys, fewestColours = 2, isSlow } = await liveMatchOf(game.id);
  const isFirstMode = gameModes.find((mode) => mode.game === game).name === name;
  // `npm test -- GAME` looks for the first tag, and `npm test` for the second.
  const tag = isFirstMode ? [`@game:${game.id}:`, ...(isSlow ? [] : ['@quick'])] : [];
  const title = `${engines.join(', ')} and Node agree on every frame of a live and a recorded match of ${name} @heavy`;

  test(title, { tag }, async ({ room }) => {
    test.slow(IS_SOAK);
    const recording = randomRecording(game, { settings, script, player, seconds: RECORDED_SECONDS });
    room.link = { game: game.id, ...settings };
    const [seated, watching] = [engines.slice(0, game.seats), engines.slice(game.seats)];
    await Promise.all(seated.map((engine) => room.join({ engine })));
    for (const engine of watching) await room.join({ engine, link: { spectate: '1' } });
    await room.playByPlan({ script, player }, 30);
    // Random play may leave a first-person player facing the sky or a bare wall, so the opening counts too.
    const openingColours = await Promise.all(room.players.map((each) => each.countColours()));
    await room.playAtRandom(60);
    if (!isPlayedByKeys) await room.playByPlan(randomPlan(game), 30);
    await room.expectInSync(60);
    expect((await room.node()).activeSeats.size, 'the seats that did anything').toBe(seated.length);
    for (const [index, each] of room.players.entries()) {
      const colours = Math.max(openingColours[index], await each.countColours());
      expect(colours, `the colours that ${each.name} shows`).toBeGreaterThanOrEqual(fewestColours);
    }

    await Promise.all(room.players.map((each) => expectToReplay(each, recording)));
  });
}
