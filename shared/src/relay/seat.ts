import type { SeatChange, SeatInput } from '../rules/frame.ts';
import type { Game } from '../rules/game.ts';
import type { Presence } from '../state/layout.ts';
import { type Identity, isSameBrowser, isSameTab, type KnownPerson } from './people.ts';
import { type CommandCount, SeatCommands } from './seat-commands.ts';

/** Clients send checksums once a second, so this is one lost message and a margin. */
const SILENT_SECONDS = 2.5;
const HOLD_SECONDS = 60;
/** Friends take a while to follow a link. */
const KEEP_SECONDS = 30 * 60;
const CHANGE_TO = { empty: 'leave', away: 'away', present: 'back' } as const;

/** One person's time in one seat. */
export interface Stay extends KnownPerson {
  /** The last frame before they took the seat. */
  readonly sinceFrame: number;
  /** As asked for, and as made unique. */
  wantedName: string;
  name: string;
  /** Of the page that last took the seat, and of the last that was opened for it. */
  readonly pageId: string | undefined;
  readonly newestPageId: string | undefined;
  /** There until somebody has come for a seat from a save. */
  readonly awaits?: Awaiting | undefined;
}

/**
 * For whom a seat from a save waits. `kept`: for long, for its player. `open`: as long, for them or any newcomer.
 * `yielding`: for its player as any held seat does, unless a newcomer finds no other.
 */
export type Awaiting = 'kept' | 'open' | 'yielding';

/** It holds a tab's token and a signed-in id. */
export interface SavedSeat {
  readonly announced: Presence;
  readonly announcedName?: string;
  readonly announcedPerson?: number;
  readonly stay?: Stay;
  readonly commands: CommandCount;
}

/** Who is in one seat, and how much of that the frames have told the rules. */
export class Seat {
  readonly index: number;
  readonly commands: SeatCommands;
  stay: Stay | undefined;
  /** By `seats.time`, as is each `time` here. */
  heardAt = 0;
  announced: Presence = 'empty';
  announcedName: string | undefined;
  /** The input that the next frame will carry. */
  latched: SeatInput | undefined;
  /** It is `presumed` after a takeover, until the player has dialled this relay. */
  private connection: 'open' | 'presumed' | 'none' = 'none';
  /** Whom the rules last heard of in it. */
  private announcedPerson: number | undefined;
  private readonly framesPerSecond: number;

  constructor(game: Game, index: number) {
    this.index = index;
    this.commands = new SeatCommands(game);
    this.framesPerSecond = game.framesPerSecond;
  }

  /** Only once a frame has announced the last leave, so that the rules see one thing at a time. */
  get isFree(): boolean {
    return !this.stay && this.announced === 'empty';
  }

  /** It is taken, and no frame has said so yet. */
  get isArriving(): boolean {
    return this.stay !== undefined && this.announced === 'empty';
  }

  /** It waits for a friend of whoever opened a save. */
  get isKept(): boolean {
    return this.stay?.awaits === 'kept' || this.stay?.awaits === 'open';
  }

  /** Tells this stay from all others in the match, the same person's too. */
  get stayId(): string | undefined {
    return this.stay && `${this.index}/${this.stay.sinceFrame}`;
  }

  isHeldBy(identity: Identity): boolean {
    return !!this.stay && isSameTab(this.stay, identity);
  }

  /** Whether another tab of this browser has left it behind. One that is only slow is still a player of its own. */
  isLeftFor(identity: Identity): boolean {
    return !!this.stay && this.connection !== 'open' && isSameBrowser(this.stay, identity);
  }

  /** Whether this person has left it, and the rules will not hear so in the next frame. */
  isStillLeftBy(person: number | undefined): boolean {
    return (
      !this.stay && this.announcedPerson === person && this.announced !== 'empty' && !this.commands.isEmpty
    );
  }

  /** Whether the same stay went on in that frame. */
  isSameSince(frame: number): boolean {
    return this.stay !== undefined && this.stay.sinceFrame < frame;
  }

  /** Whether a page that was opened after this one is playing in the seat. */
  isInNewerPage(pageId: string | undefined): boolean {
    const { stay } = this;
    return (
      !!stay && this.connection !== 'none' && stay.pageId === stay.newestPageId && stay.pageId !== pageId
    );
  }

  /** Begins a stay, or goes on with one on a new connection. */
  take(
    taker: KnownPerson,
    pageId: string | undefined,
    isNewPage: boolean,
    frame: number,
    time: number,
  ): void {
    const { token, mark, playerId, person } = taker;
    const earlier = this.stay;
    const { sinceFrame = frame, wantedName = '', name = '' } = earlier ?? {};
    const newestPageId = earlier && !isNewPage ? earlier.newestPageId : pageId;
    this.commands.restart(earlier !== undefined && earlier.pageId === pageId);
    this.stay = { token, mark, playerId, person, sinceFrame, wantedName, name, pageId, newestPageId };
    this.connection = 'open';
    this.heardAt = time;
  }

  /** The connection is gone, but the stay goes on for a while. */
  hold(time: number): void {
    this.connection = 'none';
    this.heardAt = time;
  }

  release(): void {
    this.stay = undefined;
  }

  /** The one change that brings what the rules know of the seat closer to the truth. */
  announce(time: number, mayLapse: boolean): SeatChange | undefined {
    const silentSeconds = (time - this.heardAt) / this.framesPerSecond;
    if (mayLapse && silentSeconds > (this.isKept ? KEEP_SECONDS : HOLD_SECONDS)) this.release();
    const { stay, announced, index } = this;
    if (!stay || (announced !== 'empty' && stay.person !== this.announcedPerson)) {
      // A leaver's last commands come first, so the rules never get one from an empty seat.
      if (!stay && !this.commands.isEmpty) return undefined;
      this.announcedName = undefined;
      return this.changeTo('empty');
    }
    const isPresent = this.connection !== 'none' && silentSeconds <= SILENT_SECONDS;
    const isRenamed = isPresent && stay.name !== this.announcedName;
    if (announced !== 'empty' && !isRenamed) return this.changeTo(isPresent ? 'present' : 'away');
    this.announced = 'present';
    this.announcedName = stay.name;
    this.announcedPerson = stay.person;
    if (announced === 'empty') return { seat: index, kind: 'join', name: stay.name, person: stay.person };
    return { seat: index, kind: 'back', name: stay.name };
  }

  save(): SavedSeat {
    const { announced, announcedName, announcedPerson, stay, commands } = this;
    return { announced, announcedName, announcedPerson, stay: stay && { ...stay }, commands: commands.taken };
  }

  /** Whoever was present counts as just heard from, so that a quick return shows no absence. */
  restore({ announced, announcedName, announcedPerson, stay, commands }: SavedSeat, time: number): void {
    this.announced = announced;
    this.announcedName = announcedName;
    this.announcedPerson = announcedPerson;
    this.stay = stay;
    this.commands.taken = commands;
    this.connection = announced === 'present' && !stay?.awaits ? 'presumed' : 'none';
    this.heardAt = time;
  }

  private changeTo(presence: Presence): SeatChange | undefined {
    if (presence === this.announced) return undefined;
    this.announced = presence;
    return { seat: this.index, kind: CHANGE_TO[presence] };
  }
}
