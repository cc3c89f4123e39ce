// Three real causes of desyncs, planted in a small game. Each must be caught, and located, by its own tool.
import { afterEach, describe, expect, it, vi } from 'vitest';
import { defineGame, fixed, int, ONE, type RowOf, table } from '../index.ts';
import type { DesyncEvidence } from '../lockstep/history.ts';
import { decodeDesyncReport, encodeDesyncReport } from '../replay/desync-report.ts';
import { explain } from '../replay/explain.ts';
import type { Game } from '../rules/game.ts';
import { FakeNetwork, type FakeTab } from './fake-network.ts';
import { syncTest } from './sync-test.ts';

/** A buoy for each player. From tick 41 (frame 21) on, `wave` gives its height. */
function buoysWith(wave: (tick: number) => number) {
  return defineGame({
    id: 'buoys',
    seats: 2,
    input: {},
    state: { buoys: table(2, { seat: int(0, 1), y: fixed }) },
    step({ buoys }, tick) {
      for (const seat of tick.joins) buoys.add({ seat });
      for (const buoy of buoys) if (tick.number > 40) buoy.y += wave(tick.number);
    },
  });
}

/** Plays until the relay tells this tab of a desync, and explains the file that the tab would offer. */
function explainNextDesync<G extends Game>(network: FakeNetwork<G>, { client }: FakeTab<G>): string[] {
  network.clock.passUntil(() => client.desyncs.length > 0, 10_000);
  const file = encodeDesyncReport({ ...(client.desyncs[0].evidence as DesyncEvidence), userAgent: 'test' });
  return explain(decodeDesyncReport(file, [network.game]));
}

afterEach(() => void vi.restoreAllMocks());

describe('a planted bug', () => {
  it('is absent from the game as written', () => {
    expect(() => syncTest(buoysWith((tick) => tick % 7))).not.toThrow();
  });

  it('a hidden variable, is located by the sync test', () => {
    let swell = 0;
    expect(() => syncTest(buoysWith(() => (swell += ONE)))).toThrow(
      /^frame 21: buoys\[id=1\]\.y 12 here, 4 expected\n.*outside the declared state/,
    );
  });

  it('a Math call that differs by engine, is located by the desync report', () => {
    const game = buoysWith((tick) => Math.floor(Math.cbrt(tick) * ONE));
    const network = new FakeNetwork(game);
    const tab = network.join();
    // This tab's engine is one bit low on one input, as engines are allowed to be. The referee's is not.
    const { cbrt } = Math;
    const draw = tab.client.draw.bind(tab.client);
    tab.client.draw = (...args) => {
      const otherEngine = vi
        .spyOn(Math, 'cbrt')
        .mockImplementation((x) => (x === 64 ? 3.9999999999999996 : cbrt(x)));
      draw(...args);
      otherEngine.mockRestore();
    };
    const [verdict, field] = explainNextDesync(network, tab);
    expect(verdict).toBe(
      'The first frame that differs is 32. The inputs were the same, so the rules differed.',
    );
    expect(field).toMatch(/^frame 32: buoys\[id=1\]\.y 89\.\d+ here, 89\.\d+ expected$/);
  });

  describe('a view that writes state', () => {
    const game = buoysWith(() => 0);
    type Buoy = RowOf<typeof game, 'buoys'>;
    const firstBuoy = (state: object): Buoy => [...(state as { buoys: Iterable<Buoy> }).buoys][0];

    it('is stopped at the write, with the name of the field, and no harm done', () => {
      const { client } = new FakeNetwork(game).join();
      const checksum = client.playback!.simulation.checksum();
      expect(() => (firstBuoy(client.playback!.current).y = ONE)).toThrow('buoys[id=1].y is read-only here');
      expect(client.playback!.simulation.checksum()).toBe(checksum);
    });

    it('is located by the desync report if it reaches round to the simulation', () => {
      const network = new FakeNetwork(game);
      const tab = network.join();
      const playback = tab.client.playback!;
      tab.onDraw = () => void (playback.frame === 30 && (firstBuoy(playback.simulation.state).y = ONE));
      expect(explainNextDesync(network, tab)).toContain('frame 31: buoys[id=1].y 1 here, 0 expected');
    });
  });
});
