import { projectFingerprints } from '../../server/src/fingerprint.ts';
import { RawClient } from '../../server/src/testing/raw-client.ts';
import { type Greeting, makeHello } from '../../server/src/testing/socket-player.ts';
import { games } from '@lockstep-arena/shared/games/index.ts';
import { ByteReader } from '../../shared/src/protocol/bytes.ts';
import { COMMAND_WINDOW, type ServerMessage } from '../../shared/src/protocol/messages.ts';
import { PACKET_EVENT } from '../../shared/src/protocol/socket-parser.ts';
import { findGame } from '../../shared/src/relay/match-request.ts';
import type { Game } from '../../shared/src/rules/game.ts';
import type { PackedInput } from '../../shared/src/rules/input.ts';

/** A client that keeps its place in a room, but runs no rules, so it costs the machine next to nothing. */
export class Visitor {
  readonly game: Game;
  newestFrame = 0;
  /** The code of its refusal, if it is not let in. */
  readonly refusal: Promise<string | undefined>;
  /** The code of whatever has refused it, or ended its match. */
  problem: string | undefined;
  onFrame: (() => void) | undefined;
  private readonly raw: RawClient;
  private readonly waiters = new Map<string, (message: ServerMessage) => void>();
  private download = { receivedBytes: 0, totalBytes: 0 };
  private commandCount = 0;
  private takenCount = 0;

  /** A relay believes `address` if it trusts loopback as a proxy. */
  constructor(url: string, greeting: Greeting, address?: string) {
    const hello = makeHello({ games, fingerprints: projectFingerprints() }, greeting);
    this.game = findGame(games, hello.gameId);
    this.raw = new RawClient(url, address ? { extraHeaders: { 'x-forwarded-for': address } } : {});
    this.raw.socket.on(PACKET_EVENT, () =>
      this.raw.messages.splice(0).forEach((message) => this.take(message)),
    );
    this.raw.send(hello);
    const answer = Promise.race([this.next('welcome'), this.next('problem')]).then(() => this.problem);
    this.refusal = this.raw.connected.then((isConnected) =>
      isConnected ? answer : (this.problem = 'NO_CONNECTION'),
    );
    void this.raw.ended.then(() => (this.problem ??= 'DISCONNECTED'));
  }

  press(packed: PackedInput): void {
    const { newestFrame } = this;
    this.raw.send({ type: 'input', sequence: newestFrame % 256, newestFrame, packed });
  }

  /** Left unsent if the relay's window is full, as it is when this process has stalled and meets many frames at once. */
  command(type: string, values: object): void {
    const packed = this.game.commandCodec.pack(type, values);
    const waiting = this.commandCount + 1 - this.takenCount;
    if (waiting > COMMAND_WINDOW.count || waiting * packed.length > COMMAND_WINDOW.bytes) return;
    this.raw.send({ type: 'command', number: ++this.commandCount, packed });
  }

  /** Reports a false checksum for a frame that has just closed. The relay can object once its referee has run that frame. */
  async measureLagMs(): Promise<number> {
    await this.next('frames');
    const startMs = performance.now();
    this.raw.send({ type: 'checksums', roundTripMs: 0, firstFrame: this.newestFrame, checksums: [1] });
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

  leave(): void {
    this.raw.send({ type: 'leave' });
    this.hangUp();
  }

  private next(type: ServerMessage['type']): Promise<ServerMessage> {
    return new Promise((resolve) => this.waiters.set(type, resolve));
  }

  private take(message: ServerMessage): void {
    if (message.type === 'state') this.download = { receivedBytes: 0, totalBytes: message.byteCount };
    if (message.type === 'piece')
      this.raw.send({ type: 'receipt', byteCount: (this.download.receivedBytes += message.bytes.length) });
    if (message.type === 'tally') this.takenCount = message.count;
    if (message.type === 'problem') this.problem = message.code;
    if (message.type === 'frames') this.takeFrame(new ByteReader(message.bytes).varint());
    this.waiters.get(message.type)?.(message);
  }

  private takeFrame(number: number): void {
    // A joiner is also sent older frames.
    if (number <= this.newestFrame) return;
    this.newestFrame = number;
    if (number % this.game.framesPerSecond === 0)
      this.raw.send({ type: 'checksums', roundTripMs: 0, firstFrame: 1, checksums: [] });
    this.onFrame?.();
  }
}
