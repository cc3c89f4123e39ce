import { FakeNetwork } from '../../../shared/src/testing/fake-network.ts';
import { testGame } from '../../../shared/src/testing/test-game.ts';
import { expect, test } from 'vitest';
import { COLUMN_MS, NetHistory } from './net-history.ts';
import { NetMeter } from './net-meter.ts';

function metered(options?) {
  const network = new FakeNetwork(testGame, options);
  const tab = network.join();
  network.clock.pass(4000);
  return { network, clock: network.clock, tab, meter: new NetMeter(tab.client) };
}

test('on a dead connection the round trip climbs and nothing passes for checked, until it is back', () => {
  const { clock, tab, meter } = metered();
  const good = meter.figures;
  expect(good.checksumState).toBe('ok');

  tab.wire.cut(8000);
  clock.pass(3000);
  const early = meter.figures.roundTripMs;
  expect(early, 'the silence, less the second between answers').toBeGreaterThan(1500);
  clock.pass(3000);
  expect(meter.figures.roundTripMs).toBeGreaterThan(early + 2500);
  expect(meter.figures.checksumState).toBe('unchecked');
  expect(tab.client.reporter.roundTripsMs).toEqual([]);

  clock.pass(10_000);
  expect(meter.figures.roundTripMs).toBeLessThan(good.roundTripMs + 50);
  expect(meter.figures.checksumState).toBe('ok');
});

test('without a referee, the checksum is ok only while another player confirms it', () => {
  const { network, clock, tab, meter } = metered({ hasReferee: false });
  expect(meter.figures.checksumState).toBe('unchecked');
  tab.wire.cut(1000);
  clock.pass(8000);
  expect(meter.figures.checksumState, 'after its own checksums were sent again').toBe('unchecked');

  const other = network.join();
  clock.pass(4000);
  expect(meter.figures.checksumState).toBe('ok');
  other.client.close();
  clock.pass(15_000);
  expect(meter.figures.checksumState).toBe('unchecked');
});

test('the history gives an outage its true length, and leaves blank the time that it did not see', () => {
  const history = new NetHistory(240);
  const count = (test) => history.columns.filter(test).length * COLUMN_MS;
  const watch = (fromMs, toMs, bufferMs) => {
    for (let nowMs = fromMs; nowMs < toMs; nowMs += 100) history.add(nowMs, { figures: { bufferMs } });
  };
  watch(0, 10_000, 80);
  watch(10_000, 11_100, 0);
  expect(count((column) => column?.bufferMs === 0)).toBe(1000 + COLUMN_MS);
  watch(14_000, 14_100, 80);
  expect(count((column) => !column)).toBe(3000 - COLUMN_MS);
  expect(history.columns).toHaveLength(240);
});
