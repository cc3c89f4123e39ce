import { setTimeout as delay } from 'node:timers/promises';
import { readMetric } from '../../../server/src/testing/read-metric.ts';
import { Random } from '../../../shared/src/math/random.ts';
import { type Findings, rounded } from '../benchmark.ts';
import { game, Load } from './load.ts';
import { startRelay } from './probed-server.ts';
import { RelayRoom } from './relay-room.ts';

const ROOM_COUNT = 25;
const MINUTES = 10;
const CHANGE_INTERVAL_MS = 100;
/** These stay open for the whole run, and the rest are replaced. */
const LASTING_ROOM_COUNT = 10;

/** Ten times a second a player leaves or reloads, or a whole room closes, and others come in their place. */
export async function measureMemory(): Promise<Required<Findings>> {
  const server = await startRelay();
  const openRoom = (): RelayRoom => new RelayRoom(server.url, {});
  const load = new Load(openRoom);
  const random = Random.fromSeed(2);
  const rows: Record<string, number>[] = [];
  const change = (): void => {
    const index = random.between(0, ROOM_COUNT - 1);
    const room = load.rooms[index];
    // The first player stays, to keep the room's simulation going.
    const player = random.between(1, game.seats - 1);
    const roll = random.between(1, 4);
    if (roll === 1) return room.replacePlayer(player);
    if (roll === 2 || index < LASTING_ROOM_COUNT) return room.reloadPlayer(player);
    room.close();
    load.rooms[index] = openRoom();
  };
  await load.growTo(ROOM_COUNT);
  const timer = setInterval(change, CHANGE_INTERVAL_MS);
  try {
    for (let minute = 1; minute <= MINUTES; minute++) {
      await delay(60_000);
      const { residentBytes, heapBytes } = await server.usage({ collectsGarbage: true });
      const players = await readMetric(server.url, 'lockstep_players');
      rows.push({
        minute,
        players,
        residentMb: rounded(residentBytes / 1e6, 1),
        heapMb: rounded(heapBytes / 1e6, 1),
      });
      console.error(rows.at(-1));
    }
    // Over the second half: in the first, the referee gathers garbage up to its first collection.
    const growth = (figure: string): number =>
      rounded(rows[MINUTES - 1][figure] - rows[MINUTES / 2 - 1][figure], 1);
    return { rows, figures: { residentGrowthMb: growth('residentMb'), heapGrowthMb: growth('heapMb') } };
  } finally {
    clearInterval(timer);
    load.close();
    await server.stop();
  }
}
