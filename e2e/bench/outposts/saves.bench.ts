// What a save costs in a battle of Outposts, how that grows with the rows, and what a huge array adds to a frame.
import { array, defineGame, type Game, int, table } from '@lockstep-arena/shared';
import { outpostsGame } from '@lockstep-arena/shared/games/outposts/index.ts';
import { ScriptedMatch } from '@lockstep-arena/shared/testing';
import { History } from '../../../shared/src/lockstep/history.ts';
import { Playback } from '../../../shared/src/lockstep/playback.ts';
import { Random } from '../../../shared/src/math/random.ts';
import { assertWork, type Benchmark, median, rounded } from '../benchmark.ts';
import { measureLasting } from '../relay/lasting.ts';
import { cpuMicroseconds, repeat } from '../trials.ts';
import { type Battle, openBattle, SECOND } from './battle.ts';

const UNITS = 10_000;
const TILES = 1024 * 1024;
const TIMED_FRAMES = 3 * SECOND;

function medianMs(work: () => void): number {
  return median(repeat(() => cpuMicroseconds(work), 7, 3)) / 1000;
}

function costsOf<G extends Game>(scene: string, match: ScriptedMatch<G>, loader: Game) {
  const from = match.save();
  const { rowCount } = match.simulation.store;
  const load = (): void => {
    const { store } = new ScriptedMatch(loader, { from }).simulation;
    assertWork(scene, 'rows loaded', store.rowCount, rowCount);
  };
  return {
    scene,
    rows: rowCount,
    kilobytes: Math.round(from.length / 1000),
    saveMs: rounded(
      medianMs(() => match.save()),
      1,
    ),
    loadMs: rounded(medianMs(load), 1),
  };
}

/** The battle's units alone, in a table that holds `times` as many, since Outposts' own does not. */
function costsOfCopies({ state }: Battle, times: number): ReturnType<typeof costsOf> {
  const units = table(times * UNITS, outpostsGame.state.units.fields);
  const game = defineGame({ id: 'copies', seats: 1, input: {}, state: { units }, step() {} });
  const match = new ScriptedMatch(game);
  const random = Random.fromSeed(1);
  for (let copy = 0; copy < times; copy++) {
    // Shuffled, or deflate would find each copy in the one before.
    const shuffled = Array.from(state.units, (unit) => ({ unit, turn: random.bits() }));
    for (const { unit } of shuffled.sort((a, b) => a.turn - b.turn)) match.state.units.add(unit);
  }
  return costsOf(`its units × ${times}`, match, game);
}

/** Returns what times a client's next frame: the ticks, the checksum, and the copies for the view and the history. */
function clientOf(game: Game, battle: Battle, from: Uint8Array): () => number {
  const { simulation } = new ScriptedMatch(game, { from });
  const playback = new Playback(simulation.match, () => {}, simulation);
  const history = new History(playback);
  const feed = { take: (number: number) => battle.frames[number - 1] };
  return () =>
    cpuMicroseconds(() => {
      playback.advanceTo(playback.frame + 1, feed, true, () => true);
      history.add(feed.take(playback.frame));
    }) / 1000;
}

/** Outposts with an array of which each tick changes one item. */
function withHugeArray(): Game {
  const { rules, seats, framesPerSecond, ticksPerFrame, input, settings, events, commands } =
    outpostsGame as Game;
  const state = { ...outpostsGame.state, soil: array(TILES, int(0)) };
  const step: Game['rules']['step'] = (now, tick) => {
    rules.step(now, tick);
    (now.soil as object as number[])[(tick.number * 7919) % TILES] = tick.number;
  };
  const facts = {
    id: outpostsGame.id,
    seats,
    framesPerSecond,
    ticksPerFrame,
    input,
    settings,
    events,
    commands,
  };
  return defineGame({ ...(rules as object), ...facts, state, step } as Parameters<typeof defineGame>[0]);
}

export const run: Benchmark = async () => {
  const battle = openBattle(UNITS).run(5 * SECOND);
  assertWork('the battle', 'units', battle.state.units.count, 0.9 * UNITS);
  const migrated = {
    ...outpostsGame,
    rules: { ...outpostsGame.rules, migrations: { 'any change': () => {} } },
  };
  const rows = [
    costsOf('the battle', battle, outpostsGame),
    costsOf('the battle, carried over', battle, migrated),
    costsOfCopies(battle, 1),
    costsOfCopies(battle, 10),
  ];

  const from = battle.save();
  const { simulation } = new ScriptedMatch(outpostsGame, { from });
  const clients = [outpostsGame, withHugeArray()].map((game) => clientOf(game, battle, from));
  battle.run(SECOND + TIMED_FRAMES);
  const tickMs = (): number =>
    cpuMicroseconds(() => simulation.step(battle.frames[simulation.frame])) /
    1000 /
    outpostsGame.ticksPerFrame;
  const times = repeat(() => [tickMs(), ...clients.map((frameMs) => frameMs())], TIMED_FRAMES, SECOND);
  const [tick, frame, hugeFrame] = [0, 1, 2].map((column) => median(times.map((row) => row[column])));
  return {
    rows,
    figures: {
      tickMs: rounded(tick),
      saveTicks: rounded(rows[0].saveMs / tick, 1),
      loadTicks: rounded(rows[0].loadMs / tick, 1),
      carryOverTicks: rounded(rows[1].loadMs / tick, 1),
      clientFrameMs: rounded(frame),
      hugeArrayAddsMs: rounded(hugeFrame - frame),
      hugeArrayShare: rounded(hugeFrame / frame - 1),
      ...(await measureLasting()),
    },
  };
};
