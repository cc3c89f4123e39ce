import { packState, unpackState } from '../../../shared/src/protocol/state-codec.ts';
import { Simulation } from '../../../shared/src/rules/simulation.ts';
import { median, rounded } from '../benchmark.ts';

export function msFor(work: () => unknown): number {
  const startMs = performance.now();
  work();
  return performance.now() - startMs;
}

export function check(wasDone: boolean, work: string): void {
  if (!wasDone) throw new Error(`the timed run did not have ${work}`);
}

/** `beforeLoad` is not timed. */
export function joinCosts(simulation: Simulation, beforeLoad?: () => void): Record<string, number> {
  const { bytes } = packState(simulation);
  const fiveTimes = (work: () => number): number => rounded(median(Array.from({ length: 5 }, work)), 1);
  const load = (): void => {
    const joiner = new Simulation(simulation.match);
    joiner.restore(unpackState(simulation.match.game, bytes));
    check(joiner.checksum() === simulation.checksum(), 'a joiner with the same state');
    joiner.dispose();
  };
  return {
    stateBytes: simulation.snapshot().byteLength,
    joinBytes: bytes.length,
    joinPackMs: fiveTimes(() => msFor(() => packState(simulation))),
    joinLoadMs: fiveTimes(() => (beforeLoad?.(), msFor(load))),
  };
}
