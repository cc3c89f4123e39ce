import type { Client } from '@lockstep-arena/shared/lockstep/client.ts';
import { cleanName } from '@lockstep-arena/shared/protocol/names.ts';
import { changedLink } from './link.ts';
import { playerName, savePreferences } from './storage.ts';
import type { Toolbar } from './toolbar.ts';

/** Puts the player's name in the Menu. */
export function offerRenaming(client: Client, toolbar: Toolbar, name: string, signal: AbortSignal): void {
  const rename = (typed: string): string => {
    const cleaned = cleanName(typed, playerName());
    client.rename(cleaned);
    savePreferences({ name: cleaned });
    // Or a reload would bring the link's name back.
    history.replaceState(history.state, '', changedLink(new URL(location.href), { name: undefined }));
    return cleaned;
  };
  toolbar.offerName(name, rename, signal);
}
