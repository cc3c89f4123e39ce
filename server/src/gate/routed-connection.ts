import { decodeClientMessage, type Hello } from '../../../shared/src/protocol/messages.ts';
import { Refusal } from '../../../shared/src/protocol/problems.ts';
import type { Connection } from '../../../shared/src/relay/relay.ts';

/** An honest client sends next to nothing before it is let in. */
const MAX_WAITING_BYTES = 100_000;

/** Connects the client to where its hello belongs. It returns nothing if it has hung up instead. */
export type Route = (hello: Hello | undefined) => Promise<Connection | undefined>;

/** A connection that keeps its packets until the first of them has shown where they must go. */
export function routedConnection(route: Route, onError: (error: unknown) => void): Connection {
  const waiting: Uint8Array[] = [];
  let target: Connection | undefined;
  let waitingBytes = 0;
  let isOpen = true;

  async function follow(first: Uint8Array): Promise<void> {
    target = await route(readHello(first));
    if (!isOpen) return target?.disconnect();
    for (const packet of waiting.splice(0)) target?.receive(packet, performance.now());
  }

  return {
    receive(packet, nowMs) {
      try {
        if (target) target.receive(packet, nowMs);
        else if (waiting.length > 0 && (waitingBytes += packet.length) > MAX_WAITING_BYTES)
          throw new Refusal('TOO_MANY_MESSAGES');
        else if (waiting.push(packet) === 1) follow(packet).catch(onError);
      } catch (error) {
        onError(error);
      }
    },
    disconnect() {
      isOpen = false;
      target?.disconnect();
    },
  };
}

/** Undefined for anything else, which the relay will refuse with the reason. */
function readHello(packet: Uint8Array): Hello | undefined {
  try {
    const message = decodeClientMessage(packet);
    return message.type === 'hello' ? message : undefined;
  } catch {
    return undefined;
  }
}
