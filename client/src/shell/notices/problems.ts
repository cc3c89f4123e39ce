// What to tell the player of a problem, and what they can do about it.
import { isProblemCode, type Problem } from '../../../../shared/src/protocol/problems.ts';
import { hooks } from '../../hooks.ts';
import type { LinkParameters } from '../../page-hooks.ts';
import { words } from '../../words/index.ts';
import { stackOf } from './stack.ts';
import type { Notice } from './status-panel.tsx';

/** What a problem means to someone who is making a game. */
const DEV_HINTS: Readonly<Record<string, string>> = {
  RELAY_CLOSING: 'This page reloads when the dev server is back. If it does not, the terminal says why.',
  UNKNOWN_GAME: 'A game must be listed in shared/src/games/index.ts and in client/src/games/index.ts.',
};

/** The detail of these is written for the player. */
const WITH_REASON = ['NOT_ADMITTED', 'BAD_ROOM_CODE'];

/** A reload would not help with these. */
const INCURABLE = [
  ...WITH_REASON,
  'BAD_SETTING',
  'UNKNOWN_GAME',
  'ROOM_LOCKED',
  'REMOVED',
  'SIGN_IN_NEEDED',
  'TICKET_INVALID',
  'MATCH_TOO_OLD',
  'SAVE_REFUSED',
  'SAVE_TOO_BIG',
];

export interface Exits {
  toMenu(): void;
  /** Reloads the page, once the site answers. */
  reload(): void;
  /** Whether offline practice of the link's game would start with nothing more from the site. */
  canPractise(): boolean;
  practise(): void;
  /** Opens the same link again with some parameters changed. */
  reopen(changes: LinkParameters): void;
}

export function wayToMenu({ toMenu }: Exits): Notice['actions'] {
  return { [words.mainMenu()]: toMenu };
}

/** What is left when there is no playing online. */
export function waysOut(exits: Exits): Notice['actions'] {
  return { ...(exits.canPractise() && { [words.practice()]: exits.practise }), ...wayToMenu(exits) };
}

export function problemText({ code, detail }: Problem): string {
  const sentence = words[isProblemCode(code) ? code : 'RELAY_FAULT']();
  return detail && WITH_REASON.includes(code) ? `${sentence} ${detail}` : sentence;
}

export function problemNotice(problem: Problem, exits: Exits): Notice {
  const { code, detail } = problem;
  const thrown = problem instanceof Error && problem.cause instanceof Error ? problem.cause : undefined;
  const watch = { [words.watch()]: () => exits.reopen({ spectate: '1' }) };
  const tryAgain = { [words.tryAgain()]: () => exits.reopen({}) };
  const reload = { [words.reload()]: exits.reload };
  const cures: Record<string, Notice['actions']> = {
    ROOM_FULL: watch,
    SEAT_GIVEN_UP: watch,
    SEAT_TAKEN: { [words.playHere()]: exits.reload },
    NO_SUCH_ROOM: tryAgain,
    TICKET_EXPIRED: hooks.ticket ? tryAgain : {},
    SIGN_IN_UNAVAILABLE: tryAgain,
    TOO_MANY_SPECTATORS: tryAgain,
    OTHER_VERSION: tryAgain,
    SHARE_USED: { ...tryAgain, ...waysOut(exits) },
    RELAY_CLOSING: { ...reload, ...waysOut(exits) },
    ORIGIN_REFUSED: waysOut(exits),
    // A reload would make the same heavy room again. The menu drops its settings.
    ROOM_TOO_COSTLY: waysOut(exits),
  };
  const hint = import.meta.env.DEV && DEV_HINTS[code];
  const details = [!WITH_REASON.includes(code) && detail, thrown ? stackOf(thrown) : hint];
  return {
    // In dev, the match does not end.
    text:
      import.meta.hot && code === 'RULES_THREW'
        ? 'The rules threw. Save a mend to go on.'
        : problemText(problem),
    problemCode: code,
    detail: details.filter(Boolean).join('\n'),
    actions: { ...(INCURABLE.includes(code) ? {} : (cures[code] ?? reload)), ...wayToMenu(exits) },
  };
}
