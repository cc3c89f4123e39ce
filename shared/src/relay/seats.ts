import { type InputMessage, STALE_INPUT_SECONDS, type Tally } from '../protocol/messages.ts';
import { cleanName, uniqueName } from '../protocol/names.ts';
import type { Frame, SeatChange, SeatCommand, SeatInput } from '../rules/frame.ts';
import type { Game } from '../rules/game.ts';
import { NEUTRAL } from '../rules/input.ts';
import type { Identity, KnownPerson } from './people.ts';
import { type SavedSeat, Seat } from './seat.ts';

/** A room's seats. They gather what is pressed and said, and make the next frame of it. */
export class Seats {
  readonly all: readonly Seat[];
  /** The last frame that was closed. */
  frame = 0;
  /** Real time, in frames of normal speed. It goes on in a pause, so silences and rates are measured by it. */
  time = 0;
  /** The last frame after which `save` gave something new. A store must save the seats with that frame. */
  changedFrame = 0;
  private readonly game: Game;
  private readonly isLasting: boolean;

  constructor(game: Game, isLasting = false) {
    this.game = game;
    this.isLasting = isLasting;
    this.all = Array.from({ length: game.seats }, (_, index) => new Seat(game, index));
  }

  /** Keeps an input for the next frame. The newest wins, but a tap is kept however short it was. */
  latch(index: number, { packed: sent, sequence, newestFrame }: InputMessage): void {
    const { inputCodec, framesPerSecond } = this.game;
    const seat = this.all[index];
    const isStale = this.frame - newestFrame > STALE_INPUT_SECONDS * framesPerSecond;
    // Ignoring a stale input would leave the player holding whatever came before.
    const packed = isStale ? NEUTRAL : sent;
    const earlier = seat.latched?.packed ?? packed;
    seat.latched = { seat: index, sequence, packed: inputCodec.latch(earlier, packed) };
  }

  /** Makes a frame of all that has come since the last. It waits for nobody: what comes later is in the next. */
  closeFrame(): Frame {
    const number = ++this.frame;
    const changes: SeatChange[] = [];
    const inputs: SeatInput[] = [];
    const commands: SeatCommand[] = [];
    for (const seat of this.all) {
      const change = this.mustWait(seat) ? undefined : seat.announce(this.time, this.mayEmpty);
      if (change) changes.push(change);
    }
    for (const seat of this.all) {
      if (seat.isArriving) continue;
      if (seat.latched && seat.announced === 'present') inputs.push(seat.latched);
      seat.latched = undefined;
      if (seat.commands.isEmpty || seat.announced === 'empty') continue;
      for (const packed of seat.commands.take(number)) commands.push({ seat: seat.index, packed });
    }
    if (changes.length + commands.length > 0) this.changedFrame = number;
    return commands.length > 0 ? { number, changes, inputs, commands } : { number, changes, inputs };
  }

  /** The rules never see one person in two seats, so a join waits for that person's leave. */
  private mustWait({ isArriving, stay }: Seat): boolean {
    return isArriving && this.all.some((other) => other.isStillLeftBy(stay?.person));
  }

  /** Tells a seat's player how many of their commands are in frames. */
  tallyFor(index: number): Tally {
    return { type: 'tally', ...this.all[index].commands.taken, frame: this.frame };
  }

  get occupiedCount(): number {
    return this.all.filter(({ stay }) => stay).length;
  }

  /** Whether no seat is taken, bar those that are kept for friends. */
  get isDeserted(): boolean {
    return this.all.every(({ stay, isKept }) => !stay || isKept);
  }

  /** A lasting room's last player stays in it, as rules may end a round that everyone has left. */
  get mayEmpty(): boolean {
    return !this.isLasting || this.occupiedCount > 1;
  }

  /** A saved player's seat, which a newcomer may go on in. */
  get offered(): Seat | undefined {
    return this.all.find(({ stay }) => stay?.awaits === 'open');
  }

  /** The round that they were kept for is over. */
  stopKeeping(): void {
    for (const seat of this.all) if (seat.isKept && this.mayEmpty) seat.release();
  }

  get names(): string[] {
    return this.all.map(({ stay }) => stay?.name ?? '');
  }

  /** Everyone who has a seat. */
  get people(): number[] {
    return this.all.flatMap(({ stay }) => stay?.person ?? []);
  }

  /** This tab's own seat, or else one that its browser has left behind. */
  heldFor(identity: Identity): Seat | undefined {
    return (
      this.all.find((seat) => seat.isHeldBy(identity)) ?? this.all.find((seat) => seat.isLeftFor(identity))
    );
  }

  /** The seat that is held for this client, or else the best that a newcomer can have. */
  seatFor(identity: Identity, isKnown = false): Seat | undefined {
    const free = this.all.find(({ isFree }) => isFree);
    return (
      this.heldFor(identity) ??
      // Someone who is known would rather be themselves than go on as another.
      (isKnown ? (free ?? this.offered) : (this.offered ?? free)) ??
      this.all.find(({ stay }) => stay?.awaits === 'yielding')
    );
  }

  take(seat: Seat, taker: KnownPerson, pageId: string | undefined, isNewPage: boolean): void {
    seat.take(taker, pageId, isNewPage, this.frame, this.time);
    this.changedFrame = this.frame + 1;
  }

  rename(index: number, typed: string): void {
    const { stay } = this.all[index];
    const wantedName = cleanName(typed);
    if (!stay || stay.wantedName === wantedName) return;
    // A name is taken until a frame has said that it is not.
    const takenNames = this.all
      .filter((other) => other.index !== index)
      .flatMap((other) => [other.stay?.name ?? '', other.announcedName ?? '']);
    stay.wantedName = wantedName;
    stay.name = uniqueName(wantedName, takenNames);
  }

  save(): SavedSeat[] {
    return this.all.map((seat) => seat.save());
  }

  restore(saved: readonly SavedSeat[], frame: number): void {
    this.frame = this.time = frame;
    saved.forEach((seat, index) => this.all[index].restore(seat, frame));
  }
}
