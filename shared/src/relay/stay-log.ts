import type { Frame } from '../rules/frame.ts';
import type { SeatInFrame } from './notes.ts';
import { knownAs, type KnownPerson } from './people.ts';
import type { Seats } from './seats.ts';

/** A stay as the frames told it: from the frame of its join to that of its leave. */
export interface AnnouncedStay extends KnownPerson {
  readonly seat: number;
  readonly name: string;
  readonly fromFrame: number;
  readonly toFrame?: number;
  /** It has ended, but a result may yet name it. */
  readonly isRemembered?: boolean;
}

/** Who sat where in the frames that the referee has yet to run, and in the round under way. Its notes name only seats. */
export class StayLog {
  /** Replaced and never changed, so that it can be saved as it is. */
  stays: readonly AnnouncedStay[];

  constructor(stays: readonly AnnouncedStay[]) {
    this.stays = stays;
  }

  add({ number, changes }: Frame, seats: Seats): void {
    for (const { seat, kind, name } of changes) {
      const { stay } = seats.all[seat];
      if (kind === 'join' && stay) {
        this.stays = [
          ...this.stays,
          { ...knownAs(stay, stay.person), seat, name: stay.name, fromFrame: number },
        ];
      } else if (kind === 'leave') this.amend(seat, number, { toFrame: number });
      // A seat from a save learns only now whose it is.
      else if (name !== undefined && stay) this.amend(seat, number, { ...knownAs(stay, stay.person), name });
    }
  }

  at(frame: number): AnnouncedStay[] {
    return this.stays.filter(({ fromFrame, toFrame = Infinity }) => fromFrame <= frame && frame <= toFrame);
  }

  find(seat: number, frame: number): AnnouncedStay | undefined {
    return this.at(frame).find((stay) => stay.seat === seat);
  }

  /** Of the stays that had ended by that frame, keeps these alone. */
  remember(people: readonly SeatInFrame[], frame: number): void {
    const named = new Set(people.map((person) => this.find(person.seat, person.frame)));
    this.stays = this.stays.map((stay) =>
      hasEndedBy(stay, frame) ? Object.assign({}, stay, { isRemembered: named.has(stay) }) : stay,
    );
  }

  hasAnyAfter(frame: number): boolean {
    return this.stays.some((stay) => !hasEndedBy(stay, frame));
  }

  /** Returns whether any stay was forgotten. */
  forgetUpTo(frame: number): boolean {
    const earlierCount = this.stays.length;
    this.stays = this.stays.filter((stay) => stay.isRemembered || !hasEndedBy(stay, frame));
    return this.stays.length < earlierCount;
  }

  private amend(seat: number, frame: number, change: Partial<AnnouncedStay>): void {
    const amended = this.find(seat, frame);
    this.stays = this.stays.map((stay) => (stay === amended ? Object.assign({}, stay, change) : stay));
  }
}

function hasEndedBy({ toFrame = Infinity }: AnnouncedStay, frame: number): boolean {
  return toFrame <= frame;
}
