import { type NetworkProfile, SimulatedNetwork } from '../lockstep/network-profiles.ts';
import type { Dial } from '../lockstep/relay-connection.ts';
import type { Relay } from '../relay/relay.ts';
import type { FakeClock } from './fake-clock.ts';

/** The narrowest part of a network, where packets queue. */
export class Bottleneck {
  bitsPerSecond: number;
  private freeAtMs = 0;

  constructor(bitsPerSecond: number) {
    this.bitsPerSecond = bitsPerSecond;
  }

  /** When a packet that reaches it at `atMs` is through. */
  pass(byteCount: number, atMs: number): number {
    this.freeAtMs = Math.max(this.freeAtMs, atMs) + (byteCount * 8000) / this.bitsPerSecond;
    return this.freeAtMs;
  }
}

/** One machine's path to the relay, which behaves as TCP does and can be made to fail. */
export class FakeWire {
  /** Sees each packet on its way to the client. Return another to alter it, or undefined to lose it. */
  tamper: (packet: Uint8Array) => Uint8Array | undefined = (packet) => packet;
  /** Sees each packet as it reaches the relay. */
  onArrival: ((packet: Uint8Array) => void) | undefined;
  readonly sent: Uint8Array[] = [];
  /** Towards the client. Wires that are given the same one share it. */
  bottleneck = new Bottleneck(Infinity);
  dialCount = 0;
  private readonly clock: FakeClock;
  private readonly relay: Relay;
  private readonly up: SimulatedNetwork;
  private readonly down: SimulatedNetwork;
  private stalledUntilMs = 0;
  private cutUntilMs = 0;
  private readonly resets = new Set<() => void>();

  constructor(clock: FakeClock, relay: Relay, profile: NetworkProfile, seed: number) {
    this.clock = clock;
    this.relay = relay;
    this.up = new SimulatedNetwork(profile, seed);
    this.down = new SimulatedNetwork(profile, seed + 1);
  }

  /** Holds everything back, in both directions, and tells neither side. */
  stall(durationMs: number): void {
    this.stalledUntilMs = Math.max(this.stalledUntilMs, this.clock.nowMs + durationMs);
  }

  /** Resets every connection, losing what is under way, and refuses new ones for a while. */
  cut(durationMs: number): void {
    this.cutUntilMs = Math.max(this.cutUntilMs, this.clock.nowMs + durationMs);
    for (const reset of this.resets) reset();
  }

  readonly dial: Dial = ({ onOpen, onPacket, onClose }) => {
    const { clock, up, down } = this;
    let isAlive = true;
    const carry = (network: SimulatedNetwork, deliver: () => void, byteCount = 0): void => {
      const sentMs = Math.max(clock.nowMs, this.stalledUntilMs);
      const throughMs = network === down ? this.bottleneck.pass(byteCount, sentMs) : sentMs;
      clock.at(network.deliveryMs(throughMs), () => isAlive && deliver());
    };
    const reset = (): void => {
      isAlive = false;
      this.resets.delete(reset);
      connection.disconnect();
      clock.at(clock.nowMs, () => onClose(clock.nowMs));
    };
    const connection = this.relay.connect({
      send: (packet) => {
        const deliver = (): void => {
          const delivered = this.tamper(packet);
          if (delivered) onPacket(delivered, clock.nowMs);
        };
        carry(down, deliver, packet.length);
      },
      close: () => carry(down, reset),
    });
    this.dialCount++;
    this.resets.add(reset);
    if (clock.nowMs < this.cutUntilMs) clock.at(clock.nowMs + 20, reset);
    else carry(up, () => carry(down, () => onOpen(clock.nowMs)));
    return {
      send: (packet) => {
        this.sent.push(packet);
        carry(up, () => {
          this.onArrival?.(packet);
          connection.receive(packet, clock.nowMs);
        });
      },
      close: () => carry(up, reset),
    };
  };
}
