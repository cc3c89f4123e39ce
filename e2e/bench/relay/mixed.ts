import { setTimeout as delay } from 'node:timers/promises';
import { readMetrics } from '../../../server/src/testing/read-metric.ts';
import { Random } from '../../../shared/src/math/random.ts';
import { HAS_SHIPPED_GAMES, ORDINARY, Party, type PartyKind } from '../../support/parties.ts';
import { until } from '../../support/programs.ts';
import { type Findings, rounded } from '../benchmark.ts';
import { startRelay } from './probed-server.ts';

const MEMORY_MB = 512;
/** The count of rooms swings between these, so that memory has the chance to come back. */
const ROOM_COUNT = { least: 6, most: 40 };
const SWING_SECONDS = 200;
const REPLACE_SECONDS = 3;
/** After the last room, long enough for a referee to be renewed. */
const REST_MS = 8000;
const KINDS: readonly PartyKind[] = Object.values(ORDINARY);
const SERIES = [
  'rooms',
  'players',
  'referee_lag_seconds',
  'referee_restarts_total',
  'referee_renewals_total',
  'referee_time_taken',
  'referee_memory_taken',
].map((name) => `lockstep_${name}`);

/** Full rooms of every shipped game open and close, each from an address of its own, on a relay that is told it has 512 MB. */
export async function measureMixed(minutes: number): Promise<Required<Findings>> {
  if (!HAS_SHIPPED_GAMES) throw new Error('This scene plays the four games that come with the kit.');
  const server = await startRelay({ MEMORY_MB: String(MEMORY_MB), TRUSTED_PROXIES: 'loopback' });
  const random = Random.fromSeed(3);
  const parties: Party[] = [];
  const problems: string[] = [];
  const rows: Findings['rows'][number][] = [];
  const worst = { residentMb: 0, lagSeconds: 0, timeTaken: 0, memoryTaken: 0 };
  let openedCount = 0;
  const open = (): void => {
    openedCount++;
    parties.push(new Party(server.url, KINDS[openedCount % KINDS.length], `192.0.2.${openedCount % 256}`));
  };
  const close = (index: number): void => {
    const [party] = parties.splice(index, 1);
    if (party.problem) problems.push(party.problem);
    party.leave();
  };

  async function read(when: string | number): Promise<Findings['rows'][number]> {
    const [rooms, players, lagSeconds, restarts, renewals, timeTaken, memoryTaken] = await readMetrics(
      server.url,
      SERIES,
    );
    const residentMb = Math.round((await server.usage()).residentBytes / 2 ** 20);
    worst.residentMb = Math.max(worst.residentMb, residentMb);
    worst.lagSeconds = Math.max(worst.lagSeconds, lagSeconds);
    worst.timeTaken = Math.max(worst.timeTaken, timeTaken);
    worst.memoryTaken = Math.max(worst.memoryTaken, memoryTaken);
    return { minute: when, rooms, players, residentMb, restarts, renewals };
  }

  async function rest(when: string): Promise<Findings['rows'][number]> {
    await until(async () => (await read(when)).rooms === 0, 'the rooms to close');
    await delay(REST_MS);
    // An idle referee reports nothing, so one small room makes it say how large it is.
    const party = new Party(server.url, { ...ORDINARY.sumo, playerCount: 1 });
    await party.host.measureLagMs();
    const row = await read(when);
    party.leave();
    rows.push(row);
    return row;
  }

  try {
    const before = await rest('before');
    for (let second = 1; second <= minutes * 60; second++) {
      const swing = (1 - Math.cos((2 * Math.PI * second) / SWING_SECONDS)) / 2;
      const wanted = Math.round(ROOM_COUNT.least + swing * (ROOM_COUNT.most - ROOM_COUNT.least));
      const keptCount = second % REPLACE_SECONDS === 0 ? wanted - 1 : wanted;
      while (parties.length > keptCount) close(random.between(0, parties.length - 1));
      while (parties.length < wanted) open();
      await delay(1000);
      const row = await read(rounded(second / 60, 1));
      if (second % 60 !== 0) continue;
      rows.push(row);
      console.error(JSON.stringify(row));
    }
    while (parties.length > 0) close(0);
    const after = await rest('after');
    if (problems.length > 0) console.error(`Rooms met with: ${[...new Set(problems)].join(', ')}`);
    return {
      rows,
      figures: {
        mixedRoomsOpened: openedCount,
        mixedRoomsRefusedOrEnded: problems.length,
        mixedRestarts: after.restarts,
        mixedRenewals: after.renewals,
        mixedWorstLagSeconds: rounded(worst.lagSeconds, 1),
        mixedMostTimeTaken: rounded(worst.timeTaken),
        mixedMostMemoryTaken: rounded(worst.memoryTaken),
        mixedBeforeMb: before.residentMb,
        mixedPeakMb: worst.residentMb,
        mixedAfterMb: after.residentMb,
      },
    };
  } finally {
    for (const party of parties) party.leave();
    await server.stop();
  }
}
