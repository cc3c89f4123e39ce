// Only the referee and the client look inside a state. To the relay and to Redis it is just bytes.
import { deflateSync } from 'fflate';
import type { Simulation } from '../rules/simulation.ts';
import { ByteWriter } from './bytes.ts';

export { maxStateBytes, unpackState } from './unpack-state.ts';

/** A match's state after one frame, compressed. */
export interface PackedState {
  readonly frame: number;
  readonly bytes: Uint8Array;
}

export function packState(simulation: Simulation): PackedState {
  const plain = new ByteWriter().words(simulation.snapshot()).finish();
  // On an engine's floats, more effort takes three times as long and saves little.
  const level = simulation.store.layout.hasAttachments ? 3 : 6;
  return { frame: simulation.frame, bytes: deflateSync(plain, { level }) };
}
