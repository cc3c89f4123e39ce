import type { Client } from '../../../shared/src/lockstep/client.ts';
import type { Guest } from '../../../shared/src/lockstep/guest.ts';
import type { Command } from '../../../shared/src/rules/commands.ts';
import type { Game } from '../../../shared/src/rules/game.ts';

interface Commands {
  send(type: string, values: object): void;
  pending(): Command[];
  onLost(listener: (command: Command) => void): void;
}

/** A view's commands. A replay checks them as a match does, and then loses them as a spectator's are lost. */
export function commandsOf(
  client: Client | Guest | undefined,
  { commandCodec }: Game,
  signal: AbortSignal,
): Commands {
  const listeners: ((command: Command) => void)[] = [];

  function lose(command: Command): void {
    if (signal.aborted) return;
    for (const listener of listeners) {
      try {
        listener(command);
      } catch (error) {
        // A faulty view must not break off the client's work.
        reportError(error);
      }
    }
  }

  if (client) signal.addEventListener('abort', (client.events as Guest['events']).on('commandLost', lose));
  return {
    send(type, values) {
      if (client) client.sendCommand(type, values);
      else lose(commandCodec.unpack(commandCodec.pack(type, values)));
    },
    pending: () => [...(client?.pendingCommands ?? [])],
    onLost: (listener) => void listeners.push(listener),
  };
}
