// The production relay, referee and clients around a physics world, under a fake clock.
import { toFloat } from '@lockstep-arena/shared';
import { yard } from '../../../shared/src/modules/physics/test-yard.ts';
import { engineUsage } from '@lockstep-arena/shared/physics';
import { decodeDesyncReport, encodeDesyncReport } from '../../../shared/src/replay/desync-report.ts';
import { explain } from '../../../shared/src/replay/explain.ts';
import { caveatsOf, decodeReplay, encodeReplay } from '../../../shared/src/replay/replay-file.ts';
import { ReplayPlayer } from '../../../shared/src/replay/replay-player.ts';
import { faultOf } from '../../../shared/src/replay/replay-run.ts';
import { FakeNetwork } from '../../../shared/src/testing/fake-network.ts';
import { expect, it } from 'vitest';

const SECOND = yard.framesPerSecond;
const stackOf = ({ client }) =>
  [...client.playback.current.stack].map(({ x, y, z }) => [x, y, z].map(toFloat));

function expectVerified(network, tabs) {
  const frame = Math.max(...tabs.map(({ client }) => client.newestFrame)) + SECOND;
  network.clock.passUntil(() => tabs.every(({ client }) => client.reporter.verifiedFrame > frame), 15_000);
  expect(tabs.map(({ client }) => client.status)).toEqual(tabs.map(() => 'playing'));
}

/** The second tab has loaded the referee's state. */
function twoPlayers() {
  const network = new FakeNetwork(yard);
  const first = network.join();
  first.input({ move: 1 });
  network.clock.pass(12_000);
  const second = network.join();
  expect(second.client.playback.loadCount).toBe(1);
  return { network, first, second };
}

it('keeps a stack of ten crates standing for a minute, a join included, and frees every world at the end', () => {
  const { worlds } = engineUsage();
  const { network, first, second } = twoPlayers();
  network.clock.pass(48_000);
  expectVerified(network, [first, second]);
  for (const tab of [first, second]) {
    expect(stackOf(tab)).toEqual(
      Array.from({ length: 10 }, (_, level) => [90, level + 0.5, 90].map((part) => expect.closeTo(part, 1))),
    );
    expect(tab.client.desyncs).toEqual([]);
    tab.client.close();
  }
  network.clock.passUntil(() => network.relay.rooms.size === 0, 120_000);
  expect(engineUsage().worlds).toBe(worlds);
});

it('names a desync inside the engine by row and field, in the page and from a report, and repairs it', () => {
  const { network, first, second } = twoPlayers();
  network.clock.pass(1000);
  const { state } = second.client.playback.simulation;
  const { id } = [...state.stack].at(-1);
  state.world.scene.bodies.get(id).rigid.setLinvel({ x: 0, y: 2, z: 0 }, true);
  network.clock.passUntil(() => second.client.desyncs.length > 0, 5000);
  const { evidence } = second.client.desyncs[0];
  const report = decodeDesyncReport(encodeDesyncReport({ ...evidence, userAgent: '' }), [yard]);
  for (const lines of [explain(evidence), explain(report)])
    expect(lines[1]).toMatch(/^frame \d+: stack\[id=\d+\]\.\w+ \S+ here, \S+ expected$/);
  expectVerified(network, [first, second]);
  expect(second.client.desyncs).toHaveLength(1);
});

it('carries a match on from what its relay had saved', () => {
  const { network, first, second } = twoPlayers();
  const { relay, clock } = network;
  const room = relay.rooms.get('TEST');
  const saved = room.save();
  const frames = Array.from({ length: room.log.newestFrame - saved.baseFrame }, (_, index) =>
    room.log.after(saved.baseFrame + index, saved.baseFrame + index + 1).slice(),
  );
  for (const { wire } of [first, second]) wire.cut(500);
  relay.closeRoom(room);
  network.restartReferee();
  relay.restoreRoom({ ...saved, frames }, clock.nowMs);
  const tabs = [first, second, network.join()];
  expectVerified(network, tabs);
  expect(tabs.flatMap(({ client }) => client.desyncs)).toEqual([]);
  expect(first.client.playback.loadCount).toBe(0);
});

it('seeks back and forth in a replay that starts late, to the recorded checksums', () => {
  const { network, second } = twoPlayers();
  network.clock.pass(8000);
  const file = encodeReplay(second.client.recording());
  const { worlds } = engineUsage();
  const replay = decodeReplay(file, [yard]);
  expect(faultOf(replay)).toBeUndefined();
  const player = new ReplayPlayer(replay);
  for (const offset of [100, 3, 64, 63, 110, 17, 90, 1]) {
    player.seek(player.startFrame + offset);
    player.draw(0, () => true);
    expect(player.playback.simulation.checksum()).toBe(replay.checksums[offset - 1]);
  }
  player.close();
  expect(engineUsage().worlds).toBe(worlds);

  const older = {
    ...yard,
    state: { ...yard.state, world: { ...yard.state.world, version: 'Rapier 0.1.0' } },
  };
  const olderFile = encodeReplay({ ...replay, match: { ...replay.match, game: older } });
  expect(caveatsOf(decodeReplay(olderFile, [yard]))[0]).toMatch(
    /^The file was made with Rapier 0.1.0, and this project has Rapier \d/,
  );
});
