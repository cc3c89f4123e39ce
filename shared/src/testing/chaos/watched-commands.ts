import type { Client } from '../../lockstep/client.ts';
import type { Random } from '../../math/random.ts';
import { padding } from '../heavy-game.ts';
import { check, type Witness } from './witness.ts';

/** Gives one machine's commands, and checks that each lands once and in order. */
export class WatchedCommands {
  private readonly witness: Witness;
  private readonly random: Random;
  /** The marks that each page gave, in order. Only the last page is still open. */
  private readonly pages = new Map<Client, number[]>();

  constructor(witness: Witness, random: Random) {
    this.witness = witness;
    this.random = random;
  }

  /** Mostly none, now and then one, and seldom more at once than the relay will hold. */
  say(client: Client): void {
    const { random, witness } = this;
    const marks = this.pages.get(client) ?? [];
    this.pages.set(client, marks);
    client.events.on('commandLost', ({ mark }) => check(false, () => `command ${mark} was given up on`));
    const isBurst = random.between(0, 299) === 0 && client.pendingCommands.length < 50;
    for (let count = isBurst ? 50 : random.pick([0, 0, 1]); count > 0; count--) {
      marks.push(++witness.lastMark);
      client.sendCommand('say', { mark: witness.lastMark, padding: padding(random.pick([0, 0, 0, 10])) });
    }
  }

  /** `openClient` is the page that the machine ended on. One that was closed may take its last commands with it. */
  check(openClient: Client): void {
    const said = this.witness.events.flatMap((event) => (event.type === 'said' ? event.mark : []));
    for (const [client, marks] of this.pages) {
      const landed = said.filter((mark) => marks.includes(mark));
      const due = client === openClient ? marks : marks.slice(0, landed.length);
      check(new Set(landed).size === landed.length, () => `a command landed twice, among ${landed}`);
      check(String(landed) === String(due), () => `commands were lost or out of order: ${landed} for ${due}`);
    }
    check(openClient.pendingCommands.length === 0, () => 'a command stayed pending for ever');
  }
}
