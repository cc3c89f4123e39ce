import { type InputMessage, STALE_INPUT_SECONDS } from '../protocol/messages.ts';
import type { Frame } from '../rules/frame.ts';
import type { Game } from '../rules/game.ts';
import { NEUTRAL, type PackedInput } from '../rules/input.ts';

export interface SentInput extends InputMessage {
  readonly sentMs: number;
}

/** What a frame gave this seat. It holds until the next such frame, bar its pulses. */
export interface TakenInput {
  readonly frame: number;
  readonly packed: PackedInput;
}

/** Enough for two seconds of frames at the highest rate. */
const TAKEN_KEPT = 60;

/** Sends one seat's input on one connection: a press at once, and analog drift when a frame arrives. */
export class InputSender {
  /** Sent, but not yet seen in a frame. Oldest first. */
  readonly unconfirmed: SentInput[] = [];
  /** The newest few, oldest first. */
  readonly taken: TakenInput[] = [];
  newestFrame: number;
  /** When the newest frame arrived. */
  newestFrameMs: number | undefined;
  /** Called with the frame that took an input. */
  onTaken: ((input: SentInput, frame: number) => void) | undefined;
  /** What the player holds now. */
  held: PackedInput = NEUTRAL;
  private readonly game: Game;
  private readonly seat: number;
  private readonly send: (message: InputMessage) => void;
  private sequence = 0;
  /** What frames say that this seat holds. At first that is unknown, so the first frame prompts a send. */
  private heldOnRelay: PackedInput | undefined;

  constructor(game: Game, seat: number, newestFrame: number, send: (message: InputMessage) => void) {
    this.game = game;
    this.seat = seat;
    this.newestFrame = newestFrame;
    this.send = send;
  }

  /** A change that is no press, such as a stick that drifts, waits for the next frame. */
  set(packed: PackedInput, nowMs: number): void {
    const { inputCodec } = this.game;
    this.held = inputCodec.held(packed);
    if (inputCodec.isPress(this.lastSent ?? NEUTRAL, packed)) this.transmit(packed, nowMs);
  }

  /** Learns what the relay has taken, and sends whatever it still lacks. */
  onFrames(frames: readonly Frame[], nowMs: number): void {
    const before = this.newestFrame;
    for (const frame of frames) if (frame.number > this.newestFrame) this.confirm(frame);
    if (this.newestFrame === before) return;
    this.newestFrameMs = nowMs;
    // No frame has taken these in time. Forgetting them makes what is still held go out again.
    const staleFrame = this.newestFrame - STALE_INPUT_SECONDS * this.game.framesPerSecond - 1;
    while (this.unconfirmed[0]?.newestFrame < staleFrame) this.unconfirmed.shift();
    if (this.held !== this.lastSent) this.transmit(this.held, nowMs);
  }

  /** What the relay will hold once everything under way has arrived. */
  private get lastSent(): PackedInput | undefined {
    const last = this.unconfirmed.at(-1);
    return last ? this.game.inputCodec.held(last.packed) : this.heldOnRelay;
  }

  private confirm({ number, changes, inputs }: Frame): void {
    this.newestFrame = number;
    if (changes.some(({ seat, kind }) => seat === this.seat && kind !== 'back')) this.take(number, NEUTRAL);
    const own = inputs.find(({ seat }) => seat === this.seat);
    if (!own) return;
    this.take(number, own.packed);
    const takenCount = this.unconfirmed.findIndex(({ sequence }) => sequence === own.sequence) + 1;
    for (const input of this.unconfirmed.splice(0, takenCount)) this.onTaken?.(input, number);
  }

  private take(frame: number, packed: PackedInput): void {
    this.heldOnRelay = this.game.inputCodec.held(packed);
    if (this.taken.push({ frame, packed }) > TAKEN_KEPT) this.taken.shift();
  }

  private transmit(packed: PackedInput, sentMs: number): void {
    this.sequence = (this.sequence + 1) % 256;
    const input: SentInput = {
      type: 'input',
      sequence: this.sequence,
      newestFrame: this.newestFrame,
      packed,
      sentMs,
    };
    this.unconfirmed.push(input);
    this.send(input);
  }
}
