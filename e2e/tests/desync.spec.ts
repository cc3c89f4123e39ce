import { games } from '@lockstep-arena/shared/games/index.ts';
import { decodeFrames, encodeFrame } from '../../shared/src/protocol/frame-codec.ts';
import { decodeServerMessage, encodeMessage } from '../../shared/src/protocol/messages.ts';
import { expect, test } from '../support/fixtures.ts';
import { needArenaOrSumo } from '../support/shipped-games.ts';

const [game] = games;

test.use({ paints: false });

test('a frame altered on its way to one client is reported there, and repaired', async ({ room }) => {
  needArenaOrSumo();
  const other = await room.join();
  const victim = await room.open();
  let isArmed = false;
  let alteredFrame;
  await victim.page.routeWebSocket(/socket\.io/, (socket) => {
    socket.connectToServer().onMessage((packet) => {
      const message = isArmed && typeof packet !== 'string' ? decodeServerMessage(packet) : undefined;
      if (message?.type !== 'frames') return socket.send(packet);
      const [frame] = decodeFrames(game, message.bytes);
      const inputs = [{ seat: 0, packed: game.inputCodec.valueCount - 1 }];
      [isArmed, alteredFrame] = [false, frame.number];
      socket.send(
        Buffer.from(encodeMessage({ type: 'frames', bytes: encodeFrame(game, { ...frame, inputs }) })),
      );
    });
  });
  await room.enter(victim);
  const { stateLoads } = (await victim.read()).stats;

  isArmed = true;
  const { stats } = await victim.waitFor(
    ({ stats }) => stats.desyncFrames.length > 0 && stats.checksumState === 'ok',
  );
  expect(stats).toMatchObject({ desyncFrames: [alteredFrame], stateLoads: stateLoads + 1 });
  await expect(victim.page.locator('#status')).toContainText(`Out of sync at frame ${alteredFrame}`);
  const [ours, theirs] = [await victim.checksums(), await other.checksums()];
  expect(ours.get(alteredFrame - 1)).toBe(theirs.get(alteredFrame - 1));
  expect(ours.get(alteredFrame)).not.toBe(theirs.get(alteredFrame));

  const { frame } = await victim.read();
  await other.waitFor((reading) => reading.frame >= frame);
  expect((await victim.checksums()).get(frame)).toBe((await other.checksums()).get(frame));
  expect((await other.read()).stats.desyncFrames).toEqual([]);
});
