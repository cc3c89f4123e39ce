import type { Recording } from '../lockstep/recorder.ts';
import { FRAME_WORD } from '../state/layout.ts';

/** The first and last frame of each stretch that was not recorded. */
export function gapsOf({ loads = [] }: Recording): [first: number, last: number][] {
  return loads.flatMap(({ afterFrame, state }) =>
    state[FRAME_WORD] > afterFrame ? [[afterFrame + 1, state[FRAME_WORD]]] : [],
  );
}
