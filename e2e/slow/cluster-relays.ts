// Relays of the test games that share a real Redis. They need no build.
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Environment } from '../../server/src/config/settings.ts';
import { PROJECT_ROOT } from '../../server/src/project-root.ts';
import { TestServer } from '../../server/src/testing/test-server.ts';
import { Redis } from 'ioredis';
import { test } from 'vitest';
import { SERVER_READY } from '../support/game-server.ts';
import { freePort, type StartedProgram, startProgram } from '../support/programs.ts';
import { startRedis } from '../support/redis.ts';
import { kill } from './cluster-rig.ts';

/** A relay in a process of its own: it can be killed, and a client that is busy with a state does not stall it. */
export class RelayProgram extends TestServer {
  private program: StartedProgram | undefined;

  override get url(): string {
    return this.program?.found ?? '';
  }

  override async start(settings: Environment = {}): Promise<void> {
    const script = join(PROJECT_ROOT, 'server', 'src', 'testing', 'test-relay.ts');
    const env = { ...process.env, ...settings };
    this.program = await startProgram(process.execPath, ['--import', 'tsx', script], SERVER_READY, { env });
  }

  async kill(): Promise<void> {
    if (this.program) await kill(this.program);
  }

  override async close(): Promise<void> {
    await super.close();
    await this.kill();
  }
}

interface TestCluster {
  readonly url: string;
  readonly redis: Redis;
  /** Starts them all at once, and closes them after the test. */
  start<const Relays extends readonly TestServer[]>(relays: Relays, settings?: Environment): Promise<Relays>;
}

/** Gives each test a Redis of its own, so that they can run at once. */
export const it = test.extend<{ cluster: TestCluster }>({
  cluster: async ({ onTestFinished }, use) => {
    const port = await freePort();
    const { stop } = await startRedis(port, tmpdir());
    const url = `redis://127.0.0.1:${port}`;
    const redis = new Redis(url);
    const started: TestServer[] = [];
    onTestFinished(async () => {
      await Promise.all(started.map((relay) => relay.close()));
      redis.disconnect();
      await stop();
    });
    await use({
      url,
      redis,
      async start(relays, settings) {
        started.push(...relays);
        const environment = { REDIS_URL: url, REFEREE: 'on', REFEREES: '1', ...settings };
        await Promise.all(relays.map((relay) => relay.start(environment)));
        return relays;
      },
    });
  },
});
