// What a page and the dev server say over Vite's socket. The relay's own protocol has nothing that edits a room.

export const DEV_EVENTS = {
  ping: 'lockstep:ping',
  answer: 'lockstep:answer',
  moved: 'lockstep:moved',
  goOn: 'lockstep:go-on',
} as const;

export interface DevPing {
  /** Why the match is held. */
  readonly fault?: string | undefined;
}

export interface DevAnswer {
  readonly roomCode?: string | undefined;
}

/** The room has been opened anew, and waits for its pages. */
export interface Moved {
  /** If so, a hot update with them follows. */
  readonly hasNewRules: boolean;
  readonly lost: readonly string[];
}

/** Asks that the whole room go on from a save, as its bytes, or without one from the start. */
export interface GoOn {
  readonly file?: readonly number[] | undefined;
  readonly endsPause: boolean;
}
