import { games } from '@lockstep-arena/shared/games/index.ts';
import { expect, test, until } from '../support/fixtures.ts';
import { openHideableTab } from '../support/hideable-tab.ts';
import { needArenaOrSumo } from '../support/shipped-games.ts';

const { framesPerSecond } = games[0];

const scoreboardRow = (player, seat) => player.page.locator(`.scoreboard [data-seat="${seat}"]`);

/** Waits until `player` is playing, past the frame that `other` is on now. */
async function caughtUp(player, other) {
  const present = (await other.read()).frame;
  return player.waitFor(({ status, frame }) => status === 'playing' && frame > present);
}

function breakWebSockets() {
  window.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url.replace('/socket.io/', '/nowhere/'));
    }
  };
}

test.use({ paints: false });

test('a stall, a cut and a reload lose no frame and no seat, and hold up nobody else', async ({
  room,
  tcpProxy,
}) => {
  needArenaOrSumo();
  const other = await room.join();
  const node = await room.node();
  const player = await room.join({ url: tcpProxy.url });
  const { seat, stats, frame: firstFrame } = await player.read();

  for (const fault of ['stall', 'cut']) {
    await test.step(`a ${fault} of 2 s`, async () => {
      tcpProxy[fault]();
      await other.waitFrames(2 * framesPerSecond);
      expect((await player.read()).frame).toBeLessThan(node.frame - framesPerSecond);
      if (fault === 'cut') await expect(player.page.locator('#status')).toContainText('Reconnecting');
      tcpProxy.restore();
      expect(await caughtUp(player, other)).toMatchObject({ seat, stats: { stateLoads: stats.stateLoads } });
    });
  }

  await test.step('a connection that dies silently is noticed on both sides', async () => {
    tcpProxy.stall();
    await player.waitFor(({ status }) => status === 'reconnecting');
    await expect(scoreboardRow(other, seat)).toContainText('away');
    tcpProxy.restore();
    expect(await caughtUp(player, other)).toMatchObject({ seat, stats: { stateLoads: stats.stateLoads } });
  });

  const simulated = [...(await player.checksums()).keys()].filter((frame) => frame >= firstFrame);
  expect(simulated).toHaveLength(Math.max(...simulated) - firstFrame + 1);
  await room.expectInSync(6 * framesPerSecond);

  await test.step('a reload', async () => {
    await player.page.reload();
    expect((await caughtUp(player, other)).seat).toBe(seat);
    await expect(scoreboardRow(other, seat)).toContainText(/\d+ ms/);
    await room.expectInSync(framesPerSecond);
  });
});

test('a hidden tab lets go of its keys and keeps up, and a frozen one returns in sync', async ({ room }) => {
  needArenaOrSumo();
  const other = await room.join();
  const node = await room.node();
  const tab = await openHideableTab();
  const player = await room.enter(room.adopt('hideable', tab));
  const { seat, stats } = await player.read();
  const held = () =>
    games[0].inputCodec.unpack(
      node.client
        .recording()
        .frames.flatMap(({ inputs }) => inputs)
        .findLast((input) => input.seat === seat)?.packed ?? 0,
    );
  const isMoving = () => held().moveX !== 0;

  await tab.key('KeyD', 'down');
  await until(isMoving, 'the key to arrive');
  await tab.hide();
  await expect.poll(() => tab.evaluate(() => document.visibilityState)).toBe('hidden');
  await until(() => !isMoving(), 'the input to go neutral');
  await other.waitFrames(4 * framesPerSecond);
  const hidden = await caughtUp(player, other);
  expect(hidden.stats.bufferMs).toBe(0);
  expect(node.client.playback.presenceOf(seat)).toBe('present');

  await tab.freeze();
  await until(() => node.client.playback.presenceOf(seat) === 'away', 'the relay to miss the frozen tab');
  await other.waitFrames(2 * framesPerSecond);
  await tab.show();
  expect(await caughtUp(player, other)).toMatchObject({ seat, stats: { stateLoads: stats.stateLoads } });
  await room.expectInSync(8 * framesPerSecond);
});

