import { DecodeError } from '../protocol/bytes.ts';
import { encodeFrame } from '../protocol/frame-codec.ts';
import { type ClientMessage, encodeMessage, type Hello, type Report } from '../protocol/messages.ts';
import { cleanName } from '../protocol/names.ts';
import { type Problem, Refusal } from '../protocol/problems.ts';
import type { Frame } from '../rules/frame.ts';
import type { Match } from '../rules/simulation.ts';
import type { Snapshot } from '../state/store.ts';
import { Allowance } from './allowance.ts';
import { Claims } from './claims.ts';
import { FrameClock } from './frame-clock.ts';
import { FrameLog } from './frame-log.ts';
import { Judge } from './judge.ts';
import type { Member } from './member.ts';
import { type Peer, refuse, tell } from './peer.ts';
import { type AskReferee, RefereeLink } from './referee-link.ts';
import type { SavedRoom } from './saved-room.ts';
import { Seats } from './seats.ts';

/** An absence of 30 s, and the time that it takes to reconnect. */
const RESUME_SECONDS = 40;
const HANG_UP_SECONDS = 10;
const MAX_ROUND_TRIP_MS = 9999;
/** Small enough for a slow network to deliver before the client gives up on it. */
const MAX_RESEND_BYTES = 200_000;

export interface RoomLimits {
  readonly maxSpectators: number;
  /** For each connection. */
  readonly maxStateRequestsPerMinute: number;
  readonly maxLogBytes: number;
}

export interface RoomOptions extends RoomLimits {
  /** Names this room to the referee. A match that is taken over gets a new one. */
  readonly id: number;
  readonly code: string;
  /** Tells this match from an earlier one under the same code. */
  readonly matchId: string;
  readonly match: Match;
  /** What quick play knows it by; undefined for a private room. */
  readonly publicKind: string | undefined;
  /** Left out for a pure relay. */
  readonly askReferee?: AskReferee;
  onDesync(frame: number, seat: number | undefined): void;
}

export interface ClosedFrame {
  readonly frame: Frame;
  readonly bytes: Uint8Array;
  readonly dueMs: number;
}

/** One match: it closes frames on its own clock, waits for nobody, and runs no rules. */
export class Room {
  readonly options: RoomOptions;
  readonly seats: Seats;
  readonly log: FrameLog;
  readonly clock: FrameClock;
  readonly members = new Map<Peer, Member>();
  referee: RefereeLink | undefined;
  private readonly judge = new Judge(this);

  constructor(options: RoomOptions, nowMs: number, saved?: SavedRoom) {
    const { id, match, askReferee } = options;
    this.options = options;
    this.seats = new Seats(match.game);
    this.clock = new FrameClock(match.game.framesPerSecond, nowMs);
    this.log = new FrameLog(saved?.baseFrame);
    for (const bytes of saved?.frames ?? []) this.log.append(bytes);
    if (saved) this.seats.restore(saved.seats, this.log.newestFrame);
    const referee = askReferee && new RefereeLink(askReferee, id, match, this.log, saved?.snapshot);
    this.referee = referee && this.log.reachesBackTo(referee.frame) ? referee : undefined;
    this.referee?.open();
  }

  get isEmpty(): boolean {
    return this.members.size === 0 && this.seats.occupiedCount === 0;
  }

  /** Whether someone new could reach the present. */
  get isJoinable(): boolean {
    return this.log.reachesBackTo(this.referee?.frame ?? 0);
  }

  get spectatorCount(): number {
    return [...this.members.values()].filter(({ seat }) => seat === undefined).length;
  }

  /** Throws a Refusal, having changed nothing, if the client cannot come in. */
  admit(peer: Peer, { token, pageId, name, spectate, resume }: Hello): void {
    const { code, matchId, match, maxSpectators, maxStateRequestsPerMinute } = this.options;
    const { newestFrame } = this.log;
    const seat = spectate ? undefined : this.seats.seatFor(token);
    const resumes = resume && this.canResumeFrom(resume.frame);
    if (resume && (resume.matchId !== matchId || resume.frame > newestFrame)) throw new Refusal('MATCH_GONE');
    if (!resumes && !this.isJoinable) throw new Refusal('MATCH_TOO_OLD');
    if (!spectate && seat === undefined) throw new Refusal('ROOM_FULL');
    if (spectate && this.spectatorCount >= maxSpectators) throw new Refusal('TOO_MANY_SPECTATORS');

    if (seat !== undefined) {
      for (const member of this.members.values()) {
        if (member.seat !== seat) continue;
        // A hello may come late from a connection that this same page gave up on. It need only dial again.
        const isSamePage = pageId !== undefined && pageId === member.pageId;
        this.expel(member, isSamePage ? undefined : new Refusal('SEAT_TAKEN'));
      }
      this.seats.take(seat, token, cleanName(name));
    }
    this.members.set(peer, {
      peer,
      seat,
      pageId,
      stateRequests: new Allowance(maxStateRequestsPerMinute, this.framesIn(60)),
      claims: new Claims(),
      heardAtFrame: newestFrame,
      roundTripMs: 0,
      isDiverged: false,
    });
    const { game, settings, seed } = match;
    tell(peer, {
      type: 'welcome',
      matchId,
      roomCode: code,
      gameId: game.id,
      settings,
      seed,
      seat,
      newestFrame,
    });
    if (resumes) this.sendFramesAfter(peer, resume.frame);
    else this.sendPresent(peer);
  }

