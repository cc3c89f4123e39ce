import type { Dial } from '../../../shared/src/lockstep/relay-connection.ts';
import { Relay } from '../../../shared/src/relay/relay.ts';
import type { Fingerprints } from '../../../shared/src/rules/fingerprints.ts';
import type { Game } from '../../../shared/src/rules/game.ts';
import { browserRandom } from './browser-random.ts';
import { PausableClock } from './pausable-clock.ts';

const PAUSED_POLL_MS = 20;

/** Runs the server's own relay inside the page until `signal` aborts, and returns the way to reach it. */
export function startOfflineRelay(
  games: readonly Game[],
  fingerprints: Fingerprints,
  signal: AbortSignal,
  clock: PausableClock = new PausableClock(),
): Dial {
  const relay = new Relay({
    games,
    fingerprints,
    random: browserRandom(),
    isOffline: true,
    loadStart: async (game, file) =>
      (await import('../../../shared/src/relay/start.ts')).startFrom(game, file, 'trusted'),
  });
  const advance = (): void => {
    if (signal.aborted) return;
    setTimeout(
      advance,
      clock.isPaused ? PAUSED_POLL_MS : Math.ceil(relay.advance(clock.now()) - clock.now()),
    );
  };
  advance();

  // As on a network, nothing arrives in the middle of the call that sent it.
  return ({ onOpen, onPacket, onClose }) => {
    const connection = relay.connect({
      send: (packet) => queueMicrotask(() => onPacket(packet, performance.now())),
      close: () => queueMicrotask(() => onClose(performance.now())),
    });
    queueMicrotask(() => onOpen(performance.now()));
    return {
      send: (packet) => queueMicrotask(() => connection.receive(packet, clock.now())),
      close: () => queueMicrotask(() => connection.disconnect()),
    };
  };
}
