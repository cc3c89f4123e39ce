import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { projectFingerprints } from '../../server/src/fingerprint.ts';
import { PROJECT_ROOT } from '../../server/src/project-root.ts';
import { readMetric } from '../../server/src/testing/read-metric.ts';
import { type Greeting, SocketPlayer } from '../../server/src/testing/socket-player.ts';
import { games } from '@lockstep-arena/shared/games/index.ts';
import { Redis } from 'ioredis';
import { type GameServer, startGameServer } from '../support/game-server.ts';
import { freePort, type StartedProgram, startProgram, until } from '../support/programs.ts';
import { needProgram, startRedis } from '../support/redis.ts';

export const RULES = { games, fingerprints: projectFingerprints() };

export async function kill({ child }: Pick<StartedProgram, 'child'>): Promise<void> {
  if (child.kill('SIGKILL')) await once(child, 'exit');
}

/** A real Redis, two relays of the production build, and nginx with the shipped configuration, all on loopback. */
export class ClusterRig {
  url = '';
  redisUrl = '';
  redis!: StartedProgram;
  readonly relays: GameServer[] = [];
  readonly players: SocketPlayer[] = [];
  private nginx: StartedProgram | undefined;
  private readonly folder = mkdtempSync(join(tmpdir(), 'cluster-'));
  private readonly settings: Readonly<Record<string, string>>;

  constructor(settings: Readonly<Record<string, string>> = {}) {
    this.settings = settings;
  }

  async start(): Promise<void> {
    this.redisUrl = `redis://127.0.0.1:${await freePort()}`;
    await this.startRedis();
    await Promise.all([0, 1].map((index) => this.startRelay(index)));
    await this.startNginx(await freePort());
  }

  async startRedis(): Promise<void> {
    this.redis = await startRedis(Number(new URL(this.redisUrl).port), this.folder);
  }

  /** A relay that is started again gets the port that it had. */
  async startRelay(index: number): Promise<void> {
    const PORT = this.relays[index] ? new URL(this.relays[index].url).port : '0';
    this.relays[index] = await startGameServer({
      ...this.settings,
      PORT,
      REDIS_URL: this.redisUrl,
      TRUSTED_PROXIES: 'loopback',
    });
  }

  /** Resolves once the player plays or has been refused. */
  async join(greeting?: Greeting, url: string = this.url): Promise<SocketPlayer> {
    const player = new SocketPlayer(url, RULES, greeting);
    this.players.push(player);
    await until(() => player.client.status === 'playing' || player.client.problem, 'a player to join');
    return player;
  }

  /** For each relay. */
  metrics(series: string): Promise<number[]> {
    return Promise.all(this.relays.map(({ url }) => readMetric(url, series)));
  }

  async askRedis<Answer>(ask: (redis: Redis) => Promise<Answer>): Promise<Answer> {
    const redis = new Redis(this.redisUrl);
    return ask(redis).finally(() => redis.disconnect());
  }

  async close(): Promise<void> {
    for (const player of this.players) player.close();
    await this.nginx?.stop();
    await Promise.all([...this.relays, this.redis].filter(Boolean).map(kill));
    rmSync(this.folder, { recursive: true });
  }

  private async startNginx(port: number): Promise<void> {
    const site = readFileSync(join(PROJECT_ROOT, 'deploy', 'nginx.conf'), 'utf8')
      .replace('listen 80;', `listen 127.0.0.1:${port};`)
      .replace(/127\.0\.0\.1:300([12])\b/g, (_, number) => new URL(this.relays[number - 1].url).host);
    const paths = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
      (use) => `${use}_temp_path ${use};`,
    );
    const main =
      'daemon off; master_process off; pid nginx.pid; error_log stderr notice; events { worker_connections 1024; }';
    writeFileSync(
      join(this.folder, 'nginx.conf'),
      `${main} http { access_log off; ${paths.join(' ')}\n${site} }`,
    );
    const args = ['-e', 'stderr', '-p', this.folder, '-c', 'nginx.conf'];
    this.nginx = await startProgram(needProgram('nginx'), args, /(nginx\/\d)/);
    this.url = `http://127.0.0.1:${port}/`;
  }
}
