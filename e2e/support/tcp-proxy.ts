import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Server, type Socket } from 'node:net';

/** A loopback TCP proxy that can stall or cut the connection. A browser's own offline mode leaves WebSockets open. */
export class TcpProxy {
  private readonly server: Server;
  private readonly sockets = new Set<Socket>();
  private condition: 'open' | 'stalled' | 'cut' = 'open';

  private constructor(targetPort: number) {
    this.server = createServer((near) => {
      if (this.condition === 'cut') return void near.destroy();
      const far = connect(targetPort, '127.0.0.1');
      this.forward(near, far);
      this.forward(far, near);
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

  /** Holds back every byte, and tells neither side. */
  stall(): void {
    this.condition = 'stalled';
    for (const socket of this.sockets) socket.pause();
  }

  /** Ends every connection, and refuses new ones. */
  cut(): void {
    this.condition = 'cut';
    for (const socket of this.sockets) socket.destroy();
  }

  restore(): void {
    this.condition = 'open';
    for (const socket of this.sockets) socket.resume();
  }

  async close(): Promise<void> {
    this.cut();
    await once(this.server.close(), 'close');
  }

  private forward(from: Socket, to: Socket): void {
    this.sockets.add(from);
    from.setNoDelay().on('data', (chunk) => to.write(chunk));
    from.on('error', () => to.destroy());
    from.on('close', () => {
      this.sockets.delete(from);
      to.end();
    });
    if (this.condition === 'stalled') from.pause();
  }
}
