import {
  type CommandMessage,
  type InputMessage,
  STALE_INPUT_SECONDS,
  type Tally,
} from '../protocol/messages.ts';
import { cleanName, uniqueName } from '../protocol/names.ts';
import type { Frame, SeatChange, SeatCommand, SeatInput } from '../rules/frame.ts';
import type { Game } from '../rules/game.ts';
import { NEUTRAL } from '../rules/input.ts';
import type { Presence } from '../state/layout.ts';
import { type CommandCount, type Screen, SeatCommands } from './seat-commands.ts';

/** Clients report once a second, so this is one lost report and a margin. */
const SILENT_SECONDS = 2.5;
const HOLD_SECONDS = 60;

/** Someone with an id is known by that, on any device. Anyone else is known by their tab's token. */
export interface Person {
  readonly token: string;
  readonly playerId?: string | undefined;
}

interface SavedOccupant extends Person {
  /** The last frame before they took the seat. */
  readonly sinceFrame: number;
  /** As asked for, and as made unique. */
  wantedName: string;
  name: string;
  /** Of the page that last took the seat, and of the last that was opened for it. */
  readonly pageId: string | undefined;
  readonly newestPageId: string | undefined;
}

interface Occupant extends SavedOccupant {
  isConnected: boolean;
  heardAtFrame: number;
}

interface Seat {
  occupant?: Occupant;
  /** What frames have told the rules so far. */
  announced: Presence;
  announcedName?: string;
  /** What the next frame will carry. */
  latched?: SeatInput;
  readonly commands: SeatCommands;
}

/** A seat as it is stored. The token is a secret. */
export interface SavedSeat {
  readonly announced: Presence;
  readonly announcedName?: string;
  readonly occupant?: SavedOccupant;
  readonly commands: CommandCount;
}

/** Who sits where, and what each has pressed and said since the last frame. Time is counted in frames. */
export class Seats {
  /** The last frame after which `save` gave something new. A store must save the seats with that frame. */
  changedFrame = 0;
  private readonly game: Game;
  private readonly seats: Seat[];
  private frame = 0;

  constructor(game: Game) {
    this.game = game;
    this.seats = Array.from({ length: game.seats }, () => ({
      announced: 'empty',
      commands: new SeatCommands(game),
    }));
  }

  get occupiedCount(): number {
    return this.seats.filter(({ occupant }) => occupant).length;
  }

  get names(): string[] {
    return this.seats.map(({ occupant }) => occupant?.name ?? '');
  }

  save(): SavedSeat[] {
    return this.seats.map(({ announced, announcedName, occupant, commands }) => ({
      announced,
      announcedName,
      occupant: occupant && { ...occupant },
      commands: commands.taken,
    }));
  }

  /** Whoever was present counts as just heard from, so that a quick return shows no absence. */
  restore(saved: readonly SavedSeat[], frame: number): void {
    this.frame = frame;
    saved.forEach(({ announced, announcedName, occupant, commands }, index) => {
      const seat = this.seats[index];
      seat.announced = announced;
      seat.announcedName = announcedName;
      seat.occupant = occupant && { ...occupant, isConnected: announced === 'present', heardAtFrame: frame };
      seat.commands.taken = commands;
    });
  }

  /** The seat that this person holds, or else a free one. */
  seatFor(person: Person): number | undefined {
    const held = this.seats.findIndex(({ occupant }) => isSamePerson(occupant, person));
    // A seat is free only once a frame has announced its leave, so the rules see one thing at a time.
    const seat =
      held >= 0
        ? held
        : this.seats.findIndex(({ occupant, announced }) => !occupant && announced === 'empty');
    return seat >= 0 ? seat : undefined;
  }

  isHeldBy(person: Person): boolean {
    return this.seats.some(({ occupant }) => isSamePerson(occupant, person));
  }

  personIn(seat: number): Person | undefined {
    const { occupant } = this.seats[seat];
    return occupant && { token: occupant.token, playerId: occupant.playerId };
  }

  /** Tells the seat's occupant from all others in this match, and from their own earlier stays. */
  stayIn(seat: number): string | undefined {
    const { occupant } = this.seats[seat];
    return occupant && `${seat}/${occupant.sinceFrame}`;
  }

  /** Whether the seat's occupant is the one that it had after that frame. */
  isSameSince(seat: number, frame: number): boolean {
    return (this.seats[seat].occupant?.sinceFrame ?? Infinity) < frame;
  }

  /** Whether a page that was opened after this one is playing in the seat. */
  isInNewerPage(seat: number, pageId: string | undefined): boolean {
    const { occupant } = this.seats[seat];
    return !!occupant?.isConnected && occupant.pageId === occupant.newestPageId && occupant.pageId !== pageId;
  }

