import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Server, type Socket } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';

/** Connections take turns on a limited network, a packet each. */
const PACKET_BYTES = 1400;
/** A timer that fires this late costs no bandwidth. */
const TIMER_SLACK_MS = 20;

/** One direction of a network, which all connections share. */
class Lane {
  bitsPerSecond = Infinity;
  private freeAtMs = 0;

  async carry(bytes: Buffer, to: Socket): Promise<void> {
    for (let start = 0; start < bytes.length && !to.destroyed; start += PACKET_BYTES) {
      const packet = bytes.subarray(start, start + PACKET_BYTES);
      const nowMs = performance.now();
      this.freeAtMs =
        Math.max(this.freeAtMs, nowMs - TIMER_SLACK_MS) + (packet.length * 8000) / this.bitsPerSecond;
      if (this.freeAtMs > nowMs) await delay(this.freeAtMs - nowMs);
      to.write(packet);
    }
  }
}

/** A loopback TCP proxy that plays a bad network. A browser's own offline mode leaves WebSockets open. */
export class TcpProxy {
  private readonly server: Server;
  private readonly sockets = new Set<Socket>();
  private readonly clients = new Set<Socket>();
  private readonly swallowed = new WeakSet<Socket>();
  /** Sockets that are not read until their last bytes have crossed a limited network. */
  private readonly waiting = new WeakSet<Socket>();
  private readonly up = new Lane();
  private readonly down = new Lane();
  private condition: 'open' | 'stalled' | 'cut' | 'swallowing' = 'open';

  private constructor(targetPort: number) {
    this.server = createServer((near) => {
      if (this.condition === 'cut') return void near.destroy();
      this.clients.add(near.once('close', () => this.clients.delete(near)));
      if (this.condition === 'swallowing')
        return void this.swallowed.add(near.on('error', () => {}).resume());
      const far = connect(targetPort, '127.0.0.1');
      this.forward(near, far, this.up);
      this.forward(far, near, this.down);
    });
  }

  static async start(targetUrl: string): Promise<TcpProxy> {
    const proxy = new TcpProxy(Number(new URL(targetUrl).port));
    await once(proxy.server.listen(0, '127.0.0.1'), 'listening');
    return proxy;
  }

  get url(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/`;
  }

  /** How many swallowed connections their clients still hold open. */
  get swallowedCount(): number {
    return [...this.clients].filter((socket) => this.swallowed.has(socket)).length;
  }

  /** Holds back every byte, and tells neither side. */
  stall(): void {
    this.condition = 'stalled';
    for (const socket of this.sockets) socket.pause();
  }

  /** Ends every connection, and refuses new ones. */
  cut(): void {
    this.condition = 'cut';
    for (const socket of [...this.sockets, ...this.clients]) socket.destroy();
  }

  /** Every connection, open now or accepted before `restore`, stays open and is never answered again. */
  swallow(): void {
    this.condition = 'swallowing';
    for (const socket of this.sockets) this.swallowed.add(socket.resume());
  }

  /** Ends a stall, a cut or the swallowing of new connections. A bandwidth limit stays. */
  restore(): void {
    this.condition = 'open';
    for (const socket of this.sockets) if (!this.waiting.has(socket)) socket.resume();
  }

  /** All connections share this much in each direction. `Infinity` lifts the limit. */
  limitBandwidth(bitsPerSecond: number): void {
    this.up.bitsPerSecond = this.down.bitsPerSecond = bitsPerSecond;
  }

  async close(): Promise<void> {
    this.cut();
    await once(this.server.close(), 'close');
  }

  private forward(from: Socket, to: Socket, lane: Lane): void {
    let carried = Promise.resolve();
    this.sockets.add(from);
    from.setNoDelay().on('data', (chunk: Buffer) => {
      if (this.swallowed.has(from)) return;
      if (lane.bitsPerSecond === Infinity) return void to.write(chunk);
      this.waiting.add(from.pause());
      carried = carried.then(async () => {
        await lane.carry(chunk, to);
        this.waiting.delete(from);
        if (this.condition !== 'stalled') from.resume();
      });
    });
    from.on('error', () => this.swallowed.has(from) || to.destroy());
    from.on('close', () => {
      this.sockets.delete(from);
      if (!this.swallowed.has(from)) void carried.then(() => to.end());
    });
    if (this.condition === 'stalled') from.pause();
  }
}
