import { socketDial } from '../../../client/src/net/socket-dial.ts';
import { makeHello } from '../../../server/src/testing/socket-player.ts';
import type { Transport } from '../../../shared/src/lockstep/relay-connection.ts';
import { Random } from '../../../shared/src/math/random.ts';
import { ByteReader } from '../../../shared/src/protocol/bytes.ts';
import { decodeFrames } from '../../../shared/src/protocol/frame-codec.ts';
import {
  type ClientMessage,
  decodeServerMessage,
  encodeMessage,
  type Hello,
} from '../../../shared/src/protocol/messages.ts';
import { Simulation } from '../../../shared/src/rules/simulation.ts';
import { game, type LoadRoom, newCode, RULES } from './load.ts';

const CHECKSUMS_KEPT = 256;
const random = Random.fromSeed(1);

interface Player {
  readonly hello: Hello;
  readonly transport: Transport;
  newestFrame: number;
  reportedFrame: number;
  /** Of the state that it was sent to join, which it confirms but has no use for. */
  stateBytes: number;
  isPlaying: boolean;
}

/**
 * Real socket.io clients that send what a page sends: inputs, and true checksums once a second.
 * They share one simulation, or the load would cost many times what it measures.
 */
export class RelayRoom implements LoadRoom {
  inputCount = 0;
  fault: string | undefined;
  private readonly url: string;
  private readonly greeting: Pick<Hello, 'roomCode' | 'choices'>;
  private readonly players: Player[] = [];
  private readonly checksums = new Uint32Array(CHECKSUMS_KEPT);
  private simulation: Simulation | undefined;
  private isClosed = false;

  /** The first player makes the room through `url`, and the others then come through `othersUrl`. */
  constructor(url: string, choices: Hello['choices'], othersUrl: string = url) {
    this.url = othersUrl;
    this.greeting = { roomCode: newCode(), choices };
    this.players.push(this.connect(url, makeHello(RULES, this.greeting)));
  }

  get isFull(): boolean {
    return this.players.filter(({ isPlaying }) => isPlaying).length === game.seats;
  }

  /** One player leaves, and a stranger takes the seat once it is free. */
  replacePlayer(index: number): void {
    if (!this.players[index]?.isPlaying) return;
    this.hangUp(this.players[index], true);
    setTimeout(() => {
      if (!this.isClosed) this.players[index] = this.connect(this.url, makeHello(RULES, this.greeting));
    }, 2000);
  }

  reloadPlayer(index: number): void {
    if (!this.players[index]?.isPlaying) return;
    this.hangUp(this.players[index], false);
    this.players[index] = this.connect(this.url, this.players[index].hello);
  }

  close(): void {
    this.isClosed = true;
    for (const player of this.players) this.hangUp(player, true);
  }

  private connect(url: string, hello: Hello): Player {
    const transport = socketDial(url)({
      onOpen: () => send(player, hello),
      onPacket: (packet) => this.receive(player, packet),
      onClose: () => (this.fault ??= 'a connection was lost'),
    });
    const player = { hello, transport, newestFrame: 0, reportedFrame: 0, stateBytes: 0, isPlaying: false };
    return player;
  }

  private hangUp(player: Player, givesUpSeat: boolean): void {
    if (givesUpSeat) send(player, { type: 'leave' });
    player.isPlaying = false;
    player.transport.close();
  }

  private receive(player: Player, packet: Uint8Array): void {
    const message = decodeServerMessage(packet);
    if (message.type === 'frames') return this.takeFrame(player, message.bytes);
    if (message.type === 'piece')
      send(player, { type: 'receipt', byteCount: (player.stateBytes += message.bytes.length) });
    if (message.type === 'problem') this.fault ??= message.code;
    if (message.type === 'desync') this.fault ??= 'a desync';
    if (message.type !== 'welcome') return;
    player.newestFrame = player.reportedFrame = message.newestFrame;
    this.simulation ??= new Simulation({ game, settings: message.settings, seed: message.seed });
    while (this.players.length < game.seats)
      this.players.push(this.connect(this.url, makeHello(RULES, this.greeting)));
  }

  private takeFrame(player: Player, bytes: Uint8Array): void {
    const { simulation, checksums } = this;
    const number = new ByteReader(bytes).varint();
    // A joiner is first sent the frames that it missed, which the room has simulated already.
    if (!simulation || number <= player.newestFrame) return;
    player.newestFrame = number;
    player.isPlaying = true;
    const packed = random.bits() % game.inputCodec.valueCount;
    send(player, { type: 'input', sequence: number % 256, newestFrame: number, packed });
    this.inputCount++;
    if (number === simulation.frame + 1) {
      simulation.step(decodeFrames(game, bytes)[0]);
      checksums[number % CHECKSUMS_KEPT] = simulation.checksum();
    }
    const length = Math.min(number, simulation.frame) - player.reportedFrame;
    if (length < game.framesPerSecond) return;
    const firstFrame = player.reportedFrame + 1;
    const reported = Array.from({ length }, (_, index) => checksums[(firstFrame + index) % CHECKSUMS_KEPT]);
    player.reportedFrame += length;
    send(player, { type: 'checksums', roundTripMs: 40, firstFrame, checksums: reported });
  }
}

function send({ transport }: Player, message: ClientMessage): void {
  transport.send(encodeMessage(message));
}
