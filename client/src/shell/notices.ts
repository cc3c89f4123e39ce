// What to tell the player about a match, and what they can do about it.
import type { Client, Desync } from '@lockstep-arena/shared/lockstep/client.ts';
import type { DownloadProgress } from '@lockstep-arena/shared/lockstep/session.ts';
import type { Problem } from '@lockstep-arena/shared/protocol/problems.ts';
import type { LoadFailure } from './load-failure.ts';
import { withEvidence } from './with-evidence.ts';
import { stackOf } from './stack.ts';
import type { Notice } from './status-panel.ts';

const UNREACHABLE_MS = 5000;

/** What a problem means to someone who is making a game. */
const DEV_HINTS: Readonly<Record<string, string>> = {
  RELAY_CLOSING: 'This page reloads when the dev server is back. If it does not, the terminal says why.',
  UNKNOWN_GAME: 'A game must be listed in shared/src/games/index.ts and in client/src/games/index.ts.',
};

export interface Exits {
  toMenu(): void;
  /** Opens the same link again with some parameters changed. */
  reopen(changes: Readonly<Record<string, string | undefined>>): void;
}

export function problemNotice(problem: Problem, { toMenu, reopen }: Exits): Notice {
  const thrown = problem instanceof Error && problem.cause instanceof Error ? problem.cause : undefined;
  const reload = (): void => location.reload();
  const cures: Record<string, Notice['actions']> = {
    ROOM_FULL: { Watch: () => reopen({ spectate: '1' }) },
    SEAT_TAKEN: { 'Play here instead': reload },
    NO_SUCH_ROOM: {},
    BAD_ROOM_CODE: {},
    BAD_SETTING: {},
    UNKNOWN_GAME: {},
  };
  const actions = { ...(cures[problem.code] ?? { Reload: reload }), 'Main menu': toMenu };
  const hint = import.meta.env.DEV ? DEV_HINTS[problem.code] : undefined;
  return {
    text: problem.message,
    problemCode: problem.code,
    detail: thrown ? stackOf(thrown) : hint,
    actions,
  };
}

export function loadFailureNotice(failure: LoadFailure, retry: () => void, { toMenu }: Exits): Notice {
  return {
    text: failure.message,
    problemCode: failure.code,
    detail: failure.cause.message,
    actions: { [failure.retryLabel]: retry, 'Main menu': toMenu },
  };
}

export function viewFaultNotice(error: Error, dismiss: () => void): Notice {
  return {
    text: `The match goes on, but its view or its controls threw: ${error.message}`,
    problemCode: 'VIEW_THREW',
    detail: stackOf(error),
    actions: { Dismiss: dismiss, Reload: () => location.reload() },
  };
}

function downloadNotice({ receivedBytes, totalBytes }: DownloadProgress): Notice {
  const [received, total] = [receivedBytes, totalBytes].map((bytes) => Math.ceil(bytes / 1000));
  return {
    text: `Loading the match… ${received} of ${total} kB`,
    progress: receivedBytes / (totalBytes || 1),
  };
}

/** Watches a live match, and says what is worth saying at each draw. */
export class LiveNotices {
  private readonly client: Client;
  private readonly exits: Exits;
  private readonly openedMs = performance.now();
  private dismissed: Desync | undefined;

  constructor(client: Client, exits: Exits) {
    this.client = client;
    this.exits = exits;
  }

  current(nowMs: number): Notice | undefined {
    const { client, exits } = this;
    if (client.download) return downloadNotice(client.download);
    switch (client.status) {
      case 'connecting':
        if (client.welcome || nowMs - this.openedMs < UNREACHABLE_MS) return { text: 'Joining…' };
        return {
          text: 'The relay does not answer. Still trying…',
          actions: {
            'Offline practice': () => exits.reopen({ offline: '1', room: undefined }),
            'Main menu': exits.toMenu,
          },
        };
      case 'reconnecting':
        return { text: 'The connection is lost. Reconnecting…' };
      case 'catching-up':
        if (!client.isCatchingUp) return undefined;
        return {
          text: client.isTooSlow
            ? 'This device is too slow for this match, and is falling behind.'
            : 'Catching up…',
          progress: client.progress,
        };
      case 'stopped':
        if (client.problem?.code === 'REPEATED_DESYNC')
          return withEvidence(problemNotice(client.problem, exits), client.desyncs.at(-1));
        return client.problem && problemNotice(client.problem, exits);
      default:
        if (client.seat !== undefined && client.reporter.isNetworkTooSlow)
          return { text: 'The connection is too slow to play on: a round trip takes over a second.' };
        return this.desyncNotice();
    }
  }

  private desyncNotice(): Notice | undefined {
    const { status, isDiverged, desyncs } = this.client;
    const desync = desyncs.at(-1);
    if (!desync || desync === this.dismissed) return undefined;
    const outcome =
      status === 'repairing'
        ? 'Repairing…'
        : isDiverged
          ? 'This relay cannot repair it.'
          : 'It has been repaired.';
    const notice = {
      text: `Out of sync at frame ${desync.frame}. ${outcome}`,
      problemCode: 'DESYNC',
      actions: { Dismiss: () => (this.dismissed = desync) },
    };
    return withEvidence(notice, desync);
  }
}
