import type { Welcome } from '../protocol/messages.ts';
import type { Problem } from '../protocol/problems.ts';
import { type Phase, statusOf } from './client-phase.ts';
import { hasFreeSeat, teammatesOf } from './room-facts.ts';
import type { FrameQueue } from './frame-queue.ts';
import type { InputSender } from './input-sender.ts';
import type { Playback } from './playback.ts';
import type { Recording } from './recorder.ts';
import type { DownloadProgress, SessionStatus } from './session.ts';

const TOO_SLOW_WARNING_SECONDS = 3;

/** All that can be read from a client's phase. `Client` adds what changes it. */
export abstract class ClientFacts {
  protected phase: Phase = { name: 'connecting' };
  protected passingProblem: Problem | undefined;

  get status(): SessionStatus {
    return statusOf(this.phase);
  }

  /** Why it stopped or, while it is still dialling, why the relay last turned it away. */
  get problem(): Problem | undefined {
    return this.phase.name === 'stopped' ? this.phase.problem : this.passingProblem;
  }

  get welcome(): Welcome | undefined {
    return this.phase.name === 'connecting' ? undefined : this.phase.welcome;
  }

  /** Undefined for a spectator, and between connections, when a press has nowhere to go. */
  get inputs(): InputSender | undefined {
    return 'inputs' in this.phase ? this.phase.inputs : undefined;
  }

  get download(): DownloadProgress | undefined {
    return 'inputs' in this.phase ? this.phase.download : undefined;
  }

  get playback(): Playback | undefined {
    return this.queue?.playback;
  }

  get seat(): number | undefined {
    return this.welcome?.seat;
  }

  /** The last frame of the unbroken run that is in hand. */
  get newestFrame(): number {
    return this.queue?.newestFrame ?? 0;
  }

  /** At the last draw; 1 is real time. */
  get playbackSpeed(): number {
    return this.queue?.pacer.speed ?? 0;
  }

  get jitterMs(): number {
    return this.queue?.pacer.jitterMs ?? 0;
  }

  /** Whether it is so far behind that frames are simulated without being shown. */
  get isCatchingUp(): boolean {
    return this.queue?.isCatchingUp ?? false;
  }

  get progress(): number {
    return this.queue?.progress ?? 0;
  }

  get isTooSlow(): boolean {
    return (this.queue?.lostGroundSeconds ?? 0) > TOO_SLOW_WARNING_SECONDS;
  }

  /** The seats in this player's team, its own included. Undefined while it has no team. */
  get teammates(): number[] | undefined {
    return this.playback && this.seat !== undefined ? teammatesOf(this.playback, this.seat) : undefined;
  }

  get hasFreeSeat(): boolean {
    return this.status === 'playing' && !!this.playback && hasFreeSeat(this.playback);
  }

  /** What it has played, for a replay. */
  recording(): Recording | undefined {
    return this.queue && { ...this.queue.recording(), savedBy: this.seat };
  }

  protected get queue(): FrameQueue | undefined {
    return this.phase.name === 'connecting' ? undefined : this.phase.queue;
  }
}
