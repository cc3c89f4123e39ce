import type { Hello } from '../../../shared/src/protocol/messages.ts';
import { pino } from 'pino';
import type { ManagerOptions } from 'socket.io-client';
import { expect, test as base, vi } from 'vitest';
import type { Hooks } from '../backend/hook-types.ts';
import type { Rulebook } from '../rulebook.ts';
import { type MakePageHandler, type RunningServer, startServer } from '../server.ts';
import { type Environment, readSettings } from '../config/settings.ts';
import type { Timing } from '../worlds/awake-world.ts';
import { RawClient } from './raw-client.ts';
import { readMetric } from './read-metric.ts';
import { type Greeting, makeHello, SocketPlayer } from './socket-player.ts';
import { TEST_RULEBOOK } from './test-rules.ts';

const QUICK_TIMING: Timing = { storeMs: 500, retryMs: 250, sleepMs: 500 };

/** The limit only ends a hang. */
export async function until(condition: () => unknown): Promise<void> {
  await vi.waitFor(async () => expect(await condition(), String(condition)).toBeTruthy(), {
    timeout: 60_000,
    interval: 10,
  });
}

/** A real server on a free loopback port, with the test game, and its clients. */
export class TestServer {
  readonly logLines: string[] = [];
  /** Fill them in before `start`. */
  readonly hooks: Hooks = {};
  timing = QUICK_TIMING;
  running!: RunningServer;
  private readonly rulebook: Rulebook;
  private readonly cleanUps: (() => unknown)[] = [];

  constructor(rulebook: Rulebook = TEST_RULEBOOK) {
    this.rulebook = rulebook;
  }

  get url(): string {
    return `http://127.0.0.1:${this.running.port}/`;
  }

  async start(
    environment: Environment = {},
    makePageHandler: MakePageHandler = () => (_, response) => response.end(),
  ): Promise<void> {
    const settings = readSettings({ PORT: '0', HOST: '127.0.0.1', REFEREE: 'off', ...environment });
    const log = pino({}, { write: (line) => this.logLines.push(line) });
    this.running = await startServer({
      settings,
      rulebook: this.rulebook,
      log,
      makePageHandler,
      hooks: this.hooks,
      timing: this.timing,
    });
  }

  /** Resolves once the player plays or has been refused. */
  async join(greeting?: Greeting): Promise<SocketPlayer> {
    const player = new SocketPlayer(this.url, this.rulebook, greeting);
    this.cleanUps.push(() => player.close());
    await until(() => player.client.status === 'playing' || player.client.problem);
    return player;
  }

  async connect(options?: Partial<ManagerOptions>): Promise<RawClient> {
    const client = new RawClient(this.url, options);
    this.cleanUps.push(() => client.socket.close());
    await client.connected;
    return client;
  }

  hello(greeting?: Greeting): Hello {
    return makeHello(this.rulebook, greeting);
  }

  /** Resolves once the hello has been answered. */
  async enter(greeting?: Greeting, options?: Partial<ManagerOptions>): Promise<RawClient> {
    const client = await this.connect(options);
    client.send(this.hello(greeting));
    await until(() => client.messages.length > 0);
    return client;
  }

  metric(series: string): Promise<number> {
    return readMetric(this.url, series);
  }

  async close(): Promise<void> {
    for (const cleanUp of this.cleanUps) cleanUp();
    await this.running?.close();
  }
}

/** Gives each test a server of its own to start, so that they can all run at once. */
export const it = base.extend<{ server: TestServer }>({
  server: async ({ onTestFinished }, use) => {
    const server = new TestServer();
    onTestFinished(() => server.close());
    await use(server);
  },
});

/** Waits for more frames, and checks that this player has had every one so far, on one connection. */
export async function expectUnbroken(player: SocketPlayer): Promise<void> {
  const { frame } = player;
  await until(() => player.frame > frame + 3 || player.client.problem);
  const numbers = player.arrivals.map((arrival) => arrival.frame.number);
  expect(player.client.problem).toBeUndefined();
  expect(numbers).toEqual(numbers.map((_, index) => numbers[0] + index));
  expect(player.client.desyncs).toEqual([]);
  expect(player.dialCount).toBe(1);
}
