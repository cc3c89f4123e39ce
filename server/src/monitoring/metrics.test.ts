import { setTimeout as delay } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Metrics } from './metrics.ts';
import { until } from '../testing/test-server.ts';

/** Long enough for a few samples. */
const SAMPLES_MS = 60;

test("the event loop's lag is near nothing when it is idle, and shows a block", async () => {
  const { registry } = new Metrics({ rooms: () => [], connectionCount: () => 0 });
  const scrape = async (): Promise<Record<string, number>> => {
    const series = (await registry.metrics()).matchAll(/^nodejs_eventloop_lag_(\w+)_seconds (.+)$/gm);
    return Object.fromEntries(Array.from(series, ([, figure, value]) => [figure, Number(value)]));
  };
  expect(Object.keys(await scrape())).toEqual(['min', 'max', 'mean', 'stddev', 'p50', 'p90', 'p99']);
  // With no sample since the last scrape every figure is 0, which proves nothing.
  await until(async () => {
    await delay(SAMPLES_MS);
    const { mean } = await scrape();
    return mean > 0 && mean < 0.005;
  });
  await until(async () => {
    await delay(SAMPLES_MS);
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 150);
    await delay(SAMPLES_MS);
    return (await scrape()).max > 0.1;
  });
});