  take(seat: number, person: Person, pageId: string | undefined, isNewPage: boolean): void {
    const { occupant: earlier, commands } = this.seats[seat];
    commands.restart(earlier !== undefined && earlier.pageId === pageId);
    this.changedFrame = this.frame + 1;
    this.seats[seat].occupant = {
      sinceFrame: this.frame,
      wantedName: '',
      name: '',
      ...earlier,
      ...person,
      pageId,
      newestPageId: earlier && !isNewPage ? earlier.newestPageId : pageId,
      isConnected: true,
      heardAtFrame: this.frame,
    };
  }

  rename(seat: number, typed: string): void {
    const { occupant } = this.seats[seat];
    const wantedName = cleanName(typed);
    if (!occupant || occupant.wantedName === wantedName) return;
    // A name is taken until a frame has said that it is not.
    const others = this.seats.flatMap((other, index) =>
      index === seat ? [] : [other.occupant?.name ?? '', other.announcedName ?? ''],
    );
    Object.assign(occupant, { wantedName, name: uniqueName(wantedName, others) });
  }

  hear(seat: number): void {
    const { occupant } = this.seats[seat];
    if (occupant) occupant.heardAtFrame = this.frame;
  }

  /** The connection is gone, but the seat is held. */
  hold(seat: number): void {
    const { occupant } = this.seats[seat];
    if (occupant) Object.assign(occupant, { isConnected: false, heardAtFrame: this.frame });
  }

  release(seat: number): void {
    this.seats[seat].occupant = undefined;
  }

  latch(seat: number, { packed: sent, sequence, newestFrame }: InputMessage): void {
    const isStale = this.frame - newestFrame > STALE_INPUT_SECONDS * this.game.framesPerSecond;
    // Ignoring it would leave the player holding whatever came before.
    const packed = isStale ? NEUTRAL : sent;
    const earlier = this.seats[seat].latched?.packed ?? packed;
    this.seats[seat].latched = { seat, sequence, packed: this.game.inputCodec.latch(earlier, packed) };
  }

  /** Throws a DecodeError or a Refusal for what no honest client sends. */
  addCommand(seat: number, message: CommandMessage, screen: Screen): void {
    this.seats[seat].commands.add(message, screen);
  }

  tallyFor(seat: number): Tally {
    return { type: 'tally', ...this.seats[seat].commands.taken, frame: this.frame };
  }

  closeFrame(): Frame {
    const changes: SeatChange[] = [];
    const inputs: SeatInput[] = [];
    const commands: SeatCommand[] = [];
    this.frame++;
    this.seats.forEach((seat, index) => {
      const change = this.announce(seat, index);
      if (change) changes.push(change);
      if (seat.latched && seat.announced === 'present') inputs.push(seat.latched);
      seat.latched = undefined;
      if (seat.commands.isEmpty || seat.announced === 'empty') return;
      for (const packed of seat.commands.take(this.frame)) commands.push({ seat: index, packed });
    });
    if (changes.length + commands.length > 0) this.changedFrame = this.frame;
    return { number: this.frame, changes, inputs, ...(commands.length > 0 && { commands }) };
  }

  /** The one change that brings what the rules know of a seat closer to the truth. */
  private announce(seat: Seat, index: number): SeatChange | undefined {
    const silentSeconds = (this.frame - (seat.occupant?.heardAtFrame ?? 0)) / this.game.framesPerSecond;
    if (silentSeconds > HOLD_SECONDS) seat.occupant = undefined;
    const { occupant, announced } = seat;
    if (occupant && announced === 'empty') {
      seat.announced = 'present';
      seat.announcedName = occupant.name;
      return { seat: index, kind: 'join', name: occupant.name };
    }
    // A leaver's last commands come first, so the rules never get one from an empty seat.
    if (!occupant && !seat.commands.isEmpty) return undefined;
    if (!occupant) seat.announced = 'empty';
    else seat.announced = occupant.isConnected && silentSeconds <= SILENT_SECONDS ? 'present' : 'away';
    if (!occupant) seat.announcedName = undefined;
    else if (seat.announced === 'present' && seat.announcedName !== occupant.name) {
      seat.announcedName = occupant.name;
      return { seat: index, kind: 'back', name: occupant.name };
    }
    return seat.announced === announced ? undefined : { seat: index, kind: CHANGE_TO[seat.announced] };
  }
}

function isSamePerson(occupant: Person | undefined, { token, playerId }: Person): boolean {
  return !!occupant && occupant.playerId === playerId && (playerId !== undefined || occupant.token === token);
}

const CHANGE_TO = { empty: 'leave', away: 'away', present: 'back' } as const;
