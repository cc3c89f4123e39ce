import { DecodeError } from '../protocol/bytes.ts';
import { PIECE_BYTES, RECENT_STATE_SECONDS } from '../protocol/messages.ts';
import { Refusal } from '../protocol/problems.ts';
import type { PackedState } from '../protocol/state-codec.ts';
import { Claims } from './claims.ts';
import type { FrameLog } from './frame-log.ts';
import type { Member } from './member.ts';
import { type Peer, tell } from './peer.ts';
import type { RoomCore } from './room-options.ts';
import { StateUpload } from './state-upload.ts';

/** An absence of 30 s, and the time that it takes to reconnect. */
const RESUME_SECONDS = 40;
/** However low the log's cap, this much is kept for a referee that is behind, so that it can recover. */
const GRACE = { seconds: 600, bytes: 4_000_000 };

/** Brings a room's members to the present, by the frames that they missed or by a state, and keeps what that needs. */
export class CatchUp {
  private readonly room: RoomCore;
  private readonly log: FrameLog;
  private readonly framesPerSecond: number;

  constructor(room: RoomCore) {
    this.room = room;
    this.log = room.log;
    this.framesPerSecond = room.game.framesPerSecond;
  }

  /** Missed frames are played through, unless they are many and a newer state can take their place. */
  canResumeFrom(frame: number): boolean {
    const stateFrame = this.room.state?.frame ?? 0;
    return this.log.reachesBackTo(frame) && frame >= Math.min(this.resumeFrame, stateFrame);
  }

  resend(member: Member, afterFrame: number): void {
    this.checkRequest(member, afterFrame);
    if (this.log.reachesBackTo(afterFrame)) this.sendFramesAfter(member.peer, afterFrame);
    // Hanging up makes the client reconnect, which brings it a state instead.
    else this.room.expel(member);
  }

  repair(member: Member, atLeastFrame: number): void {
    this.checkRequest(member, atLeastFrame);
    // A state that is on its way already is newer than anything that the client has.
    if (member.phase.name === 'joining' || member.phase.name === 'loading') return;
    member.phase = { name: 'repairing', atLeastFrame };
    this.serveStates();
  }

  /** Sends the newest state to those who want one, if it will do. All who still wait share the referee's next. */
  serveStates(): void {
    const { referee, members, state } = this.room;
    let isStateWanted = false;
    for (const member of members.values()) {
      const { name } = member.phase;
      if (name !== 'joining' && name !== 'repairing') continue;
      if (!referee && (name === 'repairing' || !this.log.reachesBackTo(state?.frame ?? 0)))
        this.room.expel(member, new Refusal('MATCH_TOO_OLD'));
      else if (referee && !this.willDo(member, referee.stateFrame)) isStateWanted = true;
      else this.sendPresent(member, state);
    }
    // Nothing is spent on a room that nobody is connected to. Its frames wait in the log.
    if (members.size > 0) referee?.offerFrames(isStateWanted);
  }

  /** Keeps what a returning client needs and, within limits, what joiners and the referee need. */
  trimLog(): void {
    const { referee, options, state } = this.room;
    const { log, resumeFrame, framesPerSecond } = this;
    const stateFrame = state?.frame ?? 0;
    const hasGrace = referee && log.newestFrame - stateFrame <= GRACE.seconds * framesPerSecond;
    const maxBytes = Math.max(options.maxLogBytes, hasGrace ? GRACE.bytes : 0);
    const keepsAll = log.reachesBackTo(stateFrame) && log.sizeBytes <= maxBytes;
    const cutFrame = keepsAll ? Math.min(resumeFrame, stateFrame) : resumeFrame;
    // Trimming copies the log, so it waits until there is something to gain.
    if (cutFrame - log.baseFrame >= 10 * framesPerSecond) log.trim(cutFrame);
    if (!referee || log.reachesBackTo(stateFrame)) return;
    referee.close();
    options.onRefereeLost();
  }

  takeReceipt(member: Member, byteCount: number): void {
    if (member.phase.name !== 'loading') return;
    const { upload } = member.phase;
    upload.takeReceipt(byteCount);
    if (upload.isDone) member.phase = { name: 'playing', claims: new Claims() };
    else upload.sendMore(this.room.options.bursts.bytesFor(member.peer));
  }

  /** If they are too many for one burst, the client sees a gap after it and asks for more. */
  sendFramesAfter(peer: Peer, frame: number): void {
    const { log } = this;
    const lastFrame = log.lastFrameWithin(frame, this.room.options.bursts.bytesFor(peer));
    for (let sentFrame = frame; sentFrame < lastFrame;) {
      const pieceFrame = Math.min(lastFrame, log.lastFrameWithin(sentFrame, PIECE_BYTES));
      tell(peer, { type: 'frames', bytes: log.after(sentFrame, pieceFrame) });
      sentFrame = pieceFrame;
    }
  }

  /** The oldest frame that a returning client may go on from. */
  private get resumeFrame(): number {
    return this.log.newestFrame - RESUME_SECONDS * this.framesPerSecond;
  }

  private checkRequest({ stateRequests, phase }: Member, frame: number): void {
    if (phase.name === 'guest') throw new DecodeError('a guest runs no frames');
    this.log.checkExists(frame);
    if (!stateRequests.take(this.room.seats.time)) throw new Refusal('TOO_MANY_STATE_REQUESTS');
  }

  private willDo({ phase }: Member, stateFrame: number): boolean {
    if (phase.name !== 'joining') return phase.name === 'repairing' && stateFrame >= phase.atLeastFrame;
    const recentFrames = RECENT_STATE_SECONDS * this.framesPerSecond;
    // A slow referee holds up no joiner: an old state only means more frames to run.
    return (
      phase.sinceFrame - stateFrame <= recentFrames || this.log.newestFrame - phase.sinceFrame >= recentFrames
    );
  }

  /** Sends a state and the frames since or, if there is no state, every frame. */
  private sendPresent(member: Member, state: PackedState | undefined): void {
    const { peer } = member;
    if (!state) {
      member.phase = { name: 'playing', claims: new Claims() };
      return this.sendFramesAfter(peer, 0);
    }
    const upload = new StateUpload(peer, state.bytes, this.framesPerSecond);
    member.phase = { name: 'loading', upload };
    tell(peer, {
      type: 'state',
      frame: state.frame,
      byteCount: state.bytes.length,
      names: this.room.seats.names,
    });
    // The client keeps the frames as they come, so a download may outlast the log.
    this.sendFramesAfter(peer, state.frame);
    upload.sendMore(this.room.options.bursts.bytesFor(peer));
  }
}
