import { crateballGame } from '@lockstep-arena/shared/games/crateball/index.ts';
import { FakeNetwork } from '../../../shared/src/testing/fake-network.ts';
import { expect, it } from 'vitest';

const WEBSOCKET_HEADER_BYTES = 2;
const SECONDS = 3;

it('sends each of eight players under 700 B/s, though all change their input on every frame', () => {
  const network = new FakeNetwork(crateballGame);
  const tabs = Array.from({ length: crateballGame.seats }, () => network.openTab());
  let draws = 0;
  for (const tab of tabs)
    tab.onDraw = () => tab.input({ moveX: (draws++ % 13) - 6, moveZ: (draws % 11) - 5 });
  network.clock.pass(1000);
  let bytes = 0;
  tabs[0].wire.tamper = (packet) => ((bytes += packet.length + WEBSOCKET_HEADER_BYTES), packet);
  network.clock.pass(SECONDS * 1000);
  console.log(`A player got ${Math.round(bytes / SECONDS)} B/s`);
  expect(bytes / SECONDS).toBeGreaterThan(500);
  expect(bytes / SECONDS).toBeLessThan(700);
});
