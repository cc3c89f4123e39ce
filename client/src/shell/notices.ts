// What to tell the player about a match, and what they can do about it.
import type { Client } from '../../../shared/src/lockstep/client.ts';
import type { Desync } from '../../../shared/src/lockstep/frame-queue.ts';
import type { DownloadProgress } from '../../../shared/src/lockstep/session.ts';
import type { Problem } from '../../../shared/src/protocol/problems.ts';
import { hooks } from '../hooks.ts';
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
  /** Reloads the page, once the site answers. */
  reload(): void;
  /** Whether offline practice of the link's game would start with nothing more from the site. */
  canPractise(): boolean;
  practise(): void;
  /** Opens the same link again with some parameters changed. */
  reopen(changes: Readonly<Record<string, string | undefined>>): void;
}

/** What is left when there is no playing online. */
export function waysOut({ canPractise, practise, toMenu }: Exits): Notice['actions'] {
  return { ...(canPractise() && { 'Offline practice': practise }), 'Main menu': toMenu };
}

export function problemNotice(problem: Problem, exits: Exits): Notice {
  const { toMenu, reopen, reload } = exits;
  const thrown = problem instanceof Error && problem.cause instanceof Error ? problem.cause : undefined;
  const watch = { Watch: () => reopen({ spectate: '1' }) };
  const tryAgain = { 'Try again': () => reopen({}) };
  const cures: Record<string, Notice['actions']> = {
    ROOM_FULL: watch,
    SEAT_GIVEN_UP: watch,
    SEAT_TAKEN: { 'Play here instead': reload },
    NO_SUCH_ROOM: tryAgain,
    BAD_ROOM_CODE: {},
    BAD_SETTING: {},
    UNKNOWN_GAME: {},
    ROOM_LOCKED: {},
    REMOVED: {},
    NOT_ADMITTED: {},
    SIGN_IN_NEEDED: {},
    TICKET_INVALID: {},
    TICKET_EXPIRED: hooks.ticket ? tryAgain : {},
    SIGN_IN_UNAVAILABLE: tryAgain,
    MATCH_TOO_OLD: {},
    TOO_MANY_SPECTATORS: tryAgain,
    OTHER_VERSION: tryAgain,
    SHARE_USED: { ...tryAgain, ...waysOut(exits) },
    RELAY_CLOSING: { Reload: reload, ...waysOut(exits) },
    ORIGIN_REFUSED: waysOut(exits),
    // A reload would make the same heavy room again. The menu drops its settings.
    ROOM_TOO_COSTLY: waysOut(exits),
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

export function viewFaultNotice(error: Error, dismiss: () => void, reload: () => void): Notice {
  return {
    text: `The match goes on, but its view or its controls threw: ${error.message}`,
    problemCode: 'VIEW_THREW',
    detail: stackOf(error),
    actions: { Dismiss: dismiss, Reload: reload },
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
  /** When it was last connected, or else when it began to dial. */
  private connectedMs = performance.now();
  private hasLostSeat = false;
  private dismissed: Desync | undefined;

  constructor(client: Client, exits: Exits) {
    this.client = client;
    this.exits = exits;
  }

  onSeatGivenUp(): void {
    this.hasLostSeat = true;
  }

  current(nowMs: number): Notice | undefined {
    const { client, exits } = this;
    if (client.status !== 'connecting' && client.status !== 'reconnecting') this.connectedMs = nowMs;
    const isUnreachable = nowMs - this.connectedMs >= UNREACHABLE_MS;
    if (client.download) return downloadNotice(client.download);
    if (client.problem && client.status !== 'stopped') {
      const { message, code } = client.problem;
      return { text: `${message} Trying again…`, problemCode: code, actions: waysOut(exits) };
    }
    switch (client.status) {
      case 'connecting':
        if (!isUnreachable) return { text: 'Joining…' };
        if (client.welcome) return { text: 'Joining…', actions: { 'Main menu': exits.toMenu } };
        return { text: 'The relay does not answer. Still trying…', actions: waysOut(exits) };
      case 'reconnecting':
        return {
          text: 'The connection is lost. Reconnecting…',
          actions: isUnreachable ? waysOut(exits) : {},
        };
      case 'catching-up':
        if (!client.queue?.isCatchingUp) return undefined;
        return {
          text: client.queue.isTooSlow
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
        return this.lostSeatNotice() ?? this.desyncNotice();
    }
  }

  private lostSeatNotice(): Notice | undefined {
    if (!this.hasLostSeat) return undefined;
    return {
      text: 'Your seat was given up while you were away, so you are back as a new player.',
      actions: { OK: () => (this.hasLostSeat = false) },
    };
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
