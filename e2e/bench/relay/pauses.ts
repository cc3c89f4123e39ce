import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { SocketPlayer } from '../../../server/src/testing/socket-player.ts';
import { ClusterRig } from '../../slow/cluster-rig.ts';
import { until } from '../../support/programs.ts';
import { median, type Findings } from '../benchmark.ts';
import { game, newCode, RULES } from './load.ts';
import { LIFTED_LIMITS } from './probed-server.ts';
import { Visitor } from '../../support/visitor.ts';

const ROOM_COUNT = 30;
const SETTLE_MS = 4000;

/** Two relays behind nginx. One owns 30 full rooms and is stopped, by each signal in turn, and the other takes over. */
export async function measurePauses(roundCount: number): Promise<Required<Findings>> {
  const rig = new ClusterRig(LIFTED_LIMITS);
  const { players } = rig;

  async function stop(index: number, signal: 'SIGTERM' | 'SIGKILL') {
    await delay(SETTLE_MS);
    const roomCount = (await rig.metrics('lockstep_rooms'))[index];
    for (const { arrivals } of players) arrivals.splice(0, arrivals.length - 1);
    const { child } = rig.relays[index];
    child.kill(signal);
    await once(child, 'exit');
    const counts = players.map(({ arrivals }) => arrivals.length);
    const hasResumed = ({ arrivals }: SocketPlayer, at: number): boolean =>
      arrivals.length > counts[at] + game.framesPerSecond;
    await until(() => players.every(hasResumed), 'every player to go on');
    const pausesMs = players.map(({ arrivals }) =>
      Math.max(...arrivals.slice(1).map(({ atMs }, step) => atMs - arrivals[step].atMs)),
    );
    await rig.startRelay(index);
    return {
      signal,
      rooms: roomCount,
      'median pause ms': Math.round(median(pausesMs)),
      'longest pause ms': Math.round(Math.max(...pausesMs)),
    };
  }

  try {
    await rig.start();
    for (let room = 0; room < ROOM_COUNT; room++) await fillRoom(rig);
    const rows: Awaited<ReturnType<typeof stop>>[] = [];
    for (let round = 0; round < roundCount; round++)
      rows.push(await stop(0, 'SIGTERM'), await stop(1, 'SIGKILL'));
    const longest = (signal: string): number =>
      Math.max(...rows.filter((row) => row.signal === signal).map((row) => row['longest pause ms']));
    return { rows, figures: { drainPauseMs: longest('SIGTERM'), killPauseMs: longest('SIGKILL') } };
  } finally {
    await rig.close();
  }
}

/** Opens a room on the first relay, and seats players who come through nginx. */
async function fillRoom(rig: ClusterRig): Promise<void> {
  const roomCode = newCode();
  const opener = new Visitor(rig.relays[0].url, { roomCode, spectate: true });
  await opener.refusal;
  const players = Array.from({ length: game.seats }, () => new SocketPlayer(rig.url, RULES, { roomCode }));
  // For so many, the rules would take the relays' cores.
  for (const player of players) player.runsRules = false;
  rig.players.push(...players);
  await until(() => players.every(({ arrivals }) => arrivals.length > 0), 'a room to fill');
  opener.hangUp();
}
