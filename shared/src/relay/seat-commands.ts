import { DecodeError } from '../protocol/bytes.ts';
import { COMMAND_WINDOW, type CommandMessage } from '../protocol/messages.ts';
import { Refusal } from '../protocol/problems.ts';
import type { Game } from '../rules/game.ts';
import { Allowance } from './allowance.ts';

/** For each seat. More than this waits for a later frame. */
const COMMANDS_PER_SECOND = 20;
const COMMAND_BYTES_PER_SECOND = 8000;
const BURST_SECONDS = 2;

/** How many of one page's commands are in frames. */
export interface CommandCount {
  /** Changes when another page takes the seat, which counts from 0 again. */
  readonly series: number;
  readonly count: number;
}

/** Gives a command as it may land, at once or later. */
export type Screen = (packed: Uint8Array) => Uint8Array | Promise<Uint8Array>;

interface Waiting {
  readonly sentBytes: number;
  /** Undefined while it is being screened. Those behind it wait, so that the order holds. */
  packed?: Uint8Array;
}

/** One seat's commands, from when they arrive until a frame takes them. Time is counted in frames. */
export class SeatCommands {
  taken: CommandCount = { series: 0, count: 0 };
  private readonly game: Game;
  private readonly commandAllowance: Allowance;
  private readonly byteAllowance: Allowance;
  private waiting: Waiting[] = [];

  constructor(game: Game) {
    const period = BURST_SECONDS * game.framesPerSecond;
    this.game = game;
    this.commandAllowance = new Allowance(BURST_SECONDS * COMMANDS_PER_SECOND, period);
    this.byteAllowance = new Allowance(BURST_SECONDS * COMMAND_BYTES_PER_SECOND, period);
  }

  get isEmpty(): boolean {
    return this.waiting.length === 0;
  }

  /** On a new connection, the page is told the count and sends the rest again. */
  restart(isSamePage: boolean): void {
    this.waiting = [];
    if (!isSamePage) this.taken = { series: this.taken.series + 1, count: 0 };
  }

  /** Throws a DecodeError or a Refusal for what no honest client sends. */
  add({ number, packed }: CommandMessage, screen: Screen): void {
    const { waiting } = this;
    const nextNumber = this.taken.count + waiting.length + 1;
    if (number !== nextNumber) throw new DecodeError(`command ${number} came in place of ${nextNumber}`);
    const byteCount = waiting.reduce((sum, { sentBytes }) => sum + sentBytes, packed.length);
    if (waiting.length >= COMMAND_WINDOW.count || byteCount > COMMAND_WINDOW.bytes)
      throw new Refusal('TOO_MANY_COMMANDS');
    if (!this.game.commandCodec.isValid(packed)) throw new DecodeError('its command is impossible');
    // A copy, so as not to keep the larger buffer that it came in.
    const screened = screen(Uint8Array.from(packed));
    const entry: Waiting = { sentBytes: packed.length };
    if (screened instanceof Uint8Array) entry.packed = screened;
    else void screened.then((shown) => (entry.packed = shown));
    waiting.push(entry);
  }

  /** The oldest that the limits let into this frame. */
  take(frame: number): Uint8Array[] {
    const { waiting, commandAllowance, byteAllowance } = this;
    const taken: Uint8Array[] = [];
    for (const { packed } of waiting) {
      if (!packed || !byteAllowance.has(frame, packed.length) || !commandAllowance.take(frame)) break;
      byteAllowance.take(frame, packed.length);
      taken.push(packed);
    }
    waiting.splice(0, taken.length);
    this.taken = { series: this.taken.series, count: this.taken.count + taken.length };
    return taken;
  }
}