  /** Throws a DecodeError or a Refusal for a message that no honest client sends. */
  receive(peer: Peer, message: ClientMessage): void {
    const member = this.members.get(peer);
    if (!member) return;
    const { seat } = member;
    member.heardAtFrame = this.log.newestFrame;
    if (seat !== undefined) this.seats.hear(seat);
    switch (message.type) {
      case 'input':
        if (seat === undefined) throw new DecodeError('a spectator has no input');
        if (message.packed >= this.options.match.game.inputCodec.valueCount)
          throw new DecodeError('its input is impossible');
        this.checkFrameExists(message.newestFrame);
        return this.seats.latch(seat, message);
      case 'report':
        return this.takeReport(member, message);
      case 'resend':
        this.checkStateRequest(member, message.afterFrame);
        // Hanging up makes the client reconnect, which brings it a state instead.
        if (!this.log.reachesBackTo(message.afterFrame)) return this.expel(member);
        return this.sendFramesAfter(peer, message.afterFrame);
      case 'repair':
        this.checkStateRequest(member, message.atLeastFrame);
        return this.judge.takeRepairRequest(member, message.atLeastFrame);
      case 'leave':
        this.expel(member);
        if (seat !== undefined) this.seats.release(seat);
        return;
      case 'hello':
        throw new DecodeError('it is a second hello');
    }
  }

  /** The connection is gone. Its seat is held for a while. */
  disconnect(peer: Peer): void {
    const seat = this.members.get(peer)?.seat;
    this.members.delete(peer);
    if (seat !== undefined) this.seats.hold(seat);
  }

  /** Takes what has been pressed into the frames that are due. Nobody sees one until it is published. */
  *closeDueFrames(nowMs: number): Generator<ClosedFrame> {
    for (let dueMs = this.clock.nextDueMs; this.clock.takeDueFrame(nowMs); dueMs = this.clock.nextDueMs) {
      const frame = this.seats.closeFrame();
      yield { frame, bytes: encodeFrame(this.options.match.game, frame), dueMs };
    }
  }

  /** Call with the bytes of each closed frame, in order. */
  publish(bytes: Uint8Array): void {
    this.log.append(bytes);
    const packet = encodeMessage({ type: 'frames', bytes });
    const hangUpFrame = this.log.newestFrame - this.framesIn(HANG_UP_SECONDS);
    for (const member of this.members.values()) {
      if (member.heardAtFrame < hangUpFrame) this.expel(member);
      else member.peer.send(packet);
    }
    this.trimLog();
    this.referee?.offerFrames();
  }

  takeVerdict(checksums: readonly number[], snapshot: Snapshot): void {
    this.referee?.accept(checksums, snapshot);
    this.judge.review();
  }

  /** Sends the referee's state and the frames since or, if there is no state, every frame. */
  sendPresent(peer: Peer): void {
    const snapshot = this.referee?.snapshot;
    if (snapshot) tell(peer, { type: 'state', names: this.seats.names, snapshot });
    this.sendFramesAfter(peer, this.referee?.frame ?? 0);
  }

  /** With a problem, the client stops. Without one, it tries to reconnect. */
  expel({ peer }: Member, problem?: Problem): void {
    this.disconnect(peer);
    if (problem) refuse(peer, problem);
    else peer.close();
  }

  close(problem?: Problem): void {
    for (const member of this.members.values()) this.expel(member, problem);
    this.referee?.close();
  }

  /** Missed frames are played through, unless they are many and a newer state can take their place. */
  private canResumeFrom(frame: number): boolean {
    const isRecent = this.log.newestFrame - frame <= this.framesIn(RESUME_SECONDS);
    return this.log.reachesBackTo(frame) && (isRecent || frame >= (this.referee?.frame ?? 0));
  }

  /** Keeps what a returning client needs and, up to the cap, what a joiner needs. */
  private trimLog(): void {
    const { log } = this;
    const resumeFrame = log.newestFrame - this.framesIn(RESUME_SECONDS);
    const keepsForJoiners = this.isJoinable && log.sizeBytes <= this.options.maxLogBytes;
    const cutFrame = keepsForJoiners ? Math.min(resumeFrame, this.referee?.frame ?? 0) : resumeFrame;
    // Trimming copies the log, so it waits until there is something to gain.
    if (cutFrame - log.baseFrame < this.framesIn(10)) return;
    log.trim(cutFrame);
    if (this.isJoinable) return;
    this.referee?.close();
    this.referee = undefined;
    this.judge.review();
  }

  private takeReport(member: Member, report: Report): void {
    this.checkFrameExists(report.firstFrame + report.checksums.length - 1);
    member.roundTripMs = Math.min(report.roundTripMs, MAX_ROUND_TRIP_MS);
    this.judge.takeReport(member, report);
    const roundTripsMs = new Array<number>(this.options.match.game.seats).fill(0);
    for (const { seat, roundTripMs } of this.members.values())
      if (seat !== undefined) roundTripsMs[seat] = roundTripMs;
    tell(member.peer, { type: 'status', verifiedFrame: member.claims.verifiedFrame, roundTripsMs });
  }

  /** If they are too many for one packet, the client sees a gap after it and asks for more. */
  private sendFramesAfter(peer: Peer, frame: number): void {
    const lastFrame = this.log.lastFrameWithin(frame, MAX_RESEND_BYTES);
    if (frame < lastFrame) tell(peer, { type: 'frames', bytes: this.log.after(frame, lastFrame) });
  }

  private checkStateRequest({ stateRequests }: Member, frame: number): void {
    this.checkFrameExists(frame);
    if (!stateRequests.take(this.log.newestFrame)) throw new Refusal('TOO_MANY_STATE_REQUESTS');
  }

  private checkFrameExists(frame: number): void {
    if (frame > this.log.newestFrame) throw new DecodeError('it names a frame that does not exist yet');
  }

  private framesIn(seconds: number): number {
    return seconds * this.options.match.game.framesPerSecond;
  }
}
