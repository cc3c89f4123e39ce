import { DecodeError } from '../protocol/bytes.ts';
import { encodeFrame } from '../protocol/frame-codec.ts';
import {
  type ClientMessage,
  type CommandMessage,
  encodeMessage,
  type InputMessage,
} from '../protocol/messages.ts';
import type { Problem } from '../protocol/problems.ts';
import type { PackedState } from '../protocol/state-codec.ts';
import type { Frame, SeatCommand } from '../rules/frame.ts';
import type { Game } from '../rules/game.ts';
import { CatchUp } from './catch-up.ts';
import { screenCommand } from './command-text.ts';
import { Door } from './door.ts';
import { FrameClock } from './frame-clock.ts';
import { FrameLog } from './frame-log.ts';
import { judge, takeChecksums } from './judge.ts';
import type { Member } from './member.ts';
import { type Peer, refuse, tell } from './peer.ts';
import { isGuestOf } from './people.ts';
import type { Verdict } from './referee.ts';
import type { RoomCore, RoomOptions } from './room-options.ts';
import { RoomReferee } from './room-referee.ts';
import type { SavedRoom, StoredRoom } from './saved-room.ts';
import { Seats } from './seats.ts';
import { Talk } from './talk.ts';
import { Tempo } from './tempo.ts';

const HANG_UP_SECONDS = 10;

export interface ClosedFrame {
  readonly frame: Frame;
  readonly bytes: Uint8Array;
  readonly dueMs: number;
}

/**
 * One match. It receives what its members send, closes frames on its own clock, and publishes each to them all.
 * It waits for nobody, and runs no rules.
 */
export class Room implements RoomCore {
  readonly options: RoomOptions;
  readonly game: Game;
  /** `admit` in entry.ts adds them. */
  readonly members = new Map<Peer, Member>();
  readonly seats: Seats;
  readonly clock: FrameClock;
  readonly log: FrameLog;
  readonly door: Door;
  readonly catchUp: CatchUp;
  readonly talk: Talk;
  readonly tempo: Tempo;
  private readonly roomReferee: RoomReferee | undefined;
  private readonly stateWithoutReferee: PackedState | undefined;

  /** With `stored`, it carries on a match that another relay began, or one from a save. */
  constructor(options: RoomOptions, nowMs: number, stored?: StoredRoom) {
    const { id, match, askReferee } = options;
    this.options = options;
    this.game = match.game;
    this.seats = new Seats(match.game, options.header.isLasting);
    this.clock = new FrameClock(match.game.framesPerSecond, nowMs);
    this.log = new FrameLog(stored?.baseFrame);
    for (const bytes of stored?.frames ?? []) this.log.append(bytes);
    if (stored) this.seats.restore(stored.seats, this.log.newestFrame);
    this.door = new Door(this, stored?.door);
    this.catchUp = new CatchUp(this);
    this.talk = new Talk(this);
    this.tempo = new Tempo(this, this.door);
    this.clock.setSpeed(this.tempo.speed);
    if (!askReferee) this.stateWithoutReferee = stored?.state;
    if (!askReferee || !this.log.reachesBackTo(stored?.state?.frame ?? 0)) return;
    this.roomReferee = new RoomReferee(askReferee, id, match, this.log, stored?.state);
    this.roomReferee.open();
  }

  /** Throws a DecodeError or a Refusal for a message that no honest client sends. */
  receive(peer: Peer, message: ClientMessage): void {
    const member = this.members.get(peer);
    if (!member) return;
    member.heardAt = this.seats.time;
    if (member.seat !== undefined) this.seats.all[member.seat].heardAt = this.seats.time;
    switch (message.type) {
      case 'input':
        return this.takeInput(member, message);
      case 'command':
        return this.takeCommand(member, message);
      case 'checksums':
        this.tempo.review(member);
        return takeChecksums(this, member, message);
      case 'pace':
        this.tempo.ask(member, message.speed, message.isPaused);
        return this.clock.setSpeed(this.tempo.speed);
      case 'say':
        return this.talk.say(member, message);
      case 'rename':
        return this.talk.rename(member, message);
      case 'receipt':
        return this.catchUp.takeReceipt(member, message.byteCount);
      case 'resend':
        return this.catchUp.resend(member, message.afterFrame);
      case 'repair':
        return this.catchUp.repair(member, message.atLeastFrame);
      case 'leave':
        return this.leave(member);
      case 'hello':
        throw new DecodeError('it is a second hello');
      case 'piece':
        // Of a save that was no longer needed, as the room had opened meanwhile.
        return;
    }
  }

  /** A page takes its guests with it, even those who are away. */
  private leave(member: Member): void {
    if (member.seat === undefined) return this.expel(member);
    for (const other of this.members.values()) if (isGuestOf(member, other)) this.expel(other);
    for (const seat of this.seats.all) if (seat.stay && isGuestOf(member, seat.stay)) seat.release();
    if (this.seats.mayEmpty) this.seats.all[member.seat].release();
    this.expel(member);
  }

