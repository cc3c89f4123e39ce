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
  private wantedSaves: { readonly frame: number; take(save: Save | undefined): void }[] = [];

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
    if (this.wantedSaves.length > 0) this.offerFrames(false);
  }

  /** Of the newest frame or a later one. Undefined if the referee is closed first. */
  save(): Promise<Save | undefined> {
    return new Promise((take) => {
      this.wantedSaves.push({ frame: this.log.newestFrame, take });
      this.offerFrames(false);
    });
  }

  /** Hands over a batch if one is due, as it is at once if somebody waits for a state. False if none was. */
  offerFrames(isStateWanted: boolean): boolean {
    const { log, frame, roomId, wantedSaves } = this;
    const { framesPerSecond } = this.match.game;
    if (this.phase !== 'idle') return false;
    const isAwaited = isStateWanted || wantedSaves.length > 0;
    if (!isAwaited && log.newestFrame - frame < BATCH_SECONDS * framesPerSecond) return false;
    const lastFrame = Math.min(log.newestFrame, frame + MAX_BATCH_SECONDS * framesPerSecond);
    const wantsState =
      (isStateWanted && lastFrame === log.newestFrame) ||
      lastFrame - this.stateFrame >= CHECKPOINT_SECONDS * framesPerSecond;
    const wantsSave = wantedSaves.some((wanted) => wanted.frame <= lastFrame);
    this.phase = 'running';
    this.ask({ type: 'run', roomId, frames: log.after(frame, lastFrame), wantsState, wantsSave });
    return true;
  }

  accept({ checksums, state, save }: Extract<Verdict, { type: 'ran' }>): void {
    for (const checksum of checksums) this.log.setChecksum(++this.frame, checksum);
    this.state = state ?? this.state;
    this.phase = 'idle';
    if (save) this.giveSave({ frame: this.frame, bytes: save });
    if (this.wantedSaves.length > 0) this.offerFrames(false);
  }

  close(): void {
    this.giveSave(undefined);
    this.phase = 'closed';
    this.ask({ type: 'close', roomId: this.roomId });
  }

  private giveSave(save: Save | undefined): void {
    const answered = this.wantedSaves.filter(({ frame }) => !save || frame <= save.frame);
    this.wantedSaves = this.wantedSaves.filter((wanted) => !answered.includes(wanted));
    for (const { take } of answered) take(save);
  }
}
