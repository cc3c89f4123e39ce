import type { Hello } from '../../../shared/src/protocol/messages.ts';
import { type Peer, refuse } from '../../../shared/src/relay/peer.ts';
import type { Connection } from '../../../shared/src/relay/relay.ts';
import type { Monitor } from '../monitoring/monitor.ts';
import type { Quotas } from './quotas.ts';
import { routedConnection } from './routed-connection.ts';

export interface LimitContext {
  readonly quotas: Quotas;
  readonly monitor: Monitor;
  /** Whether the tab with this token has a seat in this room, on any relay. */
  holdsSeat(roomCode: string, token: string): Promise<boolean>;
}

/** Holds a client to the quotas. That waits for its hello, which shows whether it is coming back to a seat. */
export function limitedConnection(
  peer: Peer,
  { quotas, monitor, holdsSeat }: LimitContext,
  enter: () => Connection,
): Connection {
  const { address } = peer;
  const isLetBack = async ({ roomCode, token, spectate }: Hello): Promise<boolean> =>
    roomCode !== undefined &&
    !spectate &&
    (await holdsSeat(roomCode, token)) &&
    quotas.reenter(address, token, performance.now());

  return routedConnection(
    async (hello) => {
      const refusal = quotas.enter(address, performance.now());
      if (refusal && !(hello && (await isLetBack(hello)))) throw refusal;
      const inner = enter();
      return {
        receive: (packet, nowMs) => inner.receive(packet, nowMs),
        disconnect() {
          quotas.leave(address, performance.now());
          inner.disconnect();
        },
      };
    },
    (error) => refuse(peer, monitor.refusalFor(error, address)),
  );
}
