// Pause and speed. Only the relay's clock knows of them: a pause makes no frames, so rules and replays never see one.
import type { Pace, ToldPace } from '../protocol/messages.ts';
import type { Door } from './door.ts';
import type { Member } from './member.ts';
import { tell } from './peer.ts';
import { isSameScreen } from './people.ts';
import type { RoomCore } from './room-options.ts';

/** A pause ends by itself once no player has been connected for this long. */
export const DESERTED_SECONDS = 600;

export class Tempo {
  private readonly room: RoomCore;
  /** It keeps the pace and the host, which are saved with it. */
  private readonly door: Door;
  private attendedAt: number;

  constructor(room: RoomCore, door: Door) {
    this.room = room;
    this.door = door;
    this.attendedAt = room.seats.time;
  }

  get speed(): Pace['speed'] {
    return this.door.pace.speed;
  }

  get isPaused(): boolean {
    return this.door.pace.pausedBy !== undefined;
  }

  /** Whoever may not is only told how things stand, since they may have been the host a moment ago. */
  ask(member: Member, speed: Pace['speed'], isPaused: boolean): void {
    const { seats } = this.room;
    // Before the first frame, a page has nothing to show.
    if (!this.maySet(member) || seats.frame === 0) return this.tell(member);
    const name = member.seat === undefined ? '' : seats.names[member.seat];
    this.set({ speed, pausedBy: isPaused ? (this.door.pace.pausedBy ?? name) : undefined });
  }

  /** Call in place of closing a frame. What it sends is all that keeps the connections alive. */
  beat(): void {
    const { members, seats, game, options } = this.room;
    if (options.isOffline || [...members.values()].some(({ seat }) => seat !== undefined))
      this.attendedAt = seats.time;
    else if (
      this.isPaused &&
      (seats.isDeserted || seats.time - this.attendedAt > DESERTED_SECONDS * game.framesPerSecond)
    )
      return this.set({ speed: this.speed });
    for (const member of members.values()) this.tell(member);
  }

  /** Tells a member who has become the host, or is no longer. */
  review(member: Member): void {
    if (member.maySetPace !== this.maySet(member)) this.tell(member);
  }

  /** What a member is about to be told. */
  paceFor(member: Member): ToldPace {
    member.maySetPace = this.maySet(member);
    return { ...this.door.pace, maySet: member.maySetPace };
  }

  /** Whoever may. It also starts a deserted pause's time again. */
  set(pace: Pace): void {
    this.attendedAt = this.room.seats.time;
    this.door.setPace(pace);
    for (const member of this.room.members.values()) this.tell(member);
  }

  private tell(member: Member): void {
    const frame = member.phase.name === 'joining' ? 0 : this.room.log.newestFrame;
    tell(member.peer, { type: 'paced', pace: this.paceFor(member), frame });
  }

  private maySet(member: Member): boolean {
    const { options, members, seats } = this.room;
    if (options.isOffline) return true;
    if (options.header.isPublic || member.seat === undefined) return false;
    const host = seats.all[this.hostSeat ?? -1]?.stay;
    // The rules may make a guest the host, and the Menu is their page's.
    const isHosts = (other: Member): boolean =>
      other.seat !== undefined && !!host && isSameScreen(other, host);
    // Hosting cannot pass on while no tick runs, so a host who has gone must not hold the others up.
    return isHosts(member) || (this.isPaused && ![...members.values()].some(isHosts));
  }

  /** The one that the rules name, if a referee has said so, or else whoever has had a seat longest. */
  private get hostSeat(): number | undefined {
    const { seats, referee } = this.room;
    const named = referee && this.door.host;
    const taken = seats.all.flatMap(({ index, stay }) => (stay ? { index, since: stay.sinceFrame } : []));
    if (taken.some(({ index }) => index === named)) return named;
    return taken.sort((a, b) => a.since - b.since).at(0)?.index;
  }
}
