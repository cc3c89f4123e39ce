import { PIECE_BYTES } from '../protocol/messages.ts';
import type { PackedState } from '../protocol/state-codec.ts';
import type { BurstShare } from './burst-share.ts';
import { Claims } from './claims.ts';
import type { FrameLog } from './frame-log.ts';
import type { Member } from './member.ts';
import { type Peer, tell } from './peer.ts';
import { StateUpload } from './state-upload.ts';

/** A joiner takes a state this old without asking for another, and waits this long for a newer one. */
const RECENT_SECONDS = 1;

/** Brings a room's members to the present: by the frames that they missed, or by a state. */
export class CatchUp {
  private readonly log: FrameLog;
  private readonly framesPerSecond: number;
  private readonly bursts: BurstShare;

  constructor(log: FrameLog, framesPerSecond: number, bursts: BurstShare) {
    this.log = log;
    this.framesPerSecond = framesPerSecond;
    this.bursts = bursts;
  }

  /** Whether a state at this frame will do for a member that waits for one. */
  willDo({ phase }: Member, stateFrame: number): boolean {
    if (phase.name !== 'joining') return phase.name === 'repairing' && stateFrame >= phase.atLeastFrame;
    const recentFrames = RECENT_SECONDS * this.framesPerSecond;
    // A slow referee holds up no joiner: an old state only means more frames to run.
    return (
      phase.sinceFrame - stateFrame <= recentFrames || this.log.newestFrame - phase.sinceFrame >= recentFrames
    );
  }

  /** Sends a state and the frames since or, if there is no state, every frame. */
  sendPresent(member: Member, state: PackedState | undefined, names: string[]): void {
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
}
