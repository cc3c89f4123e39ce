import { arena, type Fighter, type Input } from '@lockstep-arena/shared/games/arena/index.ts';
import type { Page } from '@playwright/test';
import { expect } from '../../support/fixtures.ts';
import type { NodeClient } from '../../support/node-client.ts';
import type { Player } from '../../support/player.ts';
import type { TestRoom } from '../../support/test-room.ts';

/** A room in which nothing happens but what the test does. */
export const EMPTY_ARENA = { game: 'arena', 'set.bots': '0' };

/** Stands in for the Gamepad API, and holds a button of the standard mapping until the page has read it. */
export async function pressGamepad(page: Page, button: number): Promise<void> {
  for (const held of [button, -1]) {
    await page.evaluate((held) => {
      const buttons = Array.from({ length: 17 }, (_, index) => ({ pressed: index === held }));
      return new Promise<void>((resolve) => {
        navigator.getGamepads = () => {
          resolve();
          return [{ mapping: 'standard', axes: [], buttons } as never];
        };
      });
    }, held);
  }
}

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

  /** Every command that a frame carried, oldest first. */
  get commands(): object[] {
    const frames = this.node.client.recording()?.frames ?? [];
    return frames
      .flatMap(({ commands = [] }) => commands.filter(({ seat }) => seat === this.seat))
      .map(({ packed }) => arena.commandCodec.unpack(packed));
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
