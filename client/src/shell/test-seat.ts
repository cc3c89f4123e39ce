// `window.lockstepSeat`: lets a test play the local seat with the game's own input and commands, rather than with keys.
import type { Client } from '../../../shared/src/lockstep/client.ts';
import type { Game } from '../../../shared/src/rules/game.ts';
import type { FieldValue } from '../../../shared/src/state/fields.ts';
import type { Screen } from './match/match-screen.ts';

export interface TestSeat {
  /** Holds this input until the next call, or until the controls change. A field that is left out is neutral. */
  input(values: Readonly<Record<string, FieldValue>>): void;
  /** Sends a command, as `view.send` does. */
  send(type: string, values: object): void;
}

declare global {
  interface Window {
    readonly lockstepSeat: TestSeat;
  }
}

export function installTestSeat(screen: () => Screen): void {
  function seated(): { client: Client; game: Game } {
    const shown = screen();
    const client = shown.name === 'match' ? shown.match.client : undefined;
    if (!client?.playback || client.seat === undefined)
      throw new Error('This page has no seat in a live match.');
    return { client, game: client.playback.match.game };
  }

  const seat: TestSeat = {
    input(values) {
      const { client, game } = seated();
      client.setInput(game.inputCodec.pack(values), performance.now());
    },
    send: (type, values) => seated().client.sendCommand(type, values),
  };
  Object.defineProperty(window, 'lockstepSeat', { value: Object.freeze(seat), enumerable: true });
}
