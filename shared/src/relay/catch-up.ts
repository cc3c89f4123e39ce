import { PIECE_BYTES, RECENT_STATE_SECONDS } from '../protocol/messages.ts';
import type { PackedState } from '../protocol/state-codec.ts';
import type { BurstShare } from './burst-share.ts';
import { Claims } from './claims.ts';
import type { FrameLog } from './frame-log.ts';
import type { Member } from './member.ts';
import { type Peer, tell } from './peer.ts';
import type { RoomReferee } from './room-referee.ts';
import type { Seats } from './seats.ts';
import { StateUpload } from './state-upload.ts';

/** An absence of 30 s, and the time that it takes to reconnect. */
const RESUME_SECONDS = 40;
/** However low the log's cap, this much is kept for a referee that is behind, so that it can recover. */
const GRACE = { seconds: 600, bytes: 4_000_000 };

/** Brings a room's members to the present, by the frames that they missed or by a state, and keeps what that needs. */
export class CatchUp {
  private readonly log: FrameLog;
  private readonly framesPerSecond: number;
  private readonly bursts: BurstShare;

  constructor(log: FrameLog, framesPerSecond: number, bursts: BurstShare) {
    this.log = log;
    this.framesPerSecond = framesPerSecond;
    this.bursts = bursts;
  }

  /** Missed frames are played through, unless they are many and a newer state can take their place. */
  canResumeFrom(frame: number, referee: RoomReferee | undefined): boolean {
    return this.log.reachesBackTo(frame) && frame >= Math.min(this.resumeFrame, referee?.stateFrame ?? 0);
  }

  /** Sends the newest state, if the member wants one and that will do. All who still wait share the next. */
  serve(member: Member, referee: RoomReferee | undefined, seats: Seats): 'done' | 'waits' | 'impossible' {
    const { name } = member.phase;
    if (name !== 'joining' && name !== 'repairing') return 'done';
    if (!referee && (name === 'repairing' || !this.log.reachesBackTo(0))) return 'impossible';
    if (referee && !this.willDo(member, referee.stateFrame)) return 'waits';
    this.sendPresent(member, referee?.state, seats.names);
    return 'done';
  }

  /** Keeps what a returning client needs and, within limits, what joiners and the referee need. */
  trimLog(referee: RoomReferee | undefined, maxLogBytes: number): void {
    const { log, resumeFrame, framesPerSecond } = this;
    const stateFrame = referee?.stateFrame ?? 0;
    const hasGrace = referee && log.newestFrame - stateFrame <= GRACE.seconds * framesPerSecond;
    const maxBytes = Math.max(maxLogBytes, hasGrace ? GRACE.bytes : 0);
    const keepsAll = log.reachesBackTo(stateFrame) && log.sizeBytes <= maxBytes;
    const cutFrame = keepsAll ? Math.min(resumeFrame, stateFrame) : resumeFrame;
    // Trimming copies the log, so it waits until there is something to gain.
    if (cutFrame - log.baseFrame >= 10 * framesPerSecond) log.trim(cutFrame);
  }

  takeReceipt(member: Member, byteCount: number): void {
    if (member.phase.name !== 'loading') return;
    const { upload } = member.phase;
    upload.takeReceipt(byteCount);
    if (upload.isDone) member.phase = { name: 'playing', claims: new Claims() };
    else upload.sendMore(this.bursts.bytesFor(member.peer));
  }

  /** If they are too many for one burst, the client sees a gap after it and asks for more. */
  sendFramesAfter(peer: Peer, frame: number): void {
    const { log } = this;
    const lastFrame = log.lastFrameWithin(frame, this.bursts.bytesFor(peer));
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

  private willDo({ phase }: Member, stateFrame: number): boolean {
    if (phase.name !== 'joining') return phase.name === 'repairing' && stateFrame >= phase.atLeastFrame;
    const recentFrames = RECENT_STATE_SECONDS * this.framesPerSecond;
    // A slow referee holds up no joiner: an old state only means more frames to run.
    return (
      phase.sinceFrame - stateFrame <= recentFrames || this.log.newestFrame - phase.sinceFrame >= recentFrames
    );
  }

  /** Sends a state and the frames since or, if there is no state, every frame. */
  private sendPresent(member: Member, state: PackedState | undefined, names: string[]): void {
    const { peer } = member;
    if (!state) {
      member.phase = { name: 'playing', claims: new Claims() };
      return this.sendFramesAfter(peer, 0);
    }
    const upload = new StateUpload(peer, state.bytes, this.framesPerSecond);
    member.phase = { name: 'loading', upload };
    tell(peer, { type: 'state', frame: state.frame, byteCount: state.bytes.length, names });
    // The client keeps the frames as they come, so a download may outlast the log.
    this.sendFramesAfter(peer, state.frame);
    upload.sendMore(this.bursts.bytesFor(peer));
  }
}
