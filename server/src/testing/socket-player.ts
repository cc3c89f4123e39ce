import { randomBytes } from 'node:crypto';
import { socketDial } from '../../../client/src/net/socket-dial.ts';
import { Client, type ClientOptions } from '../../../shared/src/lockstep/client.ts';
import type { Dial } from '../../../shared/src/lockstep/relay-connection.ts';
import type { Upload } from '../../../shared/src/saves/upload.ts';
import { decodeFrames } from '../../../shared/src/protocol/frame-codec.ts';
import { decodeServerMessage, type Hello } from '../../../shared/src/protocol/messages.ts';
import type { Frame } from '../../../shared/src/rules/frame.ts';
import type { Rulebook } from '../rulebook.ts';

export type Greeting = Partial<ClientOptions['hello']> & { readonly upload?: Upload };
type Rules = Pick<Rulebook, 'games' | 'fingerprints'>;

/** Asks for the room TEST unless told otherwise. */
export function makeHello({ games, fingerprints }: Rules, { upload, ...greeting }: Greeting = {}): Hello {
  const token = randomBytes(16).toString('hex');
  const usual = { name: 'Ada', spectate: false, roomCode: 'TEST', gameId: games[0].id, choices: {} };
  return { type: 'hello', fingerprints, token, ...usual, save: upload?.save, ...greeting };
}

/** The production client on a real socket. It presses something new on every frame, and keeps all that arrives. */
export class SocketPlayer {
  readonly client: Client;
  readonly token: string;
  readonly packets: Uint8Array[] = [];
  readonly arrivals: { readonly frame: Frame; readonly atMs: number }[] = [];
  dialCount = 0;
  runsRules = true;
  private readonly timer: NodeJS.Timeout;

  constructor(url: string, rules: Rules, greeting?: Greeting) {
    const hello = makeHello(rules, greeting);
    const dial = this.watched(socketDial(url));
    const client = new Client({ games: rules.games, dial: greeting?.upload?.wrap(dial) ?? dial, hello });
    client.events.on('frames', () => {
      if (this.runsRules) client.drain(() => true);
      const valueCount = client.playback?.match.game.inputCodec.valueCount ?? 1;
      client.setInput((client.newestFrame * 7919 + (client.seat ?? 0)) % valueCount, performance.now());
    });
    this.client = client;
    this.token = hello.token;
    // As often as a page does.
    this.timer = setInterval(() => client.poll(performance.now()), 250);
    client.poll(performance.now());
  }

  get frame(): number {
    return this.client.playback?.frame ?? 0;
  }

  close(): void {
    clearInterval(this.timer);
    this.client.close();
  }

  private watched(dial: Dial): Dial {
    return (events) => {
      this.dialCount++;
      return dial({
        ...events,
        onPacket: (packet, atMs) => (this.keep(packet, atMs), events.onPacket(packet, atMs)),
      });
    };
  }

  private keep(packet: Uint8Array, atMs: number): void {
    const message = decodeServerMessage(packet);
    const game = this.client.playback?.match.game;
    this.packets.push(packet);
    if (message.type !== 'frames' || !game) return;
    const frames = decodeFrames(game, message.bytes);
    // Those that come while it waits for its first state are sent again after that is announced.
    if (this.client.newestFrame === 0 && !this.client.download && frames[0].number > 1) return;
    for (const frame of frames) this.arrivals.push({ frame, atMs });
  }
}
