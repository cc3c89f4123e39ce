import type { Recording } from '../../../shared/src/lockstep/recorder.ts';

/** What the inspector gets from the page's side of the dev server, which fills it in. */
export const editing: {
  /** What this tab played before the last edit. */
  earlier?: Recording | undefined;
  /** Has the whole room go on from a save of today's rules. */
  goOnFrom?(file: Uint8Array, endsPause: boolean): void;
} = {};
