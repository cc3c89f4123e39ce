import { RawClient } from '@lockstep-arena/server/testing/raw-client.ts';
import { type Greeting, makeHello } from '@lockstep-arena/server/testing/socket-player.ts';
import { decodeFrames } from '@lockstep-arena/shared/protocol/frame-codec.ts';
import type { ServerMessage } from '@lockstep-arena/shared/protocol/messages.ts';
import { PACKET_EVENT } from '@lockstep-arena/shared/protocol/socket-parser.ts';
import { game, RULES } from './load.ts';

/** A client that keeps its place in a room, but runs no rules, so it costs the machine next to nothing. */
export class Visitor {
  newestFrame = 0;
  /** The code of its refusal, if it is not let in. */
  readonly refusal: Promise<string | undefined>;
  private readonly raw: RawClient;
  private readonly waiters = new Map<string, (message: ServerMessage) => void>();
  private download = { receivedBytes: 0, totalBytes: 0 };

  constructor(url: string, greeting: Greeting) {
    this.raw = new RawClient(url);
    this.raw.socket.on(PACKET_EVENT, () =>
      this.raw.messages.splice(0).forEach((message) => this.take(message)),
    );
    this.raw.send(makeHello(RULES, greeting));
    this.refusal = Promise.race([this.next('welcome'), this.next('problem')]).then((message) =>
      message.type === 'problem' ? message.code : undefined,
    );
  }

  /** Reports a false checksum for a frame that has just closed. The relay can object once its referee has run that frame. */
  async measureLagMs(): Promise<number> {
    await this.next('frames');
    const startMs = performance.now();
    this.raw.send({ type: 'report', roundTripMs: 0, firstFrame: this.newestFrame, checksums: [1] });
    await this.next('desync');
    return performance.now() - startMs;
  }

  /** From asking for the present state until its last piece. */
  async measureRepairMs(): Promise<number> {
    const startMs = performance.now();
    this.raw.send({ type: 'repair', atLeastFrame: this.newestFrame });
    do await this.next('piece');
    while (this.download.receivedBytes < this.download.totalBytes);
    return performance.now() - startMs;
  }

  /** Without giving up the seat, so the room stays open. */
  hangUp(): void {
    this.raw.socket.close();
  }

  private next(type: ServerMessage['type']): Promise<ServerMessage> {
    return new Promise((resolve) => this.waiters.set(type, resolve));
  }

  private take(message: ServerMessage): void {
    if (message.type === 'state') this.download = { receivedBytes: 0, totalBytes: message.byteCount };
    if (message.type === 'piece')
      this.raw.send({ type: 'receipt', byteCount: (this.download.receivedBytes += message.bytes.length) });
    if (message.type === 'frames') {
      this.newestFrame = decodeFrames(game, message.bytes).at(-1)?.number ?? this.newestFrame;
      if (this.newestFrame % game.framesPerSecond === 0)
        this.raw.send({ type: 'report', roundTripMs: 0, firstFrame: 1, checksums: [] });
    }
    this.waiters.get(message.type)?.(message);
  }
}
