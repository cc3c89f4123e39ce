import type { Hello } from '../../../shared/src/protocol/messages.ts';
import { Refusal } from '../../../shared/src/protocol/problems.ts';
import type { Member } from '../../../shared/src/relay/member.ts';
import type { Peer } from '../../../shared/src/relay/peer.ts';
import type { Room } from '../../../shared/src/relay/room.ts';
import type { Person } from '../../../shared/src/relay/seats.ts';
import type { Frame } from '../../../shared/src/rules/frame.ts';
import type { Report } from './hook-types.ts';
import type { Note, Withheld } from './notes.ts';

/** Past these, the oldest are forgotten. */
const MAX_PASSES = 256;
const MAX_REMOVED = 256;

/** One person's time in one seat, from the frame of their join to that of their leave. */
interface Stay extends Person {
  readonly seat: number;
  readonly fromFrame: number;
  toFrame?: number;
  name: string;
}

/** It holds seat tokens, which are secrets. */
export interface SavedLedger {
  /** The notes up to this frame have been acted on. A referee that starts again repeats some. */
  heardFrame: number;
  isLocked: boolean;
  mode: unknown;
  /** Those that the referee has yet to get past. */
  stays: Stay[];
  /** Who has been let in before. */
  passes: Person[];
  removed: Person[];
}

/** What a server knows of a room beyond its frames: who sat where and when, and whom the rules keep out. */
export class Ledger {
  readonly room: Room;
  private readonly data: SavedLedger;
  private hasChanged = false;

  constructor(room: Room, saved?: SavedLedger) {
    const { mode } = room.options.header.settings;
    this.room = room;
    this.data = saved ?? { heardFrame: 0, isLocked: false, mode, stays: [], passes: [], removed: [] };
  }

  /** Only the referee can say that a lock was opened, and only a player can open it. */
  get isLocked(): boolean {
    return this.data.isLocked && this.room.referee !== undefined && this.room.seats.occupiedCount > 0;
  }

  get mode(): string | undefined {
    return typeof this.data.mode === 'string' ? this.data.mode : undefined;
  }

  /** Whether somebody has a seat in a frame that the referee has yet to run. */
  get hasUnheardPlay(): boolean {
    return this.data.stays.length > 0 && this.room.referee !== undefined;
  }

  /** The whole ledger as JSON, if it has changed since the last call. */
  takeChanges(): string | undefined {
    if (!this.hasChanged) return undefined;
    this.hasChanged = false;
    return JSON.stringify(this.data);
  }

  findBarrier({ identity }: Peer, hello: Hello): Refusal | undefined {
    const { token, spectate } = hello;
    const person = { token, playerId: identity?.id };
    const hasPass = this.data.passes.some((pass) => isSameTab(pass, person));
    if (identity?.isExpired && !hasPass) return new Refusal('TICKET_EXPIRED');
    if (this.isRemoved(person)) return new Refusal('REMOVED');
    const isInside = spectate ? hasPass : this.room.seats.isHeldBy(person);
    if (!this.isLocked || isInside) return undefined;
    return this.room.hasSeated(hello)
      ? new Refusal('SEAT_GIVEN_UP', 'The room is locked, so you cannot take another.')
      : new Refusal('ROOM_LOCKED');
  }

  noteEntry({ token, playerId }: Member): void {
    const { passes } = this.data;
    if (passes.some((pass) => isSameTab(pass, { token, playerId }))) return;
    passes.push({ token, playerId });
    this.hasChanged = true;
    if (passes.length <= MAX_PASSES) return;
    const tokens = new Set([...this.room.members.values(), ...this.data.stays].map((each) => each.token));
    const oldest = passes.findIndex((pass) => !tokens.has(pass.token));
    if (oldest >= 0) passes.splice(oldest, 1);
  }

  /** Call as each frame closes. */
  noteFrame({ number, changes }: Frame): void {
    if (!this.room.referee) return;
    for (const { seat, kind, name } of changes) {
      const occupant = this.room.seats.personIn(seat);
      const stay = this.stayAt(seat, number);
      if (kind === 'join' && occupant)
        this.data.stays.push({ ...occupant, seat, fromFrame: number, name: name ?? '' });
      else if (stay && kind === 'leave') stay.toFrame = number;
      else if (stay && name !== undefined) stay.name = name;
      else continue;
      this.hasChanged = true;
    }
  }

  /** Acts on the referee's notes of the frames up to `lastFrame`. */
  hear(
    notes: readonly Note[],
    lastFrame: number,
    onReport: (report: Report, isResult: boolean) => void,
    onWithheld: (note: Withheld) => void,
  ): void {
    const { data } = this;
    for (const note of notes.filter(({ frame }) => frame > data.heardFrame)) {
      this.hasChanged = true;
      if (note.type === 'lock') data.isLocked = note.isLocked;
      else if (note.type === 'mode') data.mode = note.mode;
      else if (note.type === 'removal') this.remove(this.stayAt(note.seat, note.frame));
      else if (note.type === 'withheld') onWithheld(note);
      else {
        const report = this.reportOf(note);
        // Bots may play on after everyone has left.
        if (report.players.length > 0) onReport(report, note.type === 'result');
      }
    }
    data.heardFrame = Math.max(data.heardFrame, lastFrame);
    const stays = data.stays.filter(({ toFrame = Infinity }) => toFrame > data.heardFrame);
    this.hasChanged ||= stays.length < data.stays.length;
    data.stays = stays;
  }

  private reportOf({ frame, index, settings, event }: Extract<Note, { index: number }>): Report {
    const { matchId, gameId } = this.room.options.header;
    const players = this.data.stays
      .filter((stay) => covers(stay, frame))
      .map(({ seat, playerId, name }) => ({ seat, id: playerId ?? null, name }))
      .sort((a, b) => a.seat - b.seat);
    return { id: `${matchId}_${frame}_${index}`, matchId, gameId, frame, settings, players, event };
  }

  /** The referee is behind, so by now the seat may be someone else's, and the person in another. */
  private remove(stay: Stay | undefined): void {
    if (!stay) return;
    const { room, data } = this;
    data.removed = [...data.removed, { token: stay.token, playerId: stay.playerId }].slice(-MAX_REMOVED);
    for (const member of room.members.values())
      if (this.isRemoved(member)) room.expel(member, new Refusal('REMOVED'));
    for (let seat = 0; seat < room.options.match.game.seats; seat++) {
      const occupant = room.seats.personIn(seat);
      if (occupant && this.isRemoved(occupant)) room.seats.release(seat);
    }
  }

  private isRemoved({ token, playerId }: Person): boolean {
    return this.data.removed.some(
      (each) => each.token === token || (playerId !== undefined && each.playerId === playerId),
    );
  }

  private stayAt(seat: number, frame: number): Stay | undefined {
    return this.data.stays.find((stay) => stay.seat === seat && covers(stay, frame));
  }
}

function covers({ fromFrame, toFrame = Infinity }: Stay, frame: number): boolean {
  return fromFrame <= frame && frame <= toFrame;
}

function isSameTab(a: Person, b: Person): boolean {
  return a.token === b.token && a.playerId === b.playerId;
}
