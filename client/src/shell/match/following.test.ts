import { defineGame, int, table } from '@lockstep-arena/shared';
import { decodeReplay, encodeReplay } from '../../../../shared/src/replay/replay-file.ts';
import { ReplayPlayer } from '../../../../shared/src/replay/replay-player.ts';
import { FakeNetwork } from '../../../../shared/src/testing/fake-network.ts';
import { expect, test } from 'vitest';
import { Following } from './following.ts';

const BOT_SEAT = 3;
const game = defineGame({
  id: 'watched',
  seats: 6,
  framesPerSecond: 15,
  ticksPerFrame: 1,
  input: { move: int(0, 1) },
  state: { players: table(6, { seat: int(0, 5) }) },
  setup: (state) => void state.players.add({ seat: BOT_SEAT }),
  step() {},
});

/** The replay that the second player saves, who joined two seconds after the first. */
function secondPlayersReplay() {
  const network = new FakeNetwork(game, { hasReferee: false });
  network.join();
  network.clock.pass(2000);
  const { client } = network.join();
  network.clock.pass(3000);
  const player = new ReplayPlayer(decodeReplay(encodeReplay(client.recording()), [game]));
  const following = new Following(player.playback, player.replay.savedBy);
  const seatAt = (frame) => {
    player.seek(frame);
    player.draw(0, () => true);
    return following.seat;
  };
  return { following, seatAt };
}

test('a replay follows whoever saved it, whenever they are in the match', () => {
  const { seatAt } = secondPlayersReplay();
  expect([0, 10, 60, 10, 60].map(seatAt)).toEqual([BOT_SEAT, 0, 1, 0, 1]);
});

test('people and bots can be followed in turn, and empty seats cannot', () => {
  const { following, seatAt } = secondPlayersReplay();
  seatAt(60);
  const seats = [1, 1, 1, -1, -1].map((step) => (following.move(step), following.seat));
  expect(seats).toEqual([BOT_SEAT, 0, 1, 0, BOT_SEAT]);
});

test('a choice outlasts a seek to before that player came', () => {
  const { following, seatAt } = secondPlayersReplay();
  seatAt(60);
  following.move(-1);
  expect([0, 60].map(seatAt)).toEqual([BOT_SEAT, 0]);
});
