// The relay's cost for each player, beside a bare `ws` broadcast server, and the most players that it holds.
//
//   --only cost|capacity   one part
//   --memory               the ten-minute run, in place of both
//   --rooms N, --rounds N  for the cost: one size of load in place of the usual three, and fewer rounds
//   --set NAME=VALUE       for the cost: a setting of every room, as a link gives it
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { PROJECT_ROOT } from '@lockstep-arena/server/fingerprint.ts';
import { type Benchmark, type Report, rounded } from './benchmark.ts';
import { measureCapacity } from './relay/capacity.ts';
import { type Cost, measureCosts } from './relay/cost.ts';
import { measureMemory } from './relay/memory.ts';
import { type Setup, Setups } from './relay/scenarios.ts';

const ROOM_COUNTS = { few: 10, usual: 50, many: 100 };

export const run: Benchmark = async (args) => {
  const text = { type: 'string' } as const;
  const options = {
    only: text,
    rooms: text,
    rounds: text,
    set: { ...text, multiple: true },
    memory: { type: 'boolean' },
  } as const;
  const { only, memory, rooms, rounds = '5', set = [] } = parseArgs({ args, options }).values;
  if (only && only !== 'cost' && only !== 'capacity') throw new Error('--only takes cost or capacity.');
  if (!/^[1-9]\d* [1-9]\d*$/.test(`${rooms ?? 1} ${rounds}`))
    throw new Error('--rooms and --rounds take a count.');
  execFileSync(
    process.execPath,
    ['--import', 'tsx', join(PROJECT_ROOT, 'scripts', 'build.ts'), '--if-stale'],
    { cwd: PROJECT_ROOT },
  );
  if (memory) return measureMemory();
  if (only === 'capacity') return measureCapacity();
  const setups = new Setups(Object.fromEntries(set.map((pair) => pair.split('='))));
  const cost = await compareCosts(setups, rooms ? Number(rooms) : undefined, Number(rounds)).finally(() =>
    setups.stop(),
  );
  if (only === 'cost') return cost;
  const capacity = await measureCapacity();
  return { rows: cost.rows, figures: { ...cost.figures, ...capacity.figures } };
};

async function compareCosts(
  setups: Setups,
  onlyRoomCount: number | undefined,
  roundCount: number,
): Promise<Report> {
  const { few, many } = ROOM_COUNTS;
  const usual = onlyRoomCount ?? ROOM_COUNTS.usual;
  const bare = await setups.bare();
  const pure = await setups.withoutReferee();
  const [refereed, ...otherModes] = await setups.withReferee();
  const redis = await setups
    .withRedis()
    .catch(({ message }: Error) => (console.error(`No figures for Redis: ${message}`), []));
  const loads: [number, Setup[]][] = onlyRoomCount
    ? [[usual, [bare, pure, refereed, ...otherModes, ...redis]]]
    : [
        [usual, [bare, pure, refereed, ...redis]],
        // Other modes may cost much more, and the load has to simulate them too.
        [few, [bare, refereed, ...otherModes]],
        [many, [bare, refereed]],
      ];
  const scenarios = loads.flatMap(([roomCount, list]) => list.map((setup) => ({ ...setup, roomCount })));
  const costs = await measureCosts(scenarios, roundCount);
  const costOf = ({ name }: Setup, roomCount: number): Cost =>
    costs[scenarios.findIndex((scenario) => scenario.name === name && scenario.roomCount === roomCount)];
  const ratioOf = (setup: Setup, roomCount: number): number =>
    rounded(costOf(setup, roomCount).cpuMicros / costOf(bare, roomCount).cpuMicros);
  return {
    rows: scenarios.map((scenario, index) => ({
      server: scenario.name,
      rooms: scenario.roomCount,
      'CPU µs/s': Math.round(costs[index].cpuMicros),
      'to bare': ratioOf(scenario, scenario.roomCount),
      'Redis µs/s': Math.round(costs[index].otherCpuMicros),
      'down B/s': Math.round(costs[index].downBytes),
      'up B/s': Math.round(costs[index].upBytes),
      'inputs sent %': Math.round(100 * costs[index].inputShare),
    })),
    figures: {
      cpuRatio: ratioOf(pure, usual),
      refereeCpuRatio: ratioOf(refereed, usual),
      downBytesPerSecond: Math.round(costOf(refereed, usual).downBytes),
      upBytesPerSecond: Math.round(costOf(refereed, usual).upBytes),
      ...(!onlyRoomCount && {
        growthRatio: rounded(costOf(refereed, many).cpuMicros / costOf(refereed, few).cpuMicros),
      }),
    },
  };
}
