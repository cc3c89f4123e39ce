import { decodeFrames } from '../../protocol/frame-codec.ts';
import { decodeServerMessage } from '../../protocol/messages.ts';
import type { EventOf } from '../../rules/game.ts';
import { Simulation } from '../../rules/simulation.ts';
import type { FakeNetwork } from '../fake-network.ts';
import type { HeavyGame } from '../heavy-game.ts';

export type TestGame = HeavyGame;

/** The truth about a match, worked out from the relay's frames without the client's or the referee's help. */
export class Witness {
  /** By frame. */
  readonly checksums: number[] = [];
  readonly events: EventOf<TestGame>[] = [];
  /** Each command in the match has a mark of its own. */
  lastMark = 0;

  /** Opens the room, and watches it on a perfect network. */
  constructor(network: FakeNetwork<TestGame>) {
    const { game } = network;
    const profile = { description: 'Perfect', delayMs: 0, jitterMs: 0 };
    const tab = network.openTab({ spectate: true, profile, choices: { mode: 'windy' }, drawsPerSecond: 1 });
    let simulation: Simulation | undefined;
    tab.wire.tamper = (packet) => {
      const message = decodeServerMessage(packet);
      if (message.type === 'welcome') simulation = new Simulation({ ...message, game });
      if (message.type !== 'frames' || !simulation) return packet;
      for (const frame of decodeFrames(game, message.bytes)) {
        this.events.push(...(simulation.step(frame) as EventOf<TestGame>[]));
        this.checksums[frame.number] = simulation.checksum();
      }
      return packet;
    };
    network.clock.pass(1);
  }

  get frame(): number {
    return Math.max(0, this.checksums.length - 1);
  }
}

export function check(holds: boolean, complaint: () => string): asserts holds {
  if (!holds) throw new Error(complaint());
}
