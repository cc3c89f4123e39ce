// `window.lockstepSeat`: lets a test play the local seat with the game's own input, rather than with keys.
import type { FieldValue } from '@lockstep-arena/shared/state/fields.ts';
import type { Screen } from './screen.ts';

export interface TestSeat {
  /** Holds this input until the next call, or until the controls change. A field that is left out is neutral. */
  input(values: Readonly<Record<string, FieldValue>>): void;
}

declare global {
  interface Window {
    readonly lockstepSeat: TestSeat;
  }
}

export function installTestSeat(screen: () => Screen): void {
  const seat: TestSeat = {
    input(values) {
      const shown = screen();
      const client = shown.name === 'match' ? shown.match.client : undefined;
      if (!client?.playback || client.seat === undefined)
        throw new Error('This page has no seat in a live match.');
      client.setInput(client.playback.match.game.inputCodec.pack(values), performance.now());
    },
  };
  Object.defineProperty(window, 'lockstepSeat', { value: Object.freeze(seat), enumerable: true });
}
