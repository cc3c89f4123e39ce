// Only the dev server runs rules in the relay's own process.
import { decodeFrames } from '../../../shared/src/protocol/frame-codec.ts';
import { type PackedState, unpackState } from '../../../shared/src/protocol/state-codec.ts';
import type { Room } from '../../../shared/src/relay/room.ts';
import { RulesError, Simulation } from '../../../shared/src/rules/simulation.ts';
import { encodeSave } from '../../../shared/src/saves/save-file.ts';

/** Runs a room's log on from `state`, up to `lastFrame` or to just before a throw. Undefined if no frame ran. */
export function lastGoodSave(
  room: Room,
  state: PackedState | undefined,
  lastFrame: number,
): Uint8Array | undefined {
  const { game, log, options } = room;
  if (lastFrame <= 0) return undefined;
  let simulation: Simulation | undefined;
  try {
    simulation = new Simulation(options.match, undefined, state && unpackState(game, state.bytes));
    for (const frame of decodeFrames(game, log.after(simulation.frame, lastFrame))) simulation.step(frame);
    return encodeSave(simulation);
  } catch (error) {
    if (!(error instanceof RulesError)) throw error;
    // A throw leaves half of a frame behind, so the good ones are run again.
    const goodFrame = error.frame - 1;
    return goodFrame >= (state?.frame ?? 0) ? lastGoodSave(room, state, goodFrame) : undefined;
  } finally {
    simulation?.dispose();
  }
}
