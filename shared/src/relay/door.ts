import type { Hello, Mark, Pace } from '../protocol/messages.ts';
import { Refusal } from '../protocol/problems.ts';
import type { Frame } from '../rules/frame.ts';
import { modeOf, type Note } from './notes.ts';
import { guestsOf, identityOf, type Peer, tell } from './peer.ts';
import {
  type Identity,
  isGuestOf,
  knownAs,
  type KnownPerson,
  marksOf,
  NO_PEOPLE,
  NO_TOKEN,
  type People,
  personFor,
  withArrival,
} from './people.ts';
import type { RoomCore } from './room-options.ts';
import type { RoomHeader, SavedDoor } from './saved-room.ts';
import { StayLog } from './stay-log.ts';

/** Past these, the oldest are forgotten. */
const MAX_PASSES = 256;
const MAX_REMOVED = 256;

/** Knows who comes to a room, and who may come in. The rules decide that, and the door hears of it in the referee's notes. */
export class Door {
  /** What the list of rooms shows. The rules may change it. */
  mode: string | undefined;
  /** The seat that the rules last named as the host's. */
  host: number | undefined;
  pace: Pace;
  private readonly room: RoomCore;
  private readonly stayLog: StayLog;
  /** The notes up to this frame have been acted on. A referee that starts again repeats some. */
  private heardFrame: number;
  private wasLocked: boolean;
  private people: People;
  /** The tabs that have been let in before. */
  private passes: readonly Identity[];
  private removed: readonly Identity[];
  /** Undefined after a change. */
  private saved: SavedDoor | undefined;

  constructor(room: RoomCore, saved?: SavedDoor) {
    this.room = room;
    this.mode = saved?.mode ?? modeOf(room.options.header.settings);
    this.host = saved?.host;
    this.pace = saved?.pace ?? { speed: 1 };
    this.stayLog = new StayLog(saved?.stays ?? []);
    this.heardFrame = saved?.heardFrame ?? 0;
    this.wasLocked = saved?.wasLocked ?? false;
    this.people = saved?.people ?? NO_PEOPLE;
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
  findRefusal(peer: Peer, hello: Hello): Refusal | undefined {
    const { seats, options } = this.room;
    const identity = identityOf(peer, hello, options.header);
    const isGuest = hello.guest !== undefined;
    const page = isGuest ? identityOf(peer, { ...hello, guest: undefined }, options.header) : identity;
    if (isGuest && !seats.all.some((seat) => seat.isHeldBy(page))) return new Refusal('NOT_CONNECTED');
    if (peer.hasExpiredTicket && !this.hasPass(page)) return new Refusal('TICKET_EXPIRED');
    const hasSeat = !hello.spectate && seats.heldFor(identity) !== undefined;
    // A guest who was removed could otherwise come back under another number.
    const aliases = isGuest && !hasSeat ? guestsOf(peer, hello, options.header) : [identity];
    if (aliases.some((alias) => this.isRemoved(alias, hasSeat))) return new Refusal('REMOVED');
    // Its last player keeps a seat, and must not thereby keep its other people out for good.
    const isWaking = options.header.isLasting && seats.all.every(({ stay }) => !stay || stay.awaits);
    const maySit = hasSeat || seats.offered !== undefined || (isWaking && this.knows(identity));
    const isInside = hello.spectate ? this.hasPass(identity) : maySit;
    if (!this.isLocked || isInside) return undefined;
    return hadSeatIn(hello, this.room.options.header)
      ? new Refusal('SEAT_GIVEN_UP')
      : new Refusal('ROOM_LOCKED');
  }

  /** Whether it is someone who has had a seat, and has none now. */
  knows(identity: Identity): boolean {
    return personFor(this.people, identity, this.room.seats.people) <= this.people.lastPerson;
  }

  /** Says who is about to take a seat, and remembers them. `holder` is the person whom that seat is held for. */
  recognise(identity: Identity, holder: number | undefined): KnownPerson {
    const seated = this.room.seats.people;
    const arrival = knownAs(identity, holder ?? personFor(this.people, identity, seated));
    this.people = withArrival(this.people, arrival, seated);
    this.saved = undefined;
    for (const mark of marksOf([arrival]))
      for (const { peer } of this.room.members.values()) tell(peer, { type: 'mark', mark });
    return arrival;
  }

  /** For a client's saves. Whoever has left a public room is a stranger. */
  get marks(): Mark[] {
    const { seats, options } = this.room;
    const seated = seats.people;
    return marksOf(
      this.people.known.filter(({ person }) => !options.header.isPublic || seated.includes(person)),
    );
  }

  /** With a pass, a tab gets back in after its ticket has expired, and may watch a locked room. */
  givePass({ token, playerId }: Identity): void {
    if (this.hasPass({ token, playerId })) return;
    const inside = [
      ...this.room.members.values(),
      ...this.stayLog.stays.filter((stay) => !stay.isRemembered),
    ];
    const isGone = (pass: Identity): boolean => !inside.some(({ token }) => token === pass.token);
    const forgotten = this.passes.length >= MAX_PASSES ? this.passes.find(isGone) : undefined;
    this.passes = [...this.passes.filter((pass) => pass !== forgotten), { token, playerId }];
    this.saved = undefined;
  }

  setPace(pace: Pace): void {
    this.pace = pace;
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
      if (note.type === 'result') room.seats.stopKeeping();
      if (note.type === 'lock') this.wasLocked = note.isLocked;
      else if (note.type === 'mode') this.mode = note.mode;
      else if (note.type === 'host') this.host = note.seat;
      else if (note.type === 'removal') this.remove(stayLog.find(note.seat, note.frame));
      else if (note.type === 'remember') stayLog.remember(note.people, note.frame);
      else room.options.onReport?.(room, note, stayLog);
    }
    this.heardFrame = Math.max(this.heardFrame, lastFrame);
    if (stayLog.forgetUpTo(this.heardFrame)) this.saved = undefined;
  }

