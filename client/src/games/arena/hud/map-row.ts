import { element } from '@lockstep-arena/client';
import type { HostRow } from '@lockstep-arena/client/lobby';
import { nameOfLetters } from '@lockstep-arena/shared/games/arena/maps/hosting.ts';
import { SHIPPED_MAPS } from '@lockstep-arena/shared/games/arena/maps/shipped.ts';
import type { ArenaView } from '../arena-view.ts';

/** Only a room with a lobby needs the picker. */
export type DownloadPicker = () => Promise<{
  addPicker(view: ArenaView, root: HTMLElement, nameNow: () => string): (step: number) => void;
}>;

export function mapRow(view: ArenaView, downloadPicker: DownloadPicker): HostRow {
  const below = element('div', 'arena-map-choice');
  const value = (): string => {
    const { mapHalfSize, mapName } = view.state;
    const sent = view.pendingCommands.findLast((command) => command.type === 'setMap');
    return sent || mapHalfSize > 0
      ? (sent?.name ?? nameOfLetters(mapName)) || 'Unnamed map'
      : SHIPPED_MAPS[view.settings.map].name;
  };
  const picker = downloadPicker().then(
    ({ addPicker }) => (view.signal.aborted ? undefined : addPicker(view, below, value)),
    () => below.append(element('p', 'note', 'The maps could not be loaded. Reload to try again.')),
  );
  return { name: 'map', value, below, step: (by) => void picker.then((step) => step?.(by)) };
}
