import { randomBytes } from 'node:crypto';
import { socketDial } from '../../client/src/net/socket-dial.ts';
import { projectFingerprints } from '../../server/src/fingerprint.ts';
import { games } from '@lockstep-arena/shared/games/index.ts';
import { Client } from '../../shared/src/lockstep/client.ts';

/** A client in Node, so that browsers are compared with an engine that draws nothing. */
export class NodeClient {
  readonly client: Client;
  private readonly timer: NodeJS.Timeout;

  constructor(url: string, roomCode: string, spectate: boolean) {
    const hello = {
      roomCode,
      gameId: games[0].id,
      choices: {},
      fingerprints: projectFingerprints(),
      token: randomBytes(16).toString('hex'),
      name: 'Node',
      spectate,
    };
    const client = new Client({ games, dial: socketDial(url), hello });
    client.events.on('frames', () => client.drain(() => true));
    this.client = client;
    this.timer = setInterval(() => client.poll(performance.now()), 100);
  }

  get frame(): number {
    return this.client.playback?.frame ?? 0;
  }

  /** The seats that ever gave a command, or any input but the neutral one. */
  get activeSeats(): Set<number> {
    const frames = this.client.recording()?.frames ?? [];
    return new Set(
      frames.flatMap(({ inputs, commands = [] }) =>
        [...inputs, ...commands].flatMap(({ seat, packed }) => (packed === 0 ? [] : seat)),
      ),
    );
  }

  close(): void {
    clearInterval(this.timer);
    this.client.close();
  }
}
