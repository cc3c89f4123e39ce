import { DecodeError } from '../protocol/bytes.ts';
import { encodeFrame } from '../protocol/frame-codec.ts';
import {
  type ClientMessage,
  encodeMessage,
  type Hello,
  type ChecksumsMessage,
} from '../protocol/messages.ts';
import { type Problem, Refusal } from '../protocol/problems.ts';
import type { PackedState } from '../protocol/state-codec.ts';
import type { Frame, SeatCommand } from '../rules/frame.ts';
import { Allowance } from './allowance.ts';
import { CatchUp } from './catch-up.ts';
import { Claims } from './claims.ts';
import { screenCommand } from './command-text.ts';
import { FrameClock } from './frame-clock.ts';
import { FrameLog } from './frame-log.ts';
import { confirmedFrame, judge } from './judge.ts';
import type { Member } from './member.ts';
import { type Peer, refuse, tell } from './peer.ts';
import type { RoomOptions } from './room-options.ts';
import { RoomReferee } from './room-referee.ts';
import type { SavedRoom, StoredRoom } from './saved-room.ts';
import { Seats } from './seats.ts';
import { Talk } from './talk.ts';

const HANG_UP_SECONDS = 10;
const MAX_ROUND_TRIP_MS = 9999;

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
  private readonly roomReferee: RoomReferee | undefined;
  private readonly catchUp: CatchUp;
  private readonly talk: Talk;

  constructor(options: RoomOptions, nowMs: number, stored?: StoredRoom) {
    const { id, match, askReferee, bursts } = options;
    this.options = options;
    this.seats = new Seats(match.game);
    this.clock = new FrameClock(match.game.framesPerSecond, nowMs);
    this.log = new FrameLog(stored?.baseFrame);
    this.catchUp = new CatchUp(this.log, match.game.framesPerSecond, bursts);
    for (const bytes of stored?.frames ?? []) this.log.append(bytes);
    this.talk = new Talk(options, this.seats, this.log, this.members);
    if (stored) this.seats.restore(stored.seats, this.log.newestFrame);
    if (!askReferee || !this.log.reachesBackTo(stored?.state?.frame ?? 0)) return;
    this.roomReferee = new RoomReferee(askReferee, id, match, this.log, stored?.state);
    this.roomReferee.open();
  }

  save(): SavedRoom {
    const { options, seats, log, referee } = this;
    return { header: options.header, seats: seats.save(), baseFrame: log.baseFrame, state: referee?.state };
  }

  /** Undefined on a pure relay, and once the referee has been given up. */
  get referee(): RoomReferee | undefined {
    return this.roomReferee?.phase === 'closed' ? undefined : this.roomReferee;
  }

  /** It goes on growing if the referee is given up. */
  get refereeLagSeconds(): number {
    return this.roomReferee ? (this.log.newestFrame - this.roomReferee.frame) / this.framesIn(1) : 0;
  }

  get isEmpty(): boolean {
    return this.members.size === 0 && this.seats.occupiedCount === 0;
  }

  /** Whether someone new could reach the present. */
  get isJoinable(): boolean {
    return this.log.reachesBackTo(this.referee?.stateFrame ?? 0);
  }

  get spectatorCount(): number {
    return [...this.members.values()].filter(({ seat }) => seat === undefined).length;
  }

  /** Whether the client says that it has had a seat in this match. */
  hasSeated({ stayId, spectate }: Hello): boolean {
    return !spectate && !!stayId?.startsWith(`${this.options.header.matchId}/`);
  }

  /** Throws a Refusal, having changed nothing, if the client cannot come in. */
  admit(peer: Peer, hello: Hello, isNewMatch: boolean): void {
    const { token, pageId, name, spectate, resume } = hello;
    const { id, header, match, maxSpectators, maxStateRequestsPerMinute } = this.options;
    const { code: roomCode, matchId, isPublic, gameId, choices, settings, seed } = header;
    const facts = { matchId, isPublic, gameId, choices, settings, seed };
    const { newestFrame } = this.log;
    const person = { token, playerId: peer.identity?.id };
    const seat = spectate ? undefined : this.seats.seatFor(person);
    const hasKeptSeat = !spectate && this.seats.isHeldBy(person);
    const resumes = resume && this.catchUp.canResumeFrom(resume.frame, this.referee);
    if (resume && (resume.matchId !== header.matchId || resume.frame > newestFrame))
      throw new Refusal('MATCH_GONE');
    if (!resumes && !this.isJoinable) throw new Refusal('MATCH_TOO_OLD');
    if (!spectate && seat === undefined)
      throw this.hasSeated(hello)
        ? new Refusal('SEAT_GIVEN_UP', 'The room has filled since.')
        : new Refusal('ROOM_FULL');
    // A page's dead connection may not have been noticed yet, and must not keep that page out.
    const dead = [...this.members.values()].find(
      (each) =>
        spectate && resume && each.seat === undefined && each.token === token && each.pageId === pageId,
    );
    if (dead) this.expel(dead);
    else if (spectate && this.spectatorCount >= maxSpectators) throw new Refusal('TOO_MANY_SPECTATORS');

    if (seat !== undefined) {
      if (resume && this.seats.isInNewerPage(seat, pageId)) throw new Refusal('SEAT_TAKEN');
      for (const member of this.members.values()) {
        if (member.seat !== seat) continue;
        // A hello may come late from a connection that this same page gave up on. It need only dial again.
        const isSamePage = pageId !== undefined && pageId === member.pageId;
        this.expel(member, isSamePage ? undefined : new Refusal('SEAT_TAKEN'));
      }
      this.seats.take(seat, person, pageId, !resume);
    }
    // Objects that begin with a spread get a shape each, and every frame reads these.
    const member: Member = {
      token,
      playerId: person.playerId,
      peer,
      seat,
      stay: seat === undefined ? undefined : this.seats.stayIn(seat),
      pageId,
      stateRequests: new Allowance(maxStateRequestsPerMinute, this.framesIn(60)),
      phase: resumes
        ? { name: 'playing', claims: new Claims() }
        : { name: 'joining', sinceFrame: newestFrame },
      heardAtFrame: newestFrame,
      roundTripMs: 0,
    };
    this.members.set(peer, member);
    this.options.onEntry?.(id, member);
    const isNameFixed = peer.identity?.name !== undefined;
    const stayId = member.stay && `${matchId}/${member.stay}`;
    tell(peer, {
      type: 'welcome',
      ...facts,
      roomCode,
      seat,
      stayId,
      hasLostSeat: this.hasSeated(hello) && hello.stayId !== stayId,
      newestFrame,
      isNewMatch,
      isNameFixed,
      chat: this.talk.summaryFor(member, resume?.chat),
    });
    // A page that dials again may not have heard that its last rename was taken.
    if (seat !== undefined && (isNameFixed || !resume || !hasKeptSeat))
      this.talk.name(member, seat, peer.identity?.name ?? name);
    if (seat !== undefined && Object.keys(match.game.commands).length > 0)
      tell(peer, this.seats.tallyFor(seat));
    if (resumes) this.catchUp.sendFramesAfter(peer, resume.frame);
    else this.serveStates();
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
      case 'command':
        if (seat === undefined) throw new DecodeError('a spectator has no commands');
        return this.seats.addCommand(seat, message, (packed) => screenCommand(this.options, member, packed));
      case 'say':
        return this.talk.say(member, message);
      case 'rename':
        return this.talk.rename(member, message);
      case 'checksums':
        return this.takeReport(member, message);
      case 'receipt':
        return this.catchUp.takeReceipt(member, message.byteCount);
      case 'resend':
        this.checkStateRequest(member, message.afterFrame);
        // Hanging up makes the client reconnect, which brings it a state instead.
        if (!this.log.reachesBackTo(message.afterFrame)) return this.expel(member);
        return this.catchUp.sendFramesAfter(peer, message.afterFrame);
      case 'repair':
        this.checkStateRequest(member, message.atLeastFrame);
        // A state that is on its way already is newer than anything that the client has.
        if (member.phase.name === 'joining' || member.phase.name === 'loading') return;
        member.phase = { name: 'repairing', atLeastFrame: message.atLeastFrame };
        return this.serveStates();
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
      if (frame.commands) this.sendTallies(frame.commands);
      yield { frame, bytes: encodeFrame(this.options.match.game, frame), dueMs };
    }
  }

  /** Call with the bytes of each closed frame, in order. */
  publish(bytes: Uint8Array): void {
    this.log.append(bytes);
    const packet = encodeMessage({ type: 'frames', bytes });
    const hangUpFrame = this.log.newestFrame - this.framesIn(HANG_UP_SECONDS);
    for (const member of this.members.values()) {
      if (member.phase.name === 'loading') member.phase.upload.onFrame();
      if (member.heardAtFrame < hangUpFrame) this.expel(member);
      else member.peer.send(packet);
    }
    this.trimLog();
    this.serveStates();
  }

  takeVerdict(checksums: readonly number[], state: PackedState | undefined): void {
    this.referee?.accept(checksums, state);
    for (const member of this.members.values()) this.compareChecksums(member);
    this.serveStates();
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

  private serveStates(): void {
    const { referee, members, catchUp } = this;
    let isStateWanted = false;
    for (const member of members.values()) {
      const outcome = catchUp.serve(member, referee, this.seats);
      if (outcome === 'impossible') this.expel(member, new Refusal('MATCH_TOO_OLD'));
      isStateWanted ||= outcome === 'waits';
    }
    // Nothing is spent on a room that nobody is connected to. Its frames wait in the log.
    if (members.size > 0) referee?.offerFrames(isStateWanted);
  }

  private trimLog(): void {
    const { referee } = this;
    this.catchUp.trimLog(referee, this.options.maxLogBytes);
    if (!referee || this.isJoinable) return;
    referee.close();
    this.options.onRefereeLost();
  }

  private sendTallies(commands: readonly SeatCommand[]): void {
    for (const { peer, seat } of this.members.values())
      if (seat !== undefined && commands.some((command) => command.seat === seat))
        tell(peer, this.seats.tallyFor(seat));
  }

  private compareChecksums(member: Member): void {
    const frame = judge(member, this.members.values(), this.log, this.referee?.frame);
    if (frame !== undefined) this.options.onDesync(frame, member.seat);
  }

  private takeReport(member: Member, report: ChecksumsMessage): void {
    this.checkFrameExists(report.firstFrame + report.checksums.length - 1);
    member.roundTripMs = Math.min(report.roundTripMs, MAX_ROUND_TRIP_MS);
    if (member.phase.name === 'playing') member.phase.claims.add(report);
    this.compareChecksums(member);
    const roundTripsMs = new Array<number>(this.options.match.game.seats).fill(0);
    for (const { seat, roundTripMs } of this.members.values())
      if (seat !== undefined) roundTripsMs[seat] = roundTripMs;
    const verifiedFrame = confirmedFrame(member, this.members.values(), this.referee !== undefined);
    tell(member.peer, { type: 'status', verifiedFrame, roundTripsMs });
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
