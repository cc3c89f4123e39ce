import type { Command } from '../../../shared/src/rules/commands.ts';
import type { GameHost } from './host.ts';

interface Commands {
  send(type: string, values: object): void;
  pending(): Command[];
  onLost(listener: (command: Command) => void): void;
}

/** A view's commands. A replay checks them as a match does, and then loses them as a spectator's are lost. */
export function commandsOf({ client, playback }: GameHost, signal: AbortSignal): Commands {
  const { commandCodec } = playback.match.game;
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

  if (client) signal.addEventListener('abort', client.events.on('commandLost', lose));
  return {
    send(type, values) {
      if (client) client.sendCommand(type, values);
      else lose(commandCodec.unpack(commandCodec.pack(type, values)));
    },
    pending: () => [...(client?.pendingCommands ?? [])],
    onLost: (listener) => void listeners.push(listener),
  };
}
