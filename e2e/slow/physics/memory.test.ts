import { yard } from '../../../shared/src/modules/physics/test-yard.ts';
import { engineUsage } from '@lockstep-arena/shared/physics';
import { FakeNetwork } from '../../../shared/src/testing/fake-network.ts';
import { expect, it, vi } from 'vitest';

const instantiate = vi.hoisted(() => vi.spyOn(WebAssembly, 'instantiate'));
const { memory } = instantiate.mock.settledResults
  .map(({ value }) => value.instance?.exports)
  .find((exports) => exports?.rawrigidbodyset_new);

const AT_A_TIME = 10;

it("keeps the engine's memory flat over 500 rooms that open, load a state and close", () => {
  const network = new FakeNetwork(yard);
  const { clock, relay } = network;
  const usage = [];
  for (let first = 0; first < 500; first += AT_A_TIME) {
    const codes = Array.from({ length: AT_A_TIME }, (_, index) => `R${1000 + first + index}`);
    const tabs = codes.map((roomCode) => network.openTab({ roomCode, drawsPerSecond: 15 }));
    // Each room has its player's world and the referee's.
    clock.passUntil(() => engineUsage().worlds === 2 * AT_A_TIME, 5000);
    for (const { simulation } of tabs.map(({ client }) => client.playback))
      simulation.restore(simulation.snapshot());
    for (const { client } of tabs) client.close();
    clock.pass(50);
    for (const tab of tabs) tab.kill();
    for (const room of relay.rooms.values()) relay.closeRoom(room);
    usage.push({ ...engineUsage(), memoryBytes: memory.buffer.byteLength });
  }
  expect(new Set(usage.map(({ worlds }) => worlds))).toEqual(new Set([0]));
  // One world that leaked from each room would take tens of megabytes. The loop never yields, so no finalizer has helped.
  expect(usage[4].memoryBytes).toBeGreaterThan(1e6);
  expect(usage.at(-1).memoryBytes - usage[4].memoryBytes).toBeLessThan(1e6);
  console.log(
    `The engine's memory after 50 rooms: ${usage[4].memoryBytes}; after 500: ${usage.at(-1).memoryBytes}`,
  );
});
