import type { Welcome } from '../protocol/messages.ts';
import type { Problem } from '../protocol/problems.ts';
import type { FrameQueue } from './frame-queue.ts';
import type { InputSender } from './input-sender.ts';
import type { SessionStatus } from './session.ts';
import type { StateDownload } from './state-download.ts';

/** What a client has from its first welcome on. */
interface InMatch {
  readonly welcome: Welcome;
  readonly queue: FrameQueue;
}

/** What it has on one connection. */
export interface Admitted extends InMatch {
  readonly name: 'playing' | 'repairing';
  readonly inputs: InputSender | undefined;
  readonly download?: StateDownload;
}

/** A repair outlasts a lost connection, so `reconnecting` says what to go back to. */
export type Phase =
  | { readonly name: 'connecting' }
  | Admitted
  | (InMatch & { readonly name: 'reconnecting'; readonly resumeAs: 'playing' | 'repairing' })
  | (Partial<InMatch> & { readonly name: 'stopped'; readonly problem: Problem | undefined });

export function statusOf(phase: Phase): SessionStatus {
  if (phase.name === 'connecting' || phase.name === 'stopped') return phase.name;
  const { playback, isCatchingUp } = phase.queue;
  if (playback.frame === 0) return 'connecting';
  if (phase.name !== 'playing') return phase.name;
  // Until the frame that follows the welcome, the state may not yet have this player in it.
  return isCatchingUp || playback.frame <= phase.welcome.newestFrame ? 'catching-up' : 'playing';
}
