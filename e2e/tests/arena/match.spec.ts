import { expect, test, until } from '../../support/fixtures.ts';
import { VIEWPORT } from '../../support/tab.ts';

const fighterOf = async (player, seat) =>
  (await player.state()).fighters.find((fighter) => fighter.seat === seat);

const driverOf = async (player, seat) =>
  (await player.state()).lobbyPlayers.find((row) => row.isIn && row.seat === seat).driver;

/** Walks toward a victim and fires at it, by keys and mouse alone, until it is hurt. */
async function hunt(hunter, hunterSeat, victimSeat) {
  const { health, deaths } = await fighterOf(hunter, victimSeat);
  let last = {};
  let detour = 0;
  await hunter.tab.mouse('left', 'down');
  await until(async () => {
    const { fighters } = await hunter.state();
    const [me, victim] = [hunterSeat, victimSeat].map((seat) =>
      fighters.find((fighter) => fighter.seat === seat),
    );
    const [dx, dz] = [victim.x - me.x, victim.z - me.z].map((fixed) => fixed / 65536);
    const distance = Math.hypot(dx, dz) || 1;
    // The camera looks down at an angle, which shortens north and south on screen.
    await hunter.tab.moveMouse(
      VIEWPORT.width / 2 + (50 * dx) / distance,
      VIEWPORT.height / 2 + (40 * dz) / distance,
    );
    const isBlocked = Math.hypot(me.x - last.x, me.z - last.z) < 65536 / 2 && distance > 3;
    const toward = [
      Math.abs(dx) > 1.5 && (dx > 0 ? 'KeyD' : 'KeyA'),
      Math.abs(dz) > 1.5 && (dz > 0 ? 'KeyS' : 'KeyW'),
    ];
    const keys = isBlocked
      ? ['Space', ['KeyW', 'KeyD', 'KeyS', 'KeyA'][detour++ % 4]]
      : toward.filter(Boolean);
    for (const key of keys) await hunter.tab.key(key, 'down');
    await hunter.waitFrames(isBlocked ? 10 : 4);
    for (const key of keys) await hunter.tab.key(key, 'up');
    last = me;
    return victim.health < health || victim.deaths > deaths;
  }, 'the victim to be hurt');
  await hunter.tab.mouse('left', 'up');
}

test.use({ paints: false });

test('three players, one of them late, fight in sync', async ({ room }) => {
  room.link = { 'set.bots': '0' };
  const [ada, bob] = [await room.join(), await room.join()];
  await ada.waitFrames(45);
  const late = await room.join();
  await room.node();
  expect((await late.read()).stats.stateLoads).toBe(1);

  await test.step('keys move a fighter, as the others see it', async () => {
    const before = await fighterOf(ada, 2);
    const key = before.x > 0 ? 'KeyA' : 'KeyD';
    await late.tab.key(key, 'down');
    await expect
      .poll(async () => ((await fighterOf(ada, 2)).x - before.x) * (key === 'KeyD' ? 1 : -1))
      .toBeGreaterThan(65536);
    await late.tab.key(key, 'up');
  });

  await test.step('with no bots about, shots from the mouse hurt', async () => {
    await hunt(ada, 0, 1);
    await expect
      .poll(async () => fighterOf(late, 1).then(({ health, deaths }) => health < 100 || deaths > 0))
      .toBe(true);
  });

  await test.step('a mesh is drawn between where two frames put it', async () => {
    const { id } = await fighterOf(bob, 2);
    const sawBetween = bob.tab.evaluate(async (id) => {
      const xByFrame = new Map();
      for (;;) {
        await new Promise(requestAnimationFrame);
        const { frame, state, drawn } = window.lockstep;
        xByFrame.set(frame, state().fighters.find((fighter) => fighter.id === id).x / 65536);
        const [from, to, { x }] = [xByFrame.get(frame - 1), xByFrame.get(frame), drawn(id)];
        if (Math.min(from, to) + 0.01 < x && x < Math.max(from, to) - 0.01) return true;
      }
    }, id);
    let isSeen = false;
    void sawBetween.then(() => (isSeen = true));
    await until(async () => {
      for (const key of ['KeyA', 'KeyD']) await late.hold(key, 5);
      return isSeen;
    }, 'a draw between two frames');
  });

  await room.playAtRandom(60);
  await room.expectInSync(100);
  for (const player of room.players) expect(await player.countColours()).toBeGreaterThan(20);
});

test('a bot stands in for a player whose connection is dead, and the score is theirs on return', async ({
  room,
  tcpProxy,
}) => {
  room.link = { 'set.bots': '0' };
  const [away, other] = [await room.join({ url: tcpProxy.url }), await room.join()];
  const { id } = await fighterOf(other, 0);
  tcpProxy.stall();
  await expect.poll(() => driverOf(other, 0)).toBe('standIn');
  await expect.poll(async () => (await fighterOf(other, 0)).score).toBeGreaterThan(0);
  tcpProxy.restore();
  await away.page.reload();
  await away.playing();
  await expect.poll(() => driverOf(away, 0)).toBe('person');
  expect((await fighterOf(away, 0)).id).toBe(id);
  expect((await fighterOf(away, 0)).score).toBeGreaterThan(0);
});
