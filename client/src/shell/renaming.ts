import type { Client } from '../../../shared/src/lockstep/client.ts';
import { cleanName } from '../../../shared/src/protocol/names.ts';
import { playerName, savePreferences } from './storage.ts';
import type { Toolbar } from './toolbar.ts';

/** Puts the player's name in the Menu. */
export function offerRenaming(client: Client, toolbar: Toolbar, name: string, signal: AbortSignal): void {
  client.events.on('declined', (declined) => {
    // The field has saved it already, and after a reload it could get the player refused.
    if (declined.code === 'NAME_BLOCKED') savePreferences({ name: client.name });
  });
  const rename = (typed: string): string => {
    const cleaned = cleanName(typed, playerName());
    client.rename(cleaned);
    return cleaned;
  };
  toolbar.offerName(name, rename, signal);
}
