import { CHAT_BURST } from '../../../shared/src/protocol/chat.ts';
import { encodeMessage, type Rename } from '../../../shared/src/protocol/messages.ts';
import { renameIn } from '../../../shared/src/protocol/read-client.ts';
import { Allowance } from '../../../shared/src/relay/allowance.ts';
import { decline, type Peer } from '../../../shared/src/relay/peer.ts';
import type { Connection } from '../../../shared/src/relay/relay.ts';

/** Holds each rename back until `check` gives the name to pass on, or nothing. Other packets do not wait. */
export function checkedRenames(
  peer: Peer,
  inner: Connection,
  check: (name: string) => Promise<string | undefined>,
  onError: (error: unknown) => void,
): Connection {
  const allowance = new Allowance(CHAT_BURST, CHAT_BURST * 1000);
  let newest: Rename | undefined;

  async function pass(rename: Rename, nowMs: number): Promise<void> {
    if (!allowance.take(nowMs)) return decline(peer, 'RENAME_TOO_FAST', rename.name, rename.number);
    newest = rename;
    const name = await check(rename.name);
    if (newest !== rename) return;
    if (name === undefined) decline(peer, 'NAME_BLOCKED', rename.name, rename.number);
    else inner.receive(encodeMessage({ ...rename, name }), performance.now());
  }

  return {
    receive(packet, nowMs) {
      const rename = readRename(packet);
      if (rename) pass(rename, nowMs).catch(onError);
      else inner.receive(packet, nowMs);
    },
    disconnect() {
      newest = undefined;
      inner.disconnect();
    },
  };
}

/** The relay refuses what cannot be read, with the reason. */
function readRename(packet: Uint8Array): Rename | undefined {
  try {
    return renameIn(packet);
  } catch {
    return undefined;
  }
}
