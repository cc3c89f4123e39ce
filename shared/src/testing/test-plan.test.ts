// A game that random play never gets into, with a cache that goes stale once it does.
import { afterEach, describe, expect, it, vi } from 'vitest';
import { array, defineGame, flag, int, oneOf, table } from '../index.ts';
import { decodeDesyncReport, encodeDesyncReport } from '../replay/desync-report.ts';
import { explain } from '../replay/explain.ts';
import { FakeNetwork } from './fake-network.ts';
import { syncTest, syncTestWholeGame, syncTestWithFreshModules } from './index.ts';
import { randomRecording } from './random-recording.ts';

const PASSWORD = 654_321;

function maze(cache: 'none' | 'in prepare' | 'in a module') {
  const modulePaths = new Map();
  return defineGame({
    id: 'maze',
    seats: 2,
    input: { password: int(0, 999_999) },
    state: {
      phase: oneOf('ready', 'playing'),
      walls: array(8, flag),
      walked: int(0),
      bricks: table(8, { kind: oneOf('soft', 'hard') }),
    },
    events: { built: { cell: int(0, 7) } },
    prepare: () => new Map(),
    step(state, tick) {
      if (tick.inputs.some(({ password }) => password === PASSWORD)) state.phase = 'playing';
      if (state.phase === 'ready') return;
      const paths = cache === 'none' ? new Map() : cache === 'in prepare' ? tick.scratch : modulePaths;
      if (!paths.has('home')) paths.set('home', state.walls.filter(Boolean).length);
      state.walked += paths.get('home');
      if (tick.number !== 60) return;
      state.walls[3] = true;
      state.bricks.add({ kind: 'hard' });
      state.bricks.add();
      tick.emit('built', { cell: 3 });
    },
  });
}

const script = (match) => match.join(0).input(0, { password: PASSWORD }).run();
const player = ({ state }) => (state.phase === 'ready' ? { password: PASSWORD } : undefined);

afterEach(() => void vi.restoreAllMocks());

describe('the sync test', () => {
  const unreached = [
    'event built',
    "phase = 'playing'",
    'table bricks',
    "bricks.kind = 'soft'",
    "bricks.kind = 'hard'",
  ];

  it('says what random play never reached', () => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    expect(syncTest(maze('in prepare'))).toEqual({ unreached });
    expect(warn.mock.calls[0][0]).toContain(unreached.join('\n  '));
  });

  it('fails a whole game for that, unless its plan excuses it', () => {
    expect(() => syncTestWholeGame(maze('in prepare'))).toThrow(/never reached[^]*games\/maze\/test-plan.ts/);
    expect(() => syncTestWholeGame(maze('none'), { unreachable: unreached })).not.toThrow();
  });

  it.each([{ script }, { player }])(
    'finds the stale cache with %o, and passes the game without one',
    (plan) => {
      expect(() => syncTest(maze('in prepare'), plan)).toThrow(
        /^frame 31: walked 2 here, 0 expected\n.*a cache/,
      );
      expect(syncTest(maze('none'), plan)).toEqual({ unreached: [] });
      expect(() => syncTestWholeGame(maze('none'), { scenes: [plan] })).not.toThrow();
    },
  );

  it('finds a stale cache in a module by loading the rules again', async () => {
    await expect(syncTestWithFreshModules(async () => maze('in a module'), { script })).rejects.toThrow(
      /walked 2 here, 0 expected\nA late joiner differs/,
    );
    await expect(syncTestWithFreshModules(async () => maze('none'), { script })).resolves.toBeUndefined();
  });

  it.each([
    { script: (match) => void (match.run().state.phase = 'playing') },
    { player: ({ state }) => void (state.walked += 1) },
  ])('refuses %o that writes the state, which no replay could repeat', (plan) => {
    expect(() => randomRecording(maze('none'), plan)).toThrow('wrote to the state');
  });
});

it('a desync of a client that had loaded a state is put down to a cache', () => {
  const network = new FakeNetwork(maze('in prepare'));
  network.join().input({ password: PASSWORD });
  network.clock.pass(5000);
  const { client } = network.join();
  network.clock.passUntil(() => client.desyncs.length > 0, 10_000);
  const file = encodeDesyncReport({ ...client.desyncs[0].evidence, userAgent: 'test' });
  expect(explain(decodeDesyncReport(file, [network.game]))[1]).toMatch(
    /loaded a state at frame \d+, so suspect a cache/,
  );
});
