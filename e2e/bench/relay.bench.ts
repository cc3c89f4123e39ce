// What the relay costs beside a bare `ws` broadcast server, how much it holds, and how it does under stress.
// `cpuRatio` and `refereeCpuRatio` are without and with the referee: all threads and the kernel, in the median window.
// The overload part gives how far a deathmatch beside 190 hordes leaves its referee behind, and how long a repair takes.
//
//   --only PART        cost, capacity, overload, joining, pauses or mixed
//   --minutes N        for the mixed scene, in place of ten
//   --memory           the ten-minute run, in place of them all
//   --rooms N          for the cost: one size of load in place of the usual three
//   --rounds N         for the cost and the pauses
//   --set NAME=VALUE   a setting, as a link gives it: of every room for the cost, or else of the dear rooms
import { parseArgs } from 'node:util';
import { buildIfStale } from '../support/game-server.ts';
import { type Benchmark, type Findings, rounded } from './benchmark.ts';
import { measureCapacity } from './relay/capacity.ts';
import { type Cost, measureCosts } from './relay/cost.ts';
import { measureJoining } from './relay/joining.ts';
import { measureMemory } from './relay/memory.ts';
import { measureMixed } from './relay/mixed.ts';
import { measureOverload } from './relay/overload.ts';
import { measurePauses } from './relay/pauses.ts';
import { type Setup, Setups } from './relay/scenarios.ts';

const ROOM_COUNTS = { few: 10, usual: 50, many: 100 };
/** The dearest room that a link can ask of the arena. For another game, use --set. */
const DEAR_CHOICES = { mode: 'horde', wave: '99', bots: '8' };

export const run: Benchmark = async (args) => {
  const text = { type: 'string' } as const;
  const options = {
    only: text,
    rooms: text,
    rounds: text,
    minutes: text,
    set: { ...text, multiple: true },
    memory: { type: 'boolean' },
  } as const;
  const { only, memory, rooms, rounds = '5', minutes = '10', set = [] } = parseArgs({ args, options }).values;
  const choices = Object.fromEntries(set.map((pair) => pair.split('=')));
  const dearChoices = set.length > 0 ? choices : DEAR_CHOICES;
  const parts: Record<string, () => Promise<Findings>> = {
    cost() {
      const setups = new Setups(choices);
      return compareCosts(setups, rooms ? Number(rooms) : undefined, Number(rounds)).finally(() =>
        setups.stop(),
      );
    },
    capacity: measureCapacity,
    overload: () => measureOverload(dearChoices),
    joining: () => measureJoining(dearChoices),
    pauses: () => measurePauses(Number(rounds)),
    mixed: () => measureMixed(Number(minutes)),
  };
  if (only && !Object.hasOwn(parts, only))
    throw new Error(`--only takes one of: ${Object.keys(parts).join(', ')}.`);
  if (![rooms ?? '1', rounds, minutes].every((count) => /^[1-9]\d*$/.test(count)))
    throw new Error('--rooms, --rounds and --minutes take a count.');
  buildIfStale();
  if (memory) return measureMemory();
  if (only) return parts[only]();
  const { cost, ...others } = parts;
  const { rows, figures = {} } = await cost();
  for (const [name, measure] of Object.entries(others)) {
    // One may need Redis, nginx or another game's settings, which is no reason to lose the rest.
    const report = await measure().catch(({ message }: Error) =>
      console.error(`No figures for ${name}: ${message}`),
    );
    Object.assign(figures, report?.figures);
  }
  return { rows, figures };
};

async function compareCosts(
  setups: Setups,
  onlyRoomCount: number | undefined,
  roundCount: number,
): Promise<Findings> {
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
