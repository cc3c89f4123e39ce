import { NETWORK_PROFILES } from '../../lockstep/network-profiles.ts';
import type { Random } from '../../math/random.ts';
import { decodeServerMessage } from '../../protocol/messages.ts';
import { decodeClientMessage } from '../../protocol/read-client.ts';
import type { FakeNetwork, TabOptions } from '../fake-network.ts';
import { WatchedCommands } from './watched-commands.ts';
import { WatchedTab } from './watched-tab.ts';
import { check, type TestGame, type Witness } from './witness.ts';

const PROFILES = (['lan', 'broadband', 'wifi', 'lossy', 'far'] as const).map(
  (name) => NETWORK_PROFILES[name],
);
/** A tap this close to a fault may have been under way when it struck. */
const IN_FLIGHT_MS = 1500;
/** The longest that the pieces under way take to leave the narrowest network. */
const QUEUE_MS = 4500;

interface Tap {
  readonly seat: number;
  readonly atMs: number;
  /** A joiner that is cut off before its first frame is between connections, though its status does not say so. */
  readonly isConnected: boolean;
  /** The frame that was open when it reached the relay, and whether it was under a second old. */
  arrival?: { frame: number; isFresh: boolean };
}

/** One person's computer and network, and everything that can go wrong with them. */
export class Machine {
  watched: WatchedTab;
  /** A tap's `mark` is its place in this list. */
  readonly taps: Tap[] = [];
  readonly commands: WatchedCommands;
  private readonly network: FakeNetwork<TestGame>;
  private readonly witness: Witness;
  private readonly random: Random;
  private readonly options: TabOptions;
  /** When the network could not be trusted to carry a tap. */
  private readonly faults: { fromMs: number; toMs: number }[] = [];
  /** When frames may have queued behind a state, which makes a tap stale. */
  private readonly narrowings: { fromMs: number; toMs: number }[] = [];
  private corruptions = 0;

  constructor(network: FakeNetwork<TestGame>, witness: Witness, random: Random, spectate: boolean) {
    this.network = network;
    this.witness = witness;
    this.random = random;
    const drawsPerSecond = random.pick([5, 20, 60]);
    const tab = network.openTab({ spectate, drawsPerSecond, profile: random.pick(PROFILES) });
    this.options = { spectate, drawsPerSecond, wire: tab.wire, token: tab.token };
    this.watched = new WatchedTab(tab, witness);
    this.commands = new WatchedCommands(witness, random);
    tab.wire.onArrival = (packet) => this.noteArrival(packet);
  }

  /** Moves, and now and then taps once or twice in quick succession, or gives commands. */
  play(): void {
    const { tab } = this.watched;
    const { seat, status } = tab.client;
    const held = { move: this.random.between(-7, 7), run: this.random.between(0, 1) === 1 };
    const tapCount = seat === undefined || status === 'reconnecting' ? 0 : this.random.pick([0, 0, 1, 2]);
    for (let count = 0; count < tapCount && seat !== undefined && this.taps.length < 256; count++) {
      tab.input({ ...held, tap: true, mark: this.taps.length });
      this.taps.push({ seat, atMs: this.network.clock.nowMs, isConnected: tab.client.inputs !== undefined });
    }
    tab.input(held);
    if (seat !== undefined) this.commands.say(tab.client);
  }

  breakNetwork(how: 'stall' | 'cut', durationMs: number): void {
    const { nowMs } = this.network.clock;
    // Back-to-back faults are one absence, and only one of over 30 s may end in a state.
    const last = this.faults.at(-1);
    const fromMs = last && nowMs < last.toMs + IN_FLIGHT_MS ? last.fromMs : nowMs;
    const toMs = Math.max(nowMs + durationMs, last?.toMs ?? 0);
    if (toMs - fromMs > 45_000) return;
    if (toMs - fromMs > 30_000) this.watched.loadsAllowed++;
    this.watched.tab.wire[how](durationMs);
    this.faults.push({ fromMs, toMs });
  }

  reload(): void {
    this.breakNetwork('cut', 0);
    this.watched.tab.kill();
    this.watched = new WatchedTab(this.network.openTab(this.options), this.witness);
  }

  /** Reloads on a network so narrow that a state takes seconds, for other faults to strike meanwhile. */
  loadSlowly(durationMs: number): void {
    const { clock } = this.network;
    const { bottleneck } = this.watched.tab.wire;
    bottleneck.bitsPerSecond = this.random.pick([16_000, 30_000, 100_000]);
    clock.at(clock.nowMs + durationMs, () => (bottleneck.bitsPerSecond = Infinity));
    this.reload();
    this.narrowings.push({ fromMs: clock.nowMs, toMs: clock.nowMs + durationMs + QUEUE_MS });
  }

  loseNextFrame(): void {
    const { wire } = this.watched.tab;
    wire.tamper = (packet) => {
      if (decodeServerMessage(packet).type !== 'frames') return packet;
      wire.tamper = (next) => next;
      return undefined;
    };
  }

  /** At most twice, since a third desync rightly ends the match for that client. */
  corrupt(): void {
    if (this.watched.tab.client.status === 'playing' && this.corruptions++ < 2) this.watched.corrupt();
  }

  /** `acted` says whether the rules saw a tap from a seat in a frame. */
  checkNoTapLost(acted: (seat: number, frame: number) => boolean): void {
    for (const { seat, atMs, isConnected, arrival } of this.taps) {
      const isNearFault = [...this.faults, ...this.narrowings].some(
        ({ fromMs, toMs }) => atMs > fromMs - IN_FLIGHT_MS && atMs < toMs + IN_FLIGHT_MS,
      );
      const isServed = arrival?.isFresh && acted(seat, arrival.frame);
      check(
        isServed || isNearFault || !isConnected,
        () => `seat ${seat} lost a tap on a live network at ${atMs} ms`,
      );
    }
  }

  private noteArrival(packet: Uint8Array): void {
    const { game, relay } = this.network;
    const message = decodeClientMessage(packet);
    const input = message.type === 'input' ? game.inputCodec.unpack(message.packed) : undefined;
    if (message.type !== 'input' || !input?.tap) return;
    const tap = this.taps[Number(input.mark)];
    const newestFrame = relay.rooms.get('TEST')?.log.newestFrame ?? 0;
    check(!tap.arrival, () => `seat ${tap.seat} sent one tap twice`);
    tap.arrival = {
      frame: newestFrame + 1,
      isFresh: newestFrame - message.newestFrame <= game.framesPerSecond,
    };
  }
}
