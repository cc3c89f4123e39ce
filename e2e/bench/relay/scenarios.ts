import { tmpdir } from 'node:os';
import type { Hello } from '../../../shared/src/protocol/messages.ts';
import { modesOf } from '../../../shared/src/testing/modes.ts';
import { Redis } from 'ioredis';
import { freePort } from '../../support/programs.ts';
import { startRedis } from '../../support/redis.ts';
import type { Scenario } from './cost.ts';
import { BareRoom, game } from './load.ts';
import { type ProbedServer, startBareServer, startRelay, type Usage } from './probed-server.ts';
import { RelayRoom } from './relay-room.ts';

export type Setup = Omit<Scenario, 'roomCount'>;

/** Starts the servers that are compared, and stops them all in the end. */
export class Setups {
  private readonly choices: Hello['choices'];
  private readonly running: { stop(): unknown }[] = [];

  constructor(choices: Hello['choices']) {
    this.choices = choices;
  }

  async bare(): Promise<Setup> {
    const { url, usage } = await this.keep(startBareServer(game.framesPerSecond));
    return { name: 'bare ws', usage, openRoom: () => new BareRoom(url) };
  }

  async withoutReferee(): Promise<Setup> {
    return this.setup('referee off', await this.keep(startRelay({ REFEREE: 'off' })));
  }

  /** One for each of the game's modes, the default first. */
  async withReferee(): Promise<Setup[]> {
    const server = await this.keep(startRelay());
    return modesOf(game).map(({ name, settings }) => this.setup(`referee on, ${name}`, server, settings));
  }

  /** Players on their room's owner; then all but one in each room on another relay, with both relays counted. */
  async withRedis(): Promise<Setup[]> {
    const port = await freePort();
    await this.keep(startRedis(port, tmpdir()));
    const REDIS_URL = `redis://127.0.0.1:${port}`;
    const redis = new Redis(REDIS_URL);
    this.running.push({ stop: () => redis.disconnect() });
    const otherCpuMicros = async (): Promise<number> => {
      const seconds = (await redis.info('cpu')).match(/(?<=used_cpu_(sys|user):)[\d.]+/g) ?? [];
      return seconds.reduce((sum, value) => sum + Number(value) * 1e6, 0);
    };
    const owner = await this.keep(startRelay({ REDIS_URL }));
    const other = await this.keep(startRelay({ REDIS_URL }));
    const usage = async (): Promise<Usage> => {
      const [first, second] = await Promise.all([owner.usage(), other.usage()]);
      const sum = (figure: keyof Usage): number => first[figure] + second[figure];
      return {
        ...first,
        cpuMicros: sum('cpuMicros'),
        readBytes: sum('readBytes'),
        writtenBytes: sum('writtenBytes'),
      };
    };
    return [
      { ...this.setup('Redis', owner), otherCpuMicros },
      {
        name: 'Redis, passed on',
        usage,
        otherCpuMicros,
        openRoom: () => new RelayRoom(owner.url, this.choices, other.url),
      },
    ];
  }

  async stop(): Promise<void> {
    for (const program of this.running.toReversed()) await program.stop();
  }

  private setup(name: string, { url, usage }: ProbedServer, choices: Hello['choices'] = {}): Setup {
    return { name, usage, openRoom: () => new RelayRoom(url, { ...this.choices, ...choices }) };
  }

  private async keep<Program extends { stop(): unknown }>(starting: Promise<Program>): Promise<Program> {
    const program = await starting;
    this.running.push(program);
    return program;
  }
}
