import type { Frame } from '../rules/frame.ts';
import type { Person } from './seat.ts';
import type { Seats } from './seats.ts';

/** A stay as the frames told it: from the frame of its join to that of its leave. */
export interface AnnouncedStay extends Person {
  readonly seat: number;
  readonly name: string;
  readonly fromFrame: number;
  readonly toFrame?: number;
}

/** Who sat where in the frames that the referee has yet to run, since its notes name only seats. */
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
        const { token, playerId } = stay;
        this.stays = [...this.stays, { token, playerId, seat, name: stay.name, fromFrame: number }];
      } else if (kind === 'leave') this.amend(seat, number, { toFrame: number });
      else if (name !== undefined) this.amend(seat, number, { name });
    }
  }

  at(frame: number): AnnouncedStay[] {
    return this.stays.filter(({ fromFrame, toFrame = Infinity }) => fromFrame <= frame && frame <= toFrame);
  }

  find(seat: number, frame: number): AnnouncedStay | undefined {
    return this.at(frame).find((stay) => stay.seat === seat);
  }

  /** Returns whether any stay had ended by then. */
  forgetUpTo(frame: number): boolean {
    const earlierCount = this.stays.length;
    this.stays = this.stays.filter(({ toFrame = Infinity }) => toFrame > frame);
    return this.stays.length < earlierCount;
  }

  private amend(seat: number, frame: number, change: Partial<AnnouncedStay>): void {
    const amended = this.find(seat, frame);
    this.stays = this.stays.map((stay) => (stay === amended ? Object.assign({}, stay, change) : stay));
  }
}
