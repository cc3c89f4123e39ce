import { words } from '../../words/index.ts';
import { loading } from '../loading/load-failure.ts';

export function loadSaving(): Promise<typeof import('./saving.ts')> {
  return loading(words.theSaving, import('./saving.ts'));
}

let hasAskedForSaving = false;

/** A match is most worth saving when its relay has died, so this is fetched while the site is there. */
export function keepSavingInHand(): void {
  if (!hasAskedForSaving) loadSaving().catch(() => {});
  hasAskedForSaving = true;
}
