// Simulated networks, for `?net=PROFILE`, tests and the pacing benchmark.
import { Random } from '../math/random.ts';

/** One direction of a network. A round trip crosses two. */
export interface NetworkProfile {
  /** The least that a message takes. */
  readonly delayMs: number;
  /** The mean of an exponential extra delay, drawn for each message. */
  readonly jitterMs: number;
  /** Pauses at random times, as when TCP sends a lost packet again. `everyMs` is the mean gap. */
  readonly stalls?: { readonly everyMs: number; readonly minMs: number; readonly maxMs: number };
  /** Extra delay for the last `lengthMs` of every `everyMs`, as when a download fills a queue. */
  readonly congestion?: { readonly everyMs: number; readonly lengthMs: number; readonly delayMs: number };
  /** Silence for the last `lengthMs` of every `everyMs`. It follows the clock, so both directions share it. */
  readonly outages?: { readonly everyMs: number; readonly lengthMs: number };
}

export const NETWORK_PROFILES = {
  // A cable in the same room.
  lan: { delayMs: 1, jitterMs: 0.5 },
  // A wired home line.
  broadband: { delayMs: 18, jitterMs: 4 },
  // Busy Wi-Fi, with short stalls.
  wifi: {
    delayMs: 22,
    jitterMs: 12,
    stalls: { everyMs: 7000, minMs: 80, maxMs: 220 },
  },
  // A line that loses packets.
  lossy: {
    delayMs: 45,
    jitterMs: 18,
    stalls: { everyMs: 3000, minMs: 200, maxMs: 300 },
  },
  // A phone on the move.
  mobile: {
    delayMs: 35,
    jitterMs: 14,
    stalls: { everyMs: 12_000, minMs: 100, maxMs: 1200 },
    congestion: { everyMs: 40_000, lengthMs: 12_000, delayMs: 90 },
  },
  // 400 ms more on the round trip.
  far: { delayMs: 200, jitterMs: 4 },
  // Dead for 5 s in every 30.
  outages: {
    delayMs: 25,
    jitterMs: 6,
    outages: { everyMs: 30_000, lengthMs: 5000 },
  },
} as const satisfies Record<string, NetworkProfile>;

export type NetworkProfileName = keyof typeof NETWORK_PROFILES;

export function isNetworkProfileName(name: string): name is NetworkProfileName {
  return Object.hasOwn(NETWORK_PROFILES, name);
}

/** Times messages as TCP delivers them: none is lost, and a late one holds back all that follow. */
export class SimulatedNetwork {
  private readonly profile: NetworkProfile;
  private readonly random: Random;
  private lastDeliveryMs = -Infinity;
  /** The end of the stall that is under way or comes next, and its start. */
  private stallEndMs: number | undefined;
  private stallStartMs = 0;

  constructor(profile: NetworkProfile, seed: number) {
    this.profile = profile;
    this.random = Random.fromSeed(seed);
  }

  /** When a message sent at `sentMs` arrives. Call it once for each message, in the order sent. */
  deliveryMs(sentMs: number): number {
    const { delayMs, jitterMs, congestion, outages } = this.profile;
    const leavesMs = Math.max(this.afterStall(sentMs), sentMs + remainingMs(outages, sentMs));
    const queuedMs = congestion && remainingMs(congestion, sentMs) > 0 ? congestion.delayMs : 0;
    const arrivesMs = leavesMs + delayMs + queuedMs + this.exponential(jitterMs);
    this.lastDeliveryMs = Math.max(this.lastDeliveryMs, arrivesMs);
    return this.lastDeliveryMs;
  }

  private afterStall(sentMs: number): number {
    const { stalls } = this.profile;
    if (!stalls) return sentMs;
    this.stallEndMs ??= sentMs;
    while (this.stallEndMs <= sentMs) {
      this.stallStartMs = this.stallEndMs + this.exponential(stalls.everyMs);
      this.stallEndMs = this.stallStartMs + this.random.between(stalls.minMs, stalls.maxMs);
    }
    return sentMs >= this.stallStartMs ? this.stallEndMs : sentMs;
  }

  private exponential(mean: number): number {
    return -mean * Math.log((this.random.bits() + 1) / 2 ** 32);
  }
}

/** What is left of a periodic spell at `nowMs`, or 0 outside one. */
function remainingMs(spell: { everyMs: number; lengthMs: number } | undefined, nowMs: number): number {
  if (!spell) return 0;
  const leftMs = spell.everyMs - (nowMs % spell.everyMs);
  return leftMs <= spell.lengthMs ? leftMs : 0;
}
