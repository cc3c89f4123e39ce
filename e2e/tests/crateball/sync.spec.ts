import { fx } from '@lockstep-arena/shared';
import { forwardOf, type State } from '@lockstep-arena/shared/games/crateball/declaration.ts';
import { crateballGame as game } from '@lockstep-arena/shared/games/crateball/index.ts';
import { decodeFrames, encodeFrame } from '../../../shared/src/protocol/frame-codec.ts';
import { decodeServerMessage, encodeMessage } from '../../../shared/src/protocol/messages.ts';
import { Simulation } from '../../../shared/src/rules/simulation.ts';
import { enginesToTest, expect, test, until } from '../../support/fixtures.ts';
import type { NodeClient } from '../../support/node-client.ts';
import type { Player } from '../../support/player.ts';
import { loadUndrawn, openInPlace } from './tabs.ts';

const engines = enginesToTest();
/** So many crates in the air are a collapse. */
const COLLAPSE = 4;

function fallingIn(state: object): number {
  return [...(state as State).crates].filter(({ vy }) => vy < -fx('0.02')).length;
}

function fallingAt({ client }: NodeClient, frame: number): number {
  const { match, start, frames } = client.recording();
  const simulation = new Simulation(match);
  if (start) simulation.restore(start);
  for (const each of frames) if (each.number <= frame) simulation.step(each);
  const count = fallingIn(simulation.state);
  simulation.dispose();
  return count;
}

/** Returns what makes the player's next frame differ from everyone else's, and gives its number. */
async function tamperWith({ page }: Player): Promise<() => Promise<number>> {
  let onAltered: ((frame: number) => void) | undefined;
  await page.routeWebSocket(/socket\.io/, (socket) => {
    socket.connectToServer().onMessage((packet) => {
      const message = onAltered && typeof packet !== 'string' ? decodeServerMessage(packet) : undefined;
      if (message?.type !== 'frames') return socket.send(packet);
      const [frame] = decodeFrames(game, message.bytes);
      // The push moves a body, so the engine's world is wrong too, and not only the rows.
      const inputs = [{ seat: 0, packed: game.inputCodec.pack({ moveX: -7, jump: true, dash: true }) }];
      socket.send(
        Buffer.from(encodeMessage({ type: 'frames', bytes: encodeFrame(game, { ...frame, inputs }) })),
      );
      onAltered(frame.number);
      onAltered = undefined;
    });
  });
  return () => new Promise((resolve) => (onAltered = resolve));
}

test(`${engines.join(', ')} and Node agree through a join in a collapse, a reload and a repair @heavy`, async ({
  room,
}) => {
  room.link = {
    game: game.id,
    'set.lobby': '1',
    'set.towerHeight': '8',
    'set.teamSize': '0',
    'set.goalsToWin': '99',
  };
  const [host, reloader, joiner] = await Promise.all(
    [0, 1, 2].map((index) => room.open({ engine: engines[index % engines.length] })),
  );
  const alterAFrame = await tamperWith(host);
  await loadUndrawn(host, room.linkFor(host));
  const node = await room.node();
  const world = (): State => {
    expect(node.client.problem, 'what stopped Node').toBeUndefined();
    return node.client.playback.current as State;
  };
  const send = (type: string, values = {}): Promise<void> =>
    host.tab.evaluate(([type, values]) => window.lockstepSeat.send(type, values), [type, values] as const);
  /** Compares all the frames that a page has. There must be at least 40. */
  const differingFrames = async (player: Player): Promise<number[]> => {
    await until(async () => (await player.checksums()).size >= 40, `${player.name} to play 40 frames`);
    const held = await player.checksums();
    await until(() => node.frame >= Math.max(...held.keys()), 'Node to play them too');
    const first = node.client.recording().frames[0].number;
    return [...held.keys()].filter(
      (frame) => frame >= first && held.get(frame) !== node.client.playback.checksumAt(frame),
    );
  };

  // A collapse is over sooner than the engine downloads, so the joiner fetches it first.
  await Promise.all([
    loadUndrawn(reloader, room.linkFor(reloader)),
    loadUndrawn(joiner, room.linkFor(joiner, { link: { room: undefined, offline: '1' } })),
  ]);
  await until(async () => {
    await openInPlace(joiner, `${room.url}?quality=low`);
    if (world().lobbyPhase === 'playing') await send('lobbyStop', { since: world().lobbySince });
    await until(() => world().lobbyPhase === 'gathering', 'the lobby');
    await send('lobbyStart');
    await until(() => world().lobbyPhase === 'playing' && world().players.count >= 2, 'the kick-off');
    // The second seat runs through the tower that is ahead of it and to one side.
    const move = 7 * forwardOf(world().players.find(({ seat }) => seat === 1)!.team);
    // It is held again and again, as a page that lags may still be in the lobby.
    const run = (): Promise<void> =>
      reloader.tab.evaluate((move) => window.lockstepSeat.input({ moveX: move, moveZ: move }), move);
    // A busy machine may look only after the crates have landed.
    const lastFrame = node.frame + 10 * game.framesPerSecond;
    const isOver = (): boolean => fallingIn(world()) >= COLLAPSE || node.frame > lastFrame;
    await until(async () => isOver() || (await run()), 'a tower to topple');
    await reloader.tab.evaluate(() => window.lockstepSeat.input({}));
    await openInPlace(joiner, room.linkFor(joiner));
    await joiner.playing();
    const joinedAt = Math.min(...(await joiner.checksums()).keys());
    await until(() => node.frame >= joinedAt, 'Node to play that frame');
    // On a busy machine the crates may land first, and then the towers are built again.
    return fallingAt(node, joinedAt) >= COLLAPSE;
  }, 'a join in the middle of a collapse');
  await room.playAtRandom(40);

  expect(await differingFrames(reloader), 'before the reload').toEqual([]);
  const { seat } = await reloader.read();
  await loadUndrawn(reloader, room.linkFor(reloader));
  expect((await reloader.read()).seat).toBe(seat);

  expect(await differingFrames(host), 'before the repair').toEqual([]);
  const altered = await alterAFrame();
  const repaired = await host.waitFor(
    ({ stats }) => stats.desyncFrames.length > 0 && stats.checksumState === 'ok',
  );
  await room.playAtRandom(60);
  await host.waitFrames(40);

  expect((await host.read()).stats.desyncFrames).toEqual([altered]);
  const wrong = await differingFrames(host);
  expect(wrong).toContain(altered);
  expect(
    wrong.filter((frame) => frame < altered || frame >= repaired.frame),
    'outside the repair',
  ).toEqual([]);
  for (const player of [reloader, joiner]) {
    expect(await differingFrames(player), player.name).toEqual([]);
    expect((await player.read()).stats.desyncFrames, player.name).toEqual([]);
  }
  expect(world().lobbyPhase).toBe('playing');
});
