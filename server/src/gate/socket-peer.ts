import { isTooBig, MAX_TICKET_BYTES } from '../../../shared/src/protocol/messages.ts';
import { Refusal } from '../../../shared/src/protocol/problems.ts';
import { Allowance } from '../../../shared/src/relay/allowance.ts';
import { type Peer, refuse } from '../../../shared/src/relay/peer.ts';
import type { Connection } from '../../../shared/src/relay/relay.ts';
import type { Socket } from 'socket.io';
import type { Monitor } from '../monitoring/monitor.ts';
import type { Settings } from '../config/settings.ts';
import { readDirectly } from './direct-read.ts';
import { writeDirectly } from './direct-write.ts';

/** After a stall, all that a client sent meanwhile arrives at once. */
const BURST_SECONDS = 10;
const HELLO_TIMEOUT_MS = 10_000;
/** About what the objects round a waiting packet weigh. */
const PACKET_OVERHEAD_BYTES = 200;
/** What a socket.io client sends as it disconnects. */
const GOODBYE = '1';

export interface PeerContext {
  readonly settings: Settings;
  readonly monitor: Monitor;
  readonly readsTickets: boolean;
  connect(peer: Peer): Connection;
}

/**
 * One client's socket, held to the limits. Packets pass straight through socket.io's underlying
 * connection, which spares each one an encoder, an event and a turn of the event loop.
 */
export class SocketPeer implements Peer {
  readonly address: string;
  private readonly socket: Socket;
  private readonly context: PeerContext;
  private readonly connection: Connection;
  private readonly messages: Allowance;
  private helloTimer: NodeJS.Timeout | undefined;
  private unsentBytes = 0;
  private largestUnsentBytes = 0;

  constructor(socket: Socket, address: string, context: PeerContext) {
    this.socket = socket;
    this.address = address;
    this.context = context;
    this.messages = new Allowance(
      context.settings.MAX_MESSAGES_PER_SECOND * BURST_SECONDS,
      BURST_SECONDS * 1000,
    );
    this.connection = context.connect(this);
    this.helloTimer = setTimeout(() => this.drop('NO_HELLO'), HELLO_TIMEOUT_MS);
    socket.conn.on('data', (data: Buffer | string) => this.receive(data));
    readDirectly(socket.conn, (packet) => this.receive(packet));
    socket.on('disconnect', () => {
      clearTimeout(this.helloTimer);
      this.connection.disconnect();
    });
  }

  send(packet: Uint8Array): void {
    const { conn } = this.socket;
    this.context.monitor.metrics.bytes.sent += packet.length;
    if (writeDirectly(conn, packet)) return;
    if (conn['writeBuffer'].length === 0) this.unsentBytes = this.largestUnsentBytes = 0;
    this.unsentBytes += packet.length + PACKET_OVERHEAD_BYTES;
    // The largest packet is not counted, so that a state of any size can pass.
    this.largestUnsentBytes = Math.max(this.largestUnsentBytes, packet.length);
    if (this.unsentBytes - this.largestUnsentBytes > this.context.settings.MAX_UNSENT_BYTES)
      return this.drop('NOT_READING');
    conn.write(packet);
  }

  close(): void {
    this.socket.disconnect(true);
  }

  private receive(data: Buffer | string): void {
    const { settings, monitor, readsTickets } = this.context;
    const nowMs = performance.now();
    const maxBytes = settings.MAX_MESSAGE_BYTES + (this.helloTimer && readsTickets ? MAX_TICKET_BYTES : 0);
    clearTimeout(this.helloTimer);
    this.helloTimer = undefined;
    monitor.metrics.bytes.received += data.length;
    if (data === GOODBYE) return this.close();
    if (isTooBig(typeof data === 'string' ? Buffer.from(data) : data, maxBytes))
      return this.refuse(new Refusal('MESSAGE_TOO_BIG'));
    if (typeof data === 'string')
      return this.refuse(new Refusal('BAD_MESSAGE', '(It is not one packet of bytes.)'));
    if (!this.messages.take(nowMs)) return this.refuse(new Refusal('TOO_MANY_MESSAGES'));
    try {
      this.connection.receive(data, nowMs);
    } catch (error) {
      monitor.log.error({ err: error }, 'message failed');
      this.refuse(new Refusal('RELAY_FAULT'));
    }
  }

  private refuse(refusal: Refusal): void {
    this.context.monitor.countRefusal(refusal.code, this.address);
    refuse(this, refusal);
  }

  /** Hangs up without a word, and without waiting for what is unsent. */
  private drop(reason: string): void {
    if (this.socket.disconnected) return;
    this.context.monitor.countRefusal(reason, this.address);
    this.socket.conn.close(true);
  }
}
