import { type Hello, isTooBig } from '../../../shared/src/protocol/messages.ts';
import { Refusal } from '../../../shared/src/protocol/problems.ts';
import { Allowance } from '../../../shared/src/relay/allowance.ts';
import { type Peer, refuse } from '../../../shared/src/relay/peer.ts';
import type { Connection } from '../../../shared/src/relay/relay.ts';
import type { Socket } from 'socket.io';
import type { Settings } from '../config/settings.ts';
import type { Monitor } from '../monitoring/monitor.ts';
import { readDirectly } from './direct-read.ts';
import { writeDirectly } from './direct-write.ts';
import { RoutedConnection } from './routed-connection.ts';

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
  /** How much larger than other messages a hello may be. */
  readonly extraHelloBytes: number;
  /** Leads to the relay that has the room which the hello asks for. */
  connect(peer: Peer, hello: Hello): Promise<Connection | undefined>;
}

/**
 * One client's socket, held to the limits: `receive` takes its packets to the relay, and `send` brings the room's.
 * They pass straight through socket.io's underlying connection, which spares each one an encoder, an event and a
 * turn of the event loop.
 */
export class SocketPeer implements Peer {
  readonly address: string;
  private readonly socket: Socket;
  private readonly settings: Settings;
  private readonly monitor: Monitor;
  private readonly connection: Connection;
  private readonly messages: Allowance;
  /** Until the first packet. */
  private helloTimer: NodeJS.Timeout | undefined;
  private maxBytes: number;
  private unsentBytes = 0;
  private largestUnsentBytes = 0;

  constructor(socket: Socket, address: string, { settings, monitor, extraHelloBytes, connect }: PeerContext) {
    this.socket = socket;
    this.address = address;
    this.settings = settings;
    this.monitor = monitor;
    this.connection = new RoutedConnection(this, monitor, (hello) => connect(this, hello));
    this.messages = new Allowance(settings.MAX_MESSAGES_PER_SECOND * BURST_SECONDS, BURST_SECONDS * 1000);
    this.helloTimer = setTimeout(() => this.drop('NO_HELLO'), HELLO_TIMEOUT_MS);
    this.maxBytes = settings.MAX_MESSAGE_BYTES + extraHelloBytes;

    readDirectly(socket.conn, (packet) => this.receive(packet));
    socket.conn.on('data', (data: Buffer | string) =>
      typeof data === 'string' ? this.receiveText(data) : this.receive(data),
    );
    socket.on('disconnect', () => {
      clearTimeout(this.helloTimer);
      this.connection.disconnect();
    });
  }

  private receive(packet: Buffer): void {
    const nowMs = performance.now();
    this.monitor.metrics.bytes.received += packet.length;
    if (isTooBig(packet, this.maxBytes)) return this.refuse(new Refusal('MESSAGE_TOO_BIG'));
    if (!this.messages.take(nowMs)) return this.refuse(new Refusal('TOO_MANY_MESSAGES'));
    if (this.helloTimer) this.stopAwaitingHello();
    this.connection.receive(packet, nowMs);
  }

  /** The protocol has none. */
  private receiveText(text: string): void {
    this.monitor.metrics.bytes.received += text.length;
    if (text === GOODBYE) this.close();
    else if (Buffer.byteLength(text) > this.maxBytes) this.refuse(new Refusal('MESSAGE_TOO_BIG'));
    else this.refuse(new Refusal('BAD_MESSAGE', '(It is not one packet of bytes.)'));
  }

  private stopAwaitingHello(): void {
    clearTimeout(this.helloTimer);
    this.helloTimer = undefined;
    this.maxBytes = this.settings.MAX_MESSAGE_BYTES;
  }

  send(packet: Uint8Array): void {
    this.monitor.metrics.bytes.sent += packet.length;
    if (!writeDirectly(this.socket.conn, packet)) this.enqueue(packet);
  }

  /** The usual way through socket.io. Packets wait there, so a client that does not read them is dropped. */
  private enqueue(packet: Uint8Array): void {
    const { conn } = this.socket;
    if (conn['writeBuffer'].length === 0) this.unsentBytes = this.largestUnsentBytes = 0;
    this.unsentBytes += packet.length + PACKET_OVERHEAD_BYTES;
    // The largest packet is not counted, so that a state of any size can pass.
    this.largestUnsentBytes = Math.max(this.largestUnsentBytes, packet.length);
    if (this.unsentBytes - this.largestUnsentBytes > this.settings.MAX_UNSENT_BYTES) this.drop('NOT_READING');
    else conn.write(packet);
  }

  close(): void {
    this.socket.disconnect(true);
  }

  private refuse(refusal: Refusal): void {
    this.monitor.countRefusal(refusal.code, this.address);
    refuse(this, refusal);
  }

  /** Hangs up without a word, and without waiting for what is unsent. */
  private drop(reason: string): void {
    if (this.socket.disconnected) return;
    this.monitor.countRefusal(reason, this.address);
    this.socket.conn.close(true);
  }
}
