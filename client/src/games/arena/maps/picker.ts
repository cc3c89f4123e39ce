// The part of the lobby's map row that only rooms with a lobby download: the picture, and the host's choice.
import { element, setText } from '@lockstep-arena/client';
import { modulo } from '@lockstep-arena/shared';
import { lobby } from '@lockstep-arena/shared/games/arena/index.ts';
import { faultsOf } from '@lockstep-arena/shared/games/arena/maps/faults.ts';
import { commandOfMap, hostsMap } from '@lockstep-arena/shared/games/arena/maps/hosting.ts';
import type { ArenaMap } from '@lockstep-arena/shared/games/arena/maps/pieces.ts';
import { SHIPPED_MAPS } from '@lockstep-arena/shared/games/arena/maps/shipped.ts';
import type { ArenaView } from '../arena-view.ts';
// With the whole view imported, the build keeps that in one script, which is smaller than its parts would be.
import '../view.ts';
import { fileChooser } from './choose-file.ts';
import { MapError } from './json.ts';
import { thumbnailOf } from './plan.ts';
import { readMapFile } from './read.ts';
import { savedMaps, shelve, unsavedIds } from './shelf.ts';
import { writeMap } from './write.ts';
import { words } from './words.ts';

/** Fills `root`, and returns what steps through the shipped maps and the host's own. */
export function addPicker(view: ArenaView, root: HTMLElement, nameNow: () => string): (step: number) => void {
  const inRoom = (): ArenaMap => ({
    ...(hostsMap(view.state) ?? SHIPPED_MAPS[view.settings.map]),
    name: nameNow(),
  });
  const note = element('p', 'note');
  const open = element('button', '', words.openFile());
  const chooser = fileChooser((file) => void pickFile(file));
  /** The host may be a guest at this screen. */
  const host = (): ArenaView | undefined =>
    view.locals.find(({ seat }) => lobby.maySet(view.state, seat ?? NaN));
  let lastSent: ArenaMap | undefined;

  function pick(map: ArenaMap): void {
    setText(note, '');
    host()?.send('setMap', commandOfMap((lastSent = map)));
  }

  async function pickFile(file: File): Promise<void> {
    try {
      const { id, map } = shelve(await readMapFile(file, 'playable'));
      pick(map);
      if (unsavedIds().includes(id)) setText(note, words.notSaved());
    } catch (error) {
      if (!(error instanceof MapError)) throw error;
      setText(note, `${file.name}: ${error.message}`);
    }
  }

  open.dataset.action = 'map-file';
  note.role = 'alert';
  open.addEventListener('click', () => chooser.click());
  root.append(thumbnailOf(inRoom()), open, chooser, note);
  view.onDraw(() => open.toggleAttribute('hidden', !host()));

  return (step) => {
    const own = savedMaps().map(({ map }) => map);
    const playable = [...Object.values(SHIPPED_MAPS), ...own].filter((map) => faultsOf(map).next().done);
    const offered = new Map(playable.map((map) => [writeMap(map), map]));
    const isOnItsWay = host()?.pendingCommands.some(({ type }) => type === 'setMap');
    const shown = inRoom();
    // The relay's filter may have changed the name of the one that was sent.
    const isShown = lastSent && writeMap({ ...lastSent, name: shown.name }) === writeMap(shown);
    const index = [...offered.keys()].indexOf(writeMap(((isOnItsWay || isShown) && lastSent) || shown));
    pick([...offered.values()][modulo((step < 0 ? Math.max(0, index) : index) + step, offered.size)]);
  };
}
