/** What client/src/hooks.ts may give the page. */
export interface PageHooks {
  /** Asked before each online match. Gives the player's sign-in ticket, or nothing to use the link's. */
  ticket?(): Promise<string | undefined> | string | undefined;
  /** What the chat offers for one tap or one press. */
  readonly quickPhrases?: readonly string[];
}
