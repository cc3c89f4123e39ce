import type { PackedState } from '../protocol/state-codec.ts';
import type { Match } from '../rules/simulation.ts';
import type { FrameLog } from './frame-log.ts';
import type { RefereeRequest, Verdict } from './referee.ts';

const BATCH_SECONDS = 0.5;
/** No more than this is run for a room after its last client has gone. */
const MAX_BATCH_SECONDS = 2;
/** How much of a match must be run again after a crash or a takeover, at most. */
const CHECKPOINT_SECONDS = 10;

export type AskReferee = (request: RefereeRequest) => void;

export interface Save {
  readonly frame: number;
  readonly bytes: Uint8Array;
}

/**
 * A room's side of the referee. It hands over one batch of frames at a time, so with a slow referee
 * the frames wait in the log and no queue grows.
 */
export class RoomReferee {
  /** The last frame that the referee has run. */
  frame = 0;
  /** The newest state that it has made. */
  state: PackedState | undefined;
  phase: 'idle' | 'running' | 'closed' = 'idle';
  private readonly ask: AskReferee;
  private readonly roomId: number;
  private readonly match: Match;
  private readonly log: FrameLog;
  private wantedSave: { readonly frame: number; take(save: Save | undefined): void } | undefined;

  constructor(ask: AskReferee, roomId: number, match: Match, log: FrameLog, state?: PackedState) {
    this.ask = ask;
    this.roomId = roomId;
    this.match = match;
    this.log = log;
    this.state = state;
  }

  /** Until there is a state, the seed stands for one at frame 0. */
  get stateFrame(): number {
    return this.state?.frame ?? 0;
  }

  /** Starts the referee on this match, or a new referee from the last state of one that crashed. */
  open(): void {
    const { roomId, state } = this;
    const { game, settings, seed } = this.match;
    this.frame = this.stateFrame;
    this.phase = 'idle';
    this.ask({ type: 'open', roomId, gameId: game.id, settings, seed, state });
    if (this.wantedSave) this.offerFrames(false);
  }

  /** Of the newest frame or a later one. Undefined if the referee is closed first. Ask for one at a time. */
  save(): Promise<Save | undefined> {
    return new Promise((take) => {
      this.wantedSave = { frame: this.log.newestFrame, take };
      this.offerFrames(false);
    });
  }

  /** Hands over a batch if one is due, as it is at once if somebody waits for a state. False if none was. */
  offerFrames(isStateWanted: boolean): boolean {
    const { log, frame, roomId, wantedSave } = this;
    const { framesPerSecond } = this.match.game;
    if (this.phase !== 'idle') return false;
    const isAwaited = isStateWanted || wantedSave !== undefined;
    if (!isAwaited && log.newestFrame - frame < BATCH_SECONDS * framesPerSecond) return false;
    const lastFrame = Math.min(log.newestFrame, frame + MAX_BATCH_SECONDS * framesPerSecond);
    const wantsState =
      (isStateWanted && lastFrame === log.newestFrame) ||
      lastFrame - this.stateFrame >= CHECKPOINT_SECONDS * framesPerSecond;
    const wantsSave = wantedSave !== undefined && lastFrame >= wantedSave.frame;
    this.phase = 'running';
    this.ask({ type: 'run', roomId, frames: log.after(frame, lastFrame), wantsState, wantsSave });
    return true;
  }

  accept({ checksums, state, save }: Extract<Verdict, { type: 'ran' }>): void {
    for (const checksum of checksums) this.log.setChecksum(++this.frame, checksum);
    this.state = state ?? this.state;
    this.phase = 'idle';
    if (save) this.giveSave({ frame: this.frame, bytes: save });
    else if (this.wantedSave) this.offerFrames(false);
  }

  close(): void {
    this.giveSave(undefined);
    this.phase = 'closed';
    this.ask({ type: 'close', roomId: this.roomId });
  }

  private giveSave(save: Save | undefined): void {
    this.wantedSave?.take(save);
    this.wantedSave = undefined;
  }
}
