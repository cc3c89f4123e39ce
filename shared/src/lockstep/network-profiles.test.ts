import { describe, expect, it } from 'vitest';
import {
  isNetworkProfileName,
  NETWORK_PROFILES,
  type NetworkProfile,
  SimulatedNetwork,
} from './network-profiles.ts';

const GAP_MS = 50;

function deliveries(profile: NetworkProfile, seed = 1, count = 4000): number[] {
  const network = new SimulatedNetwork(profile, seed);
  return Array.from({ length: count }, (_, index) => network.deliveryMs(index * GAP_MS));
}

describe('a simulated network', () => {
  it.each(Object.entries(NETWORK_PROFILES))('%s delivers in order, and never early', (_, profile) => {
    const times = deliveries(profile);
    expect(times).toEqual(times.toSorted((a, b) => a - b));
    expect(times.filter((timeMs, index) => !(timeMs >= index * GAP_MS + profile.delayMs))).toEqual([]);
  });

  it('repeats itself for one seed, and differs for another', () => {
    expect(deliveries(NETWORK_PROFILES.wifi, 7)).toEqual(deliveries(NETWORK_PROFILES.wifi, 7));
    expect(deliveries(NETWORK_PROFILES.wifi, 7)).not.toEqual(deliveries(NETWORK_PROFILES.wifi, 8));
  });

  it('releases together what a stall held back, about as often as the profile says', () => {
    const stalls = { everyMs: 2000, minMs: 300, maxMs: 300 };
    const times = deliveries({ description: '', delayMs: 10, jitterMs: 0, stalls });
    const bursts = new Set(times.filter((timeMs, index) => timeMs === times[index + 4]));
    expect(bursts.size).toBeGreaterThan(60);
    expect(bursts.size).toBeLessThan(120);
  });

  it('delivers nothing during an outage, and everything after it', () => {
    const times = deliveries(NETWORK_PROFILES.outages);
    expect(times.filter((timeMs) => timeMs > 25_200 && timeMs < 30_000)).toEqual([]);
    expect(times[30_000 / GAP_MS]).toBeLessThan(30_200);
  });

  it('knows its profiles by name, and nothing inherited', () => {
    expect(['wifi', 'modem', 'toString'].map(isNetworkProfileName)).toEqual([true, false, false]);
  });
});
