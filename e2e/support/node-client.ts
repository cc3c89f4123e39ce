import { randomBytes } from 'node:crypto';
import { socketDial } from '@lockstep-arena/client/net/socket-dial.ts';
import { rulesFingerprint } from '@lockstep-arena/server/fingerprint.ts';
import { games } from '@lockstep-arena/shared/games/index.ts';
import { Client } from '@lockstep-arena/shared/lockstep/client.ts';

/** A client in Node, so that browsers are compared with an engine that draws nothing. */
export class NodeClient {
  readonly client: Client;
  private readonly timer: NodeJS.Timeout;

  constructor(url: string, roomCode: string, spectate: boolean) {
    const hello = {
      roomCode,
      gameId: games[0].id,
      choices: {},
      fingerprint: rulesFingerprint(),
      token: randomBytes(16).toString('hex'),
      name: 'Node',
      spectate,
    };
    const client = new Client({ games, dial: socketDial(url), hello });
    client.onFrames = () => client.drain(() => true);
    this.client = client;
    this.timer = setInterval(() => client.poll(performance.now()), 100);
  }

  get frame(): number {
    return this.client.playback?.frame ?? 0;
  }

  /** The seats whose input was ever anything but neutral. */
  get activeSeats(): Set<number> {
    const frames = this.client.live?.recorder.recording().frames ?? [];
    return new Set(
      frames.flatMap(({ inputs }) => inputs.flatMap(({ seat, packed }) => (packed === 0 ? [] : seat))),
    );
  }

  close(): void {
    clearInterval(this.timer);
    this.client.close();
  }
}
