/** What an entry of the history holds beside its address. It outlasts a reload. */
export interface Visit {
  /**
   * How the player came by the room's code, which says what to do if the room is not there. A typed
   * code is refused, a public room gives way to quick play, and any other is made.
   */
  readonly via?: 'typing' | 'public' | 'creating';
  /** The page has reloaded to try a download again. */
  readonly isRetry?: boolean;
}

export function currentVisit(): Visit {
  return history.state ?? {};
}
