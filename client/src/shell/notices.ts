// What to tell the player about a match, and what they can do about it.
import type { Client, Desync } from '@lockstep-arena/shared/lockstep/client.ts';
import type { Problem } from '@lockstep-arena/shared/protocol/problems.ts';
import type { LiveMatch } from '../net/live-match.ts';
import { withEvidence } from './replay/with-evidence.ts';
import type { Notice } from './status-panel.ts';

const UNREACHABLE_MS = 5000;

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
  return { text: problem.message, problemCode: problem.code, detail: thrown?.stack, actions };
}

/** Watches a live match, and says what is worth saying at each draw. */
export class LiveNotices {
  private readonly client: Client;
  private readonly exits: Exits;
  private readonly openedMs = performance.now();
  private dismissed: Desync | undefined;

  constructor({ client }: LiveMatch, exits: Exits) {
    this.client = client;
    this.exits = exits;
  }

  current(nowMs: number): Notice | undefined {
    const { client, exits } = this;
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
        if (!client.live?.isCatchingUp) return undefined;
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
        return this.desyncNotice();
    }
  }

  private desyncNotice(): Notice | undefined {
    const { status, reporter, desyncs } = this.client;
    const desync = desyncs.at(-1);
    if (!desync || desync === this.dismissed) return undefined;
    const isRepaired = reporter.verifiedFrame >= desync.frame;
    const outcome =
      status === 'repairing'
        ? 'Repairing…'
        : isRepaired
          ? 'It has been repaired.'
          : 'This relay cannot repair it.';
    const notice = {
      text: `Out of sync at frame ${desync.frame}. ${outcome}`,
      problemCode: 'DESYNC',
      actions: { Dismiss: () => (this.dismissed = desync) },
    };
    return withEvidence(notice, desync);
  }
}