  /** The same object until something changes, so that a store can tell. */
  save(): SavedDoor {
    const { heardFrame, wasLocked, mode, host, pace, stayLog, people, passes, removed } = this;
    return (this.saved ??= {
      heardFrame,
      wasLocked,
      mode,
      host,
      pace,
      stays: stayLog.stays,
      people,
      passes,
      removed,
    });
  }

  /** The referee is behind, so by now the seat may be someone else's, and the person in another. */
  private remove(target: KnownPerson | undefined): void {
    if (!target) return;
    const { room } = this;
    // They may have gone on in a new tab since that stay began.
    const { token, mark, playerId } =
      this.people.known.find(({ person }) => person === target.person) ?? target;
    this.removed = [...this.removed, { token, mark, playerId }].slice(-MAX_REMOVED);
    for (const member of room.members.values())
      if (this.isRemoved(member, member.seat !== undefined)) room.expel(member, new Refusal('REMOVED'));
    for (const seat of room.seats.all)
      if (seat.stay && (seat.stay.person === target.person || this.isRemoved(seat.stay, true)))
        seat.release();
  }

  private hasPass({ token, playerId }: Identity): boolean {
    return this.passes.some((pass) => pass.token === token && pass.playerId === playerId);
  }

  /** Guests go with their page. Another player in its browser keeps their seat: it may be the host, who is testing. */
  private isRemoved(identity: Identity, hasSeat: boolean): boolean {
    const { token, mark, playerId } = identity;
    return this.removed.some(
      (each) =>
        isGuestOf(each, identity) ||
        (token !== NO_TOKEN && each.token === token) ||
        (playerId !== undefined && each.playerId === playerId) ||
        (mark !== undefined && each.mark === mark && !hasSeat),
    );
  }
}

/** Whether the client says that it has had a seat in this match. */
export function hadSeatIn({ stayId, spectate }: Hello, { matchId }: RoomHeader): boolean {
  return !spectate && !!stayId?.startsWith(`${matchId}/`);
}
