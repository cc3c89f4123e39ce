import { expect, test } from 'vitest';
import { defineGame, int } from '../index.ts';
import { ScriptedMatch } from '../testing/scripted-match.ts';
import { makeTestGame, testGame } from '../testing/test-game.ts';
import { Simulation } from './simulation.ts';

const emptyFrame = (number) => ({ number, changes: [], inputs: [] });
const busyMatch = (seed = 1) =>
  new ScriptedMatch(testGame, { seed, settings: { mode: 'windy' } })
    .join(0, 2)
    .input(0, { move: 3, tap: true })
    .run(2);

test.each([1, 2, 6])(
  'with %i ticks a frame, a tap reaches one tick and a held field reaches all',
  (ticksPerFrame) => {
    const match = new ScriptedMatch(makeTestGame({ ticksPerFrame }))
      .join(0)
      .run()
      .input(0, { move: 1, tap: true })
      .run(3);
    const [walker] = match.state.walkers;
    expect(match.events).toEqual([{ type: 'tapped', tick: ticksPerFrame + 1, seat: 0 }]);
    expect(walker.facing).toBe(500 * 3 * ticksPerFrame);
  },
);

test('a seat that goes away holds nothing, and is present again when it is back', () => {
  const match = new ScriptedMatch(testGame).join(0).input(0, { run: true }).run().change(0, 'away').run();
  const [walker] = match.state.walkers;
  expect([walker.gait, walker.isAway]).toEqual(['walk', true]);
  match.change(0, 'back').run();
  expect(walker.isAway).toBe(false);
});

test.each([
  [5, 150],
  ['0.5', 15],
  ['0.001', 1],
])('%s seconds are %i ticks', (seconds, ticks) => {
  const game = defineGame({
    id: 'timer',
    seats: 1,
    input: {},
    state: { ticks: int(0) },
    step: (state, tick) => void (state.ticks = tick.ticksIn(seconds)),
  });
  expect(new ScriptedMatch(game).run().state.ticks).toBe(ticks);
});

test('a frame can be neither skipped nor repeated', () => {
  const { simulation } = busyMatch();
  expect(() => simulation.step(emptyFrame(4))).toThrow('Frame 4 cannot follow frame 2');
  expect(() => simulation.step(emptyFrame(2))).toThrow('Frame 2 cannot follow frame 2');
});

test('changing any one word of the state changes the checksum, the random state included', () => {
  const { simulation } = busyMatch();
  const [snapshot, checksum] = [simulation.snapshot(), simulation.checksum()];
  snapshot.forEach((word, index) => {
    const other = new Simulation(simulation.match);
    other.store.load(snapshot.with(index, word === 0 ? 1 : word - 1));
    expect(other.checksum(), `word ${index}`).not.toBe(checksum);
  });
});

test('a late joiner gets the same ids in the same order after spawns and removals', () => {
  const early = busyMatch().change(0, 'leave').run(4).input(2, { tap: true }).run();
  const late = new ScriptedMatch(testGame, { seed: 99, settings: { mode: 'windy' } });
  late.simulation.restore(early.simulation.snapshot());
  for (const match of [early, late]) {
    match.join(1).input(1, { tap: true }).run(3);
    expect([...match.state.walkers, ...match.state.crumbs].map(({ id }) => id)).toEqual([2, 5, 4, 6]);
  }
  expect(late.simulation.checksum()).toBe(early.simulation.checksum());
});

test('two simulations stepped in turn do not disturb each other', () => {
  const alone = [1, 2].map((seed) => busyMatch(seed).run(50).simulation.checksum());
  const together = [busyMatch(1), busyMatch(2)];
  for (let frame = 0; frame < 50; frame++) for (const match of together) match.run();
  expect(together.map(({ simulation }) => simulation.checksum())).toEqual(alone);
  expect(alone[0]).not.toBe(alone[1]);
});

test('a throw in the rules names its frame', () => {
  expect(() => new ScriptedMatch(testGame, { settings: { throwAtTick: '5' } }).run(9)).toThrow(
    'The rules threw at frame 3: a planted fault',
  );
});

test.each([
  { framesPerSecond: 9 },
  { framesPerSecond: 31 },
  { ticksPerFrame: 7 },
  { seats: 33 },
  { id: 'My Game' },
])('a game with %j is refused', (facts) => {
  expect(() => makeTestGame(facts)).toThrow(/must be a whole number|cannot be a game's id/);
});
