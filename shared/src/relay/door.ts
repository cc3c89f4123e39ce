import type { Hello } from '../protocol/messages.ts';
import { Refusal } from '../protocol/problems.ts';
import type { Frame } from '../rules/frame.ts';
import { modeOf, type Note } from './notes.ts';
import type { Peer } from './peer.ts';
import type { RoomCore } from './room-options.ts';
import type { RoomHeader, SavedDoor } from './saved-room.ts';
import type { Person } from './seat.ts';
import { StayLog } from './stay-log.ts';

/** Past these, the oldest are forgotten. */
const MAX_PASSES = 256;
const MAX_REMOVED = 256;

/** Who may come into a room. The rules decide that, and the door hears of it in the referee's notes. */
export class Door {
  /** What the list of rooms shows. The rules may change it. */
  mode: string | undefined;
  private readonly room: RoomCore;
  private readonly stayLog: StayLog;
  /** The notes up to this frame have been acted on. A referee that starts again repeats some. */
  private heardFrame: number;
  private wasLocked: boolean;
  /** The tabs that have been let in before. */
  private passes: readonly Person[];
  private removed: readonly Person[];
  /** Undefined after a change. */
  private saved: SavedDoor | undefined;

  constructor(room: RoomCore, saved?: SavedDoor) {
    this.room = room;
    this.mode = saved?.mode ?? modeOf(room.options.header.settings);
    this.stayLog = new StayLog(saved?.stays ?? []);
    this.heardFrame = saved?.heardFrame ?? 0;
    this.wasLocked = saved?.wasLocked ?? false;
    this.passes = saved?.passes ?? [];
    this.removed = saved?.removed ?? [];
  }

  /** Only the referee can say that a lock was opened, and only a player can open it. */
  get isLocked(): boolean {
    return this.wasLocked && this.room.referee !== undefined && this.room.seats.occupiedCount > 0;
  }

  /** Whether somebody has a seat in a frame that the referee has yet to run. */
  get hasUnheardPlay(): boolean {
    return this.stayLog.hasAnyAfter(this.heardFrame) && this.room.referee !== undefined;
  }

  /** Why this client may not come in, if it may not. */
  findRefusal({ playerId, hasExpiredTicket }: Peer, hello: Hello): Refusal | undefined {
    const person = { token: hello.token, playerId };
    if (hasExpiredTicket && !this.hasPass(person)) return new Refusal('TICKET_EXPIRED');
    if (this.isRemoved(person)) return new Refusal('REMOVED');
    const isInside = hello.spectate ? this.hasPass(person) : this.room.seats.isHeldBy(person);
    if (!this.isLocked || isInside) return undefined;
    return hadSeatIn(hello, this.room.options.header)
      ? new Refusal('SEAT_GIVEN_UP')
      : new Refusal('ROOM_LOCKED');
  }

  /** With a pass, a tab gets back in after its ticket has expired, and may watch a locked room. */
  givePass({ token, playerId }: Person): void {
    if (this.hasPass({ token, playerId })) return;
    const inside = [
      ...this.room.members.values(),
      ...this.stayLog.stays.filter((stay) => !stay.isRemembered),
    ];
    const isGone = (pass: Person): boolean => !inside.some((person) => person.token === pass.token);
    const forgotten = this.passes.length >= MAX_PASSES ? this.passes.find(isGone) : undefined;
    this.passes = [...this.passes.filter((pass) => pass !== forgotten), { token, playerId }];
    this.saved = undefined;
  }

  /** Call with each frame that changes a seat, as it closes. */
  watch(frame: Frame): void {
    if (!this.room.referee) return;
    this.stayLog.add(frame, this.room.seats);
    this.saved = undefined;
  }

  /** Acts on the referee's notes of the frames up to `lastFrame`. */
  hear(notes: readonly Note[], lastFrame: number): void {
    const { room, stayLog } = this;
    for (const note of notes) {
      if (note.frame <= this.heardFrame) continue;
      this.saved = undefined;
      if (note.type === 'lock') this.wasLocked = note.isLocked;
      else if (note.type === 'mode') this.mode = note.mode;
      else if (note.type === 'removal') this.remove(stayLog.find(note.seat, note.frame));
      else if (note.type === 'remember') stayLog.remember(note.people, note.frame);
      else room.options.onReport?.(room, note, stayLog);
    }
    this.heardFrame = Math.max(this.heardFrame, lastFrame);
    if (stayLog.forgetUpTo(this.heardFrame)) this.saved = undefined;
  }

  /** The same object until something changes, so that a store can tell. */
  save(): SavedDoor {
    const { heardFrame, wasLocked, mode, stayLog, passes, removed } = this;
    return (this.saved ??= { heardFrame, wasLocked, mode, stays: stayLog.stays, passes, removed });
  }

  /** The referee is behind, so by now the seat may be someone else's, and the person in another. */
  private remove(person: Person | undefined): void {
    if (!person) return;
    const { room } = this;
    this.removed = [...this.removed, { token: person.token, playerId: person.playerId }].slice(-MAX_REMOVED);
    for (const member of room.members.values())
      if (this.isRemoved(member)) room.expel(member, new Refusal('REMOVED'));
    for (const seat of room.seats.all) if (seat.stay && this.isRemoved(seat.stay)) seat.release();
  }

  private hasPass({ token, playerId }: Person): boolean {
    return this.passes.some((pass) => pass.token === token && pass.playerId === playerId);
  }

  private isRemoved({ token, playerId }: Person): boolean {
    return this.removed.some(
      (each) => each.token === token || (playerId !== undefined && each.playerId === playerId),
    );
  }
}

/** Whether the client says that it has had a seat in this match. */
export function hadSeatIn({ stayId, spectate }: Hello, { matchId }: RoomHeader): boolean {
  return !spectate && !!stayId?.startsWith(`${matchId}/`);
}
