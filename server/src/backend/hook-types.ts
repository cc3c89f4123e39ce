type Answer<Value> = Value | Promise<Value>;

/** What server/src/hooks.ts may define. One that throws, or takes over 5 s, fails that one request. */
export interface Hooks {
  /** Asked on each connection, reconnections included, after any sign-in, and for each rename. A failure refuses. */
  admit?(visitor: Visitor): Answer<Admission | { readonly refuse: string }>;
  /** Hears all text that one player would show to another. Returns what to show. False, or a failure, blocks it. */
  filterChat?(chat: Chat): Answer<string | false>;
  /** Hears the events that a game lists in `backend`, results included. It is not called again after a failure. */
  onEvent?(report: Report): Answer<void>;
}

export interface Visitor {
  /** As the page sent it. Without sign-in, nothing has checked it. */
  readonly ticket?: string;
  /** With sign-in, what the verified ticket says. */
  readonly claims?: Readonly<Record<string, unknown>>;
  /** As the player typed it. */
  readonly name: string;
  readonly address?: string;
  /** Undefined for quick play. */
  readonly roomCode?: string;
  readonly isSpectator: boolean;
  /** From 2 to 4, for one more player at a page's screen. The ticket is the page's: answer with the page's id too. */
  readonly guest?: number;
  /** The visitor is in already, and asks for `name`. To refuse turns down only that. */
  readonly isRenaming: boolean;
}

/** What it leaves out stays as sign-in found it. */
export interface Admission {
  /** Whoever has the same id gets the same seat, from any device. */
  readonly id?: string;
  /** The player cannot change it. */
  readonly name?: string;
}

export interface MatchFacts {
  readonly matchId: string;
  readonly gameId: string;
}

export interface Player {
  readonly seat: number;
  /** Null for someone who has not signed in. */
  readonly id: string | null;
  readonly name: string;
}

export interface Chat extends MatchFacts {
  /** With the name that they show under so far. */
  readonly player: Player;
  /** A blocked line is not shown, a blocked name is not taken, and a command's blocked text is left empty. */
  readonly kind: 'chat' | 'name' | 'command';
  readonly text: string;
  /** For a command: its type and the field, as in `setMap.name`. */
  readonly field?: string;
  readonly isToTeam: boolean;
}

/** An event from the referee's own run. */
export interface Report extends MatchFacts {
  /** The same each time that this event is reported. */
  readonly id: string;
  readonly frame: number;
  /** False for a room with a code of its own, whose players choose their company. */
  readonly isPublic: boolean;
  /** The room began from a save that a player sent, who may have given it any state. */
  readonly isFromSave: boolean;
  /** As the rules read them in that frame, without lists such as maps. */
  readonly settings: Readonly<Record<string, unknown>>;
  /** Who had a seat in that frame, even if they left in it. */
  readonly players: readonly Player[];
  /** Its `type`, its `tick`, and the fields that the game declares. */
  readonly event: { readonly type: string; readonly tick: number; readonly [field: string]: unknown };
  /** With a result, the record that the game keeps. For a game made by `lobby.game`, see docs/backend.md. */
  readonly result?: { readonly participants: readonly Participant[]; readonly [field: string]: unknown };
}

export interface Participant {
  readonly seat: number;
  readonly isBot: boolean;
  /** Null for a bot, and for someone who has not signed in. */
  readonly id: string | null;
  /** Null for a bot. */
  readonly name: string | null;
  readonly [field: string]: unknown;
}
