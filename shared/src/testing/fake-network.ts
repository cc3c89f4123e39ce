import { Client, type ClientOptions } from '../lockstep/client.ts';
import { NETWORK_PROFILES, type NetworkProfile } from '../lockstep/network-profiles.ts';
import type { Upload } from '../saves/upload.ts';
import { Random } from '../math/random.ts';
import { Relay, type RelayEvent, type RelayOptions } from '../relay/relay.ts';
import type { Game, GameEvent, InputOf } from '../rules/game.ts';
import { FakeClock } from './fake-clock.ts';
import { FakeReferee } from './fake-referee.ts';
import { FakeWire } from './fake-wire.ts';
import { TEST_FINGERPRINTS } from './test-fingerprints.ts';

const POLL_MS = 250;

export interface NetworkOptions extends Partial<RelayOptions> {
  readonly seed?: number;
  readonly hasReferee?: boolean;
}

export interface TabOptions extends Partial<ClientOptions['hello']> {
  readonly profile?: NetworkProfile;
  /** Another tab's wire, for a reload on the same machine. */
  readonly wire?: FakeWire;
  readonly drawsPerSecond?: number;
  /** A save to open the room from. */
  readonly upload?: Upload;
}

/** The production relay, referee and clients, joined by simulated networks under a fake clock. */
export class FakeNetwork<G extends Game> {
  readonly game: G;
  readonly clock = new FakeClock();
  readonly relay: Relay;
  readonly events: RelayEvent[] = [];
  /** How long the referee takes to answer; Infinity for one that hangs. */
  refereeDelayMs = 5;
  /** What the referee spends on one frame of a room, by its code. The default is nothing. */
  readonly frameCostsMs = new Map<string, number>();
  private tabCount = 0;
  private referee: FakeReferee;
  private readonly random: Random;

  constructor(game: G, { seed = 1, hasReferee = true, ...options }: NetworkOptions = {}) {
    this.game = game;
    this.random = Random.fromSeed(seed);
    this.referee = this.newReferee();
    this.relay = new Relay({
      games: [game],
      fingerprints: TEST_FINGERPRINTS,
      random: this.random,
      askReferee: hasReferee ? (request) => this.referee.ask(request) : undefined,
      observe: (event) => this.events.push(event),
      ...options,
    });
    const advance = (): void => this.clock.at(this.relay.advance(this.clock.nowMs), advance);
    advance();
  }

  /** Opens the game in a new tab, which joins the room TEST unless told otherwise. */
  openTab({
    profile = NETWORK_PROFILES.lan,
    wire,
    drawsPerSecond = 60,
    upload,
    ...hello
  }: TabOptions = {}): FakeTab<G> {
    const { game, clock, random } = this;
    const token = random.bits().toString(16).padStart(32, '0');
    const defaults = {
      fingerprints: TEST_FINGERPRINTS,
      token,
      pageId: String(++this.tabCount),
      name: 'Ada',
      spectate: false,
      roomCode: 'TEST',
      gameId: game.id,
      choices: {},
    };
    const tabWire = wire ?? new FakeWire(clock, this.relay, profile, random.bits());
    return new FakeTab(this, tabWire, { ...defaults, save: upload?.save, ...hello }, drawsPerSecond, upload);
  }

  /** Opens a tab, and lets time pass until it plays. */
  join(options?: TabOptions): FakeTab<G> {
    const tab = this.openTab(options);
    this.clock.passUntil(() => tab.client.status === 'playing', 10_000);
    return tab;
  }

  /** Replaces the referee with one that knows nothing, as after a crash. */
  restartReferee(): void {
    this.referee = this.newReferee();
    this.relay.reopenReferee();
  }

  private newReferee(): FakeReferee {
    const { clock } = this;
    const frameCostMs = (roomId: number): number => {
      for (const [code, costMs] of this.frameCostsMs)
        if (this.relay.rooms.get(code)?.options.id === roomId) return costMs;
      return 0;
    };
    const referee: FakeReferee = new FakeReferee(this.game, clock, frameCostMs, (verdict) =>
      clock.at(
        clock.nowMs + this.refereeDelayMs,
        () => referee === this.referee && this.relay.takeVerdict(verdict),
      ),
    );
    return referee;
  }
}

/** Drives a client as a page does. */
export class FakeTab<G extends Game> {
  readonly client: Client;
  readonly wire: FakeWire;
  readonly token: string;
  readonly events: (GameEvent & { isMuted: boolean })[] = [];
  isHidden = false;
  /** It takes frames in, but draws none. */
  isStalled = false;
  /** How many frames the device can simulate in one go. */
  framesPerSlice = Infinity;
  /** Called after each draw. */
  onDraw: (() => void) | undefined;
  private readonly network: FakeNetwork<G>;
  private isOpen = true;

  constructor(
    network: FakeNetwork<G>,
    wire: FakeWire,
    hello: ClientOptions['hello'],
    drawsPerSecond: number,
    upload?: Upload,
  ) {
    const { clock, game } = network;
    const client = new Client({ games: [game], dial: upload?.wrap(wire.dial) ?? wire.dial, hello });
    this.network = network;
    this.client = client;
    this.wire = wire;
    this.token = hello.token;
    client.onEvent = (event, isMuted) => this.events.push({ ...event, isMuted });
    client.events.on('frames', () => this.isHidden && client.drain(this.slice()));
    clock.every(POLL_MS, () => (client.poll(clock.nowMs), this.isOpen));
    clock.every(1000 / drawsPerSecond, () => {
      if (!this.isOpen || this.isHidden || this.isStalled) return this.isOpen;
      client.draw(clock.nowMs, this.slice());
      this.onDraw?.();
      return true;
    });
  }

  input(input: Partial<InputOf<G>>): void {
    this.client.setInput(this.network.game.inputCodec.pack(input), this.network.clock.nowMs);
  }

  /** Closes the tab without a goodbye, as a reload does. */
  kill(): void {
    this.isOpen = false;
    this.client.connection.close();
  }

  private slice(): () => boolean {
    let left = this.framesPerSlice;
    return () => --left > 0;
  }
}
