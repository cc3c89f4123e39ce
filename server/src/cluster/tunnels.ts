import { ByteReader, ByteWriter } from '../../../shared/src/protocol/bytes.ts';
import type { Peer } from '../../../shared/src/relay/peer.ts';
import type { Connection } from '../../../shared/src/relay/relay.ts';

/** The first three go from the relay that has the client's socket to the owner, and the others back. */
const RECORD = { open: 0, up: 1, disconnect: 2, down: 3, close: 4 } as const;
const NOTHING = new Uint8Array();

type Who = Omit<Peer, 'send' | 'close'>;

/** The connections that pass between this relay and one other, in both directions. */
export class Tunnels {
  /** Clients here, whose rooms are there. */
  private readonly outgoing = new Map<number, Peer>();
  /** Clients there, whose rooms are here. */
  private readonly incoming = new Map<number, Connection>();
  private readonly ownId: string;
  private readonly send: (message: Uint8Array) => void;
  private readonly accept: (peer: Peer) => Connection;
  private outbox: ByteWriter | undefined;
  private lastId = 0;

  constructor(ownId: string, send: (message: Uint8Array) => void, accept: (peer: Peer) => Connection) {
    this.ownId = ownId;
    this.send = send;
    this.accept = accept;
  }

  /** Connects a client here to the other relay. */
  connect(peer: Peer): Connection {
    const id = ++this.lastId;
    this.outgoing.set(id, peer);
    const { address, playerId, fixedName, hasExpiredTicket } = peer;
    const who: Who = { address, playerId, fixedName, hasExpiredTicket };
    this.write(RECORD.open, id, Buffer.from(JSON.stringify(who)));
    return {
      receive: (packet) => this.write(RECORD.up, id, packet),
      disconnect: () => {
        if (this.outgoing.delete(id)) this.write(RECORD.disconnect, id);
      },
    };
  }

  /** Takes a message from the other relay, after the id that it begins with. */
  read(message: ByteReader, nowMs: number): void {
    while (message.remaining > 0) {
      const [record, id, bytes] = [message.byte(), message.varint(), message.bytes(message.varint())];
      if (record === RECORD.open) this.open(id, JSON.parse(Buffer.from(bytes).toString()));
      else if (record === RECORD.up) this.incoming.get(id)?.receive(bytes, nowMs);
      else if (record === RECORD.down) this.outgoing.get(id)?.send(bytes);
      else if (record === RECORD.close) this.outgoing.get(id)?.close();
      else this.disconnect(id);
    }
  }

  /** Hangs up on every client, which makes each dial again. */
  close(): void {
    for (const peer of this.outgoing.values()) peer.close();
    for (const id of this.incoming.keys()) this.hangUp(id);
    this.flush();
  }

  private open(id: number, who: Who): void {
    const send = (packet: Uint8Array): void => this.write(RECORD.down, id, packet);
    this.incoming.set(id, this.accept({ send, close: () => this.hangUp(id), ...who }));
  }

  private hangUp(id: number): void {
    this.write(RECORD.close, id);
    this.disconnect(id);
  }

  private disconnect(id: number): void {
    this.incoming.get(id)?.disconnect();
    this.incoming.delete(id);
  }

  /** All that is written in one turn of the event loop goes as one message. */
  private write(record: number, id: number, bytes: Uint8Array = NOTHING): void {
    if (!this.outbox) setImmediate(() => this.flush());
    this.outbox ??= new ByteWriter().text(this.ownId);
    this.outbox.byte(record).varint(id).varint(bytes.length).bytes(bytes);
  }

  private flush(): void {
    if (this.outbox) this.send(this.outbox.finish());
    this.outbox = undefined;
  }
}