test('a duplicated tab takes the seat, and the first says so', async ({ room }) => {
  const first = await room.join();
  const storage = await first.tab.evaluate(() => ({ ...sessionStorage }));
  const duplicate = await room.open();
  await duplicate.page.addInitScript((copied) => Object.assign(sessionStorage, copied), storage);
  await room.enter(duplicate);
  await expect(first.page.locator('#status')).toContainText('playing in another tab');
  await duplicate.waitFrames(2 * framesPerSecond);
  const settled = await duplicate.waitFor(({ status }) => status !== 'catching-up');
  expect(settled).toMatchObject({ status: 'playing', seat: 0 });
  expect(await first.read()).toMatchObject({ status: 'stopped', problem: 'SEAT_TAKEN' });
});

test('the scoreboard and the net graph show whose network is slow', async ({ room }) => {
  needArenaOrSumo();
  const [near, far] = [await room.join(), await room.join({ link: { net: 'far' } })];
  const shownRoundTrip = async (seat) =>
    Number(/(\d+) ms/.exec(await scoreboardRow(near, seat).locator('td').last().textContent())?.[1]);
  await expect.poll(() => shownRoundTrip(1)).toBeGreaterThanOrEqual(400);
  await expect.poll(() => shownRoundTrip(0)).toBeLessThan(400);

  await far.page.keyboard.press('KeyN');
  await expect(far.page.locator('#net-figures')).toContainText(
    /Round trip\d{3,} ms.*Jitter.*Buffer.*Speed.*B\/s.*Frame.*ok to \d+/,
  );
  await far.page.locator('#net-profile').selectOption('');
  await far.waitFor(({ stats }) => stats.roundTripMs < 400);
});

test('players and a spectator who follows each of them see the same world, with any effects', async ({
  room,
}) => {
  const players = [
    await room.join(),
    await room.join({ link: { quality: 'high' }, context: { viewport: { width: 320, height: 200 } } }),
  ];
  const spectator = await room.join({ link: { spectate: '1' }, context: { reducedMotion: 'reduce' } });
  expect((await spectator.read()).seat).toBeUndefined();
  for (const player of players) {
    await expect(spectator.page.locator('#follow-name')).toHaveText(player.name);
    await spectator.page.keyboard.press('BracketRight');
  }
  await room.playAtRandom(2 * framesPerSecond);
  await room.expectInSync(3 * framesPerSecond);
});

test('it plays where only polling gets through', async ({ room }) => {
  const player = await room.open();
  await player.page.addInitScript(breakWebSockets);
  const polled = player.page.waitForRequest(/transport=polling/);
  await room.enter(player);
  await polled;
  await room.expectInSync(2 * framesPerSecond);
});

test('dials that are never answered are closed, and it plays once new ones are', async ({
  room,
  tcpProxy,
}) => {
  const other = await room.join();
  const player = await room.join({ url: tcpProxy.url });
  const { seat } = await player.read();
  const dials = [];
  player.page.on('websocket', () => dials.push('websocket')).on('request', () => dials.push('polling'));
  // With the page's earlier connections gone, all that are swallowed are dials.
  tcpProxy.cut();
  tcpProxy.swallow();
  await until(() => dials.length >= 4, 'a few dials');
  expect(new Set(dials)).toEqual(new Set(['websocket', 'polling']));
  tcpProxy.restore();
  expect((await caughtUp(player, other)).seat).toBe(seat);
  await expect.poll(() => tcpProxy.swallowedCount).toBe(0);
});

test('so are the requests of a polling connection that dies silently', async ({ room, tcpProxy }) => {
  const other = await room.join();
  const player = await room.open();
  await player.page.addInitScript(breakWebSockets);
  await room.enter(player, { url: tcpProxy.url });
  const unanswered = new Set();
  player.page.on('request', (request) => unanswered.add(request.url()));
  for (const end of ['requestfinished', 'requestfailed'])
    player.page.on(end, (request) => unanswered.delete(request.url()));
  await player.waitFrames(5);
  tcpProxy.swallow();
  await player.waitFor(({ status }) => status === 'reconnecting');
  const swallowed = [...unanswered];
  expect(swallowed).not.toEqual([]);
  tcpProxy.restore();
  await caughtUp(player, other);
  await expect.poll(() => swallowed.filter((url) => unanswered.has(url))).toEqual([]);
});
