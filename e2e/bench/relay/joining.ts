import { SocketPlayer } from '../../../server/src/testing/socket-player.ts';
import { decodeServerMessage, type Hello } from '../../../shared/src/protocol/messages.ts';
import { until } from '../../support/programs.ts';
import { TcpProxy } from '../../support/tcp-proxy.ts';
import type { Findings } from '../benchmark.ts';
import { game, RULES } from './load.ts';
import { startRelay } from './probed-server.ts';
import { Visitor } from '../../support/visitor.ts';

/** Long enough for the room to fill with whatever it makes. */
const AGE_SECONDS = 15;

/**
 * Production clients join a dear room through one narrow network. Each would have a device of its own, so here
 * none runs the rules until the last has its state, and then that one alone catches up and plays.
 */
export async function measureJoining(dearChoices: Hello['choices']): Promise<Required<Findings>> {
  const server = await startRelay();
  const proxy = await TcpProxy.start(server.url);
  const opener = new Visitor(server.url, { choices: dearChoices });

  async function join(count: number, bitsPerSecond: number) {
    proxy.limitBandwidth(bitsPerSecond);
    const startMs = performance.now();
    const players = Array.from(
      { length: count },
      () => new SocketPlayer(proxy.url, RULES, { spectate: true }),
    );
    for (const player of players) player.runsRules = false;
    try {
      const isLoading = ({ client }: SocketPlayer): boolean => !client.playback?.loadCount;
      let last = players[0];
      await until(() => {
        last = players.find(isLoading) ?? last;
        return !isLoading(last);
      }, 'every state to arrive');
      const loadedMs = performance.now() - startMs;
      await until(
        () => (last.client.drain(() => true), last.client.status === 'playing'),
        'the last joiner to play',
      );
      const notice = players[0].packets.map(decodeServerMessage).find((message) => message.type === 'state');
      return {
        joiners: count,
        'kbit/s': bitsPerSecond / 1000,
        'all loaded, ms': Math.round(loadedMs),
        'last plays, ms': Math.round(performance.now() - startMs),
        dials: players.reduce((sum, { dialCount }) => sum + dialCount, 0),
        'state bytes': notice?.byteCount ?? 0,
        uncompressed: players[0].client.playback?.simulation.snapshot().byteLength ?? 0,
      };
    } finally {
      for (const player of players) player.close();
    }
  }

  try {
    const refusal = await opener.refusal;
    if (refusal) throw new Error(`A dear room was refused with ${refusal}. Describe one with --set.`);
    await until(() => opener.newestFrame > AGE_SECONDS * game.framesPerSecond, 'the room to fill');
    const [slow, crowd] = [await join(1, 100_000), await join(20, 2_000_000)];
    return {
      rows: [slow, crowd],
      figures: {
        stateBytes: crowd['state bytes'],
        slowJoinMs: slow['last plays, ms'],
        crowdJoinMs: crowd['last plays, ms'],
      },
    };
  } finally {
    opener.hangUp();
    await proxy.close();
    await server.stop();
  }
}