  private takeInput({ seat }: Member, input: InputMessage): void {
    if (seat === undefined) throw new DecodeError('a spectator has no input');
    if (input.packed >= this.game.inputCodec.valueCount) throw new DecodeError('its input is impossible');
    this.log.checkExists(input.newestFrame);
    this.seats.latch(seat, input);
  }

  private takeCommand(member: Member, command: CommandMessage): void {
    if (member.seat === undefined) throw new DecodeError('a spectator has no commands');
    this.seats.all[member.seat].commands.add(command, (packed) => screenCommand(this, member, packed));
  }

  /** Takes what has been pressed into the frames that are due. Nobody sees one until it is published. */
  *closeDueFrames(nowMs: number): Generator<ClosedFrame> {
    for (let dueMs = this.clock.nextDueMs; this.clock.takeDueFrame(nowMs); dueMs = this.clock.nextDueMs) {
      this.seats.time += 1 / this.tempo.speed;
      if (this.isStill) {
        this.standStill();
        continue;
      }
      const frame = this.seats.closeFrame();
      if (frame.changes.length > 0) this.door.watch(frame);
      if (frame.commands) this.sendTallies(frame.commands);
      yield { frame, bytes: encodeFrame(this.game, frame), dueMs };
    }
  }

  /** All that goes on in a pause, when a frame would have been due. */
  private standStill(): void {
    const { referee, log } = this;
    this.watchMembers();
    this.tempo.beat();
    // No more frames will come to fill its batch, and the last may hold a lock or a result.
    if (referee && referee.frame < log.newestFrame && this.members.size > 0) referee.offerFrames(true);
    this.catchUp.serveStates();
  }

  private watchMembers(): void {
    const hangUpTime = this.seats.time - HANG_UP_SECONDS * this.game.framesPerSecond;
    for (const member of this.members.values()) {
      if (member.phase.name === 'loading') member.phase.upload.onFrame();
      if (member.heardAt < hangUpTime) this.expel(member);
    }
  }

  private sendTallies(commands: readonly SeatCommand[]): void {
    for (const { peer, seat } of this.members.values())
      if (seat !== undefined && commands.some((command) => command.seat === seat))
        tell(peer, this.seats.tallyFor(seat));
  }

  /** Sends a closed frame to everyone, and logs it for the referee and latecomers. Call it for each in order. */
  publish(bytes: Uint8Array): void {
    this.log.append(bytes);
    const packet = encodeMessage({ type: 'frames', bytes });
    this.watchMembers();
    for (const { peer } of this.members.values()) peer.send(packet);
    this.catchUp.trimLog();
    this.catchUp.serveStates();
  }

  /** The referee has run some published frames, or the rules threw on one. */
  takeVerdict(verdict: Verdict): void {
    const { referee } = this;
    if (!referee) return;
    if (verdict.type === 'threw') return this.door.hear(verdict.notes ?? [], referee.frame);
    referee.accept(verdict);
    this.door.hear(verdict.notes, referee.frame);
    for (const member of this.members.values()) judge(this, member);
    this.catchUp.serveStates();
  }

  /** The connection is gone. Its seat is held for a while. */
  disconnect(peer: Peer): void {
    const seat = this.members.get(peer)?.seat;
    this.members.delete(peer);
    if (seat !== undefined) this.seats.all[seat].hold(this.seats.time);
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

  save(): SavedRoom {
    return {
      header: this.options.header,
      seats: this.seats.save(),
      door: this.door.save(),
      baseFrame: this.log.baseFrame,
      state: this.referee?.state,
    };
  }

  /** Undefined on a pure relay, and once the referee has been given up. */
  get referee(): RoomReferee | undefined {
    return this.roomReferee?.phase === 'closed' ? undefined : this.roomReferee;
  }

  /** The newest that a joiner can start from. Without one, the seed stands for it. */
  get state(): PackedState | undefined {
    return this.referee?.state ?? this.stateWithoutReferee;
  }

  /** A lasting world does not go on without anyone to see it. */
  get isStill(): boolean {
    return this.tempo.isPaused || (this.options.header.isLasting && this.members.size === 0);
  }

  /** It goes on growing if the referee is given up. */
  get refereeLagSeconds(): number {
    const { roomReferee, log, game } = this;
    return roomReferee ? (log.newestFrame - roomReferee.frame) / game.framesPerSecond : 0;
  }

  /** Whether someone new could reach the present. */
  get isJoinable(): boolean {
    return this.log.reachesBackTo(this.state?.frame ?? 0);
  }

  get spectatorCount(): number {
    return [...this.members.values()].filter(({ seat }) => seat === undefined).length;
  }
}
