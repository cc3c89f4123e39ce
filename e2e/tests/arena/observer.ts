import { arena, type Fighter, type Input } from '@lockstep-arena/shared/games/arena/index.ts';
import { expect } from '../../support/fixtures.ts';
import type { NodeClient } from '../../support/node-client.ts';
import type { Player } from '../../support/player.ts';
import type { TestRoom } from '../../support/test-room.ts';

/** A room in which nothing happens but what the test does. */
export const EMPTY_ARENA = { game: 'arena', 'set.bots': '0' };

/** What the relay's frames say of one player, seen from Node. */
export class Observer {
  private readonly node: NodeClient;
  private readonly seat: number | undefined;

  private constructor(node: NodeClient, seat: number | undefined) {
    this.node = node;
    this.seat = seat;
  }

  static async of(room: TestRoom, player: Player): Promise<Observer> {
    return new Observer(await room.node(), (await player.read()).seat);
  }

  /** Every input that a frame carried, oldest first. */
  get inputs(): Input[] {
    const frames = this.node.client.recording()?.frames ?? [];
    return frames
      .flatMap(({ inputs }) => inputs.filter(({ seat }) => seat === this.seat))
      .map(({ packed }) => arena.inputCodec.unpack(packed) as Input);
  }

  get fighter(): Readonly<Fighter> {
    const { fighters } = (this.node.client.playback?.current ?? {}) as { fighters?: Iterable<Fighter> };
    const fighter = [...(fighters ?? [])].find(({ seat }) => seat === this.seat);
    if (!fighter) throw new Error(`Seat ${this.seat} has no fighter.`);
    return fighter;
  }

  countTaps(name: keyof Input): number {
    return this.inputs.filter((input) => input[name]).length;
  }

  async expectHeld(input: Partial<Input>): Promise<void> {
    await expect.poll(() => this.inputs.at(-1) ?? {}, { intervals: [50] }).toMatchObject(input);
  }

  async expectTaps(name: keyof Input, count: number): Promise<void> {
    await expect.poll(() => this.countTaps(name), { intervals: [50] }).toBe(count);
  }
}
