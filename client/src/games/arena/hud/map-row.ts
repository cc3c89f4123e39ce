import { element, loadWords } from '@lockstep-arena/client';
import type { HostRow } from '@lockstep-arena/client/lobby';
import { nameOfLetters } from '@lockstep-arena/shared/games/arena/maps/hosting.ts';
import { SHIPPED_MAPS } from '@lockstep-arena/shared/games/arena/maps/shipped.ts';
import type { ArenaView } from '../arena-view.ts';
import { mapName } from '../names.ts';
import { words } from '../words.ts';

/** Only a room with a lobby needs the picker. */
export type DownloadPicker = () => Promise<{
  addPicker(view: ArenaView, root: HTMLElement, nameNow: () => string): (step: number) => void;
}>;

export function mapRow(view: ArenaView, downloadPicker: DownloadPicker): HostRow {
  const below = element('div', 'arena-map-choice');
  const nameNow = (): string => {
    const { mapHalfSize, mapName: letters } = view.state;
    const sent = view.pendingCommands.findLast((command) => command.type === 'setMap');
    return sent || mapHalfSize > 0
      ? (sent?.name ?? nameOfLetters(letters)) || words.unnamedMap()
      : SHIPPED_MAPS[view.settings.map].name;
  };
  const picker = downloadPicker().then(
    async ({ addPicker }) => {
      await loadWords();
      return view.signal.aborted ? undefined : addPicker(view, below, nameNow);
    },
    () => below.append(element('p', 'note', words.mapsNotLoaded())),
  );
  return {
    name: 'map',
    value: () => mapName(nameNow()),
    below,
    step: (by) => void picker.then((step) => step?.(by)),
  };
}
