import type { Problem } from '../protocol/problems.ts';
import type { EventListener, Playback } from './playback.ts';

export type SessionStatus =
  'connecting' | 'catching-up' | 'playing' | 'reconnecting' | 'repairing' | 'stopped';

/** How much of a state has arrived. */
export interface DownloadProgress {
  readonly receivedBytes: number;
  readonly totalBytes: number;
}

/** A source of frames as the page sees it: a match online, a match offline, or a replay. */
export interface Session {
  readonly status: SessionStatus;
  /** Why it stopped, unless the player left. With any other status, a problem that it is waiting out. */
  readonly problem: Problem | undefined;
  /** Undefined until the match is known. */
  readonly playback: Playback | undefined;
  /** The local player's seat; undefined when only watching. */
  readonly seat: number | undefined;
  /** While catching up: how far along, 0 to 1. */
  readonly progress: number;
  /** Defined while a state is on its way, whatever the status. */
  readonly download?: DownloadProgress | undefined;
  onEvent: EventListener;
  /** Moves the playhead for one draw. `hasTime` says whether this draw may simulate another frame. */
  draw(nowMs: number, hasTime: () => boolean): void;
  close(): void;
}
