import type { Game } from '@lockstep-arena/shared';
import type { TestMatchOptions } from '../../shared/src/testing/test-plan.ts';
import type { Page } from '@playwright/test';

/** A moment to take a picture of: the end of a match that these options record. Bots play it, unless `seats` is set. */
export interface Scene<G extends Game = Game> extends TestMatchOptions<G> {
  /** Names a picture for the docs, with the HUD: `docs/images/NAME.jpg`. Without it, this is the game's card. */
  readonly docsName?: string;
  /** How much larger the middle of the screen is on a card. */
  readonly zoom?: number;
  /** Runs before the last moments play, to move the camera or to follow someone else. */
  arrange?(page: Page): Promise<void>;
}
