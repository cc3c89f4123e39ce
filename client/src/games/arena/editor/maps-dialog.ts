// Opening, deleting and restoring maps.
import { element, setText } from '@lockstep-arena/client';
import type { ArenaMap } from '@lockstep-arena/shared/games/arena/maps/pieces.ts';
import { SHIPPED_MAPS } from '@lockstep-arena/shared/games/arena/maps/shipped.ts';
import { thumbnailOf } from '../maps/plan.ts';
import { fittedName } from '../maps/schema.ts';
import {
  deletedMaps,
  newMapId,
  type SavedMap,
  savedMap,
  savedMaps,
  shelve,
  unsavedIds,
} from '../maps/shelf.ts';
import { mapName } from '../names.ts';
import { button } from './controls.ts';
import { showDialog } from './dialogs.ts';
import { type Editor, newMap } from './editor.ts';
import { isUndoKey } from './keys.ts';
import { words } from './words.ts';

export function showMaps(editor: Editor, parent: HTMLElement, chooseFile: () => void): void {
  const painters: (() => void)[] = [];
  const paint = (): void => painters.forEach((painter) => painter());

  function opener(map: ArenaMap, open: () => SavedMap, label = map.name): HTMLButtonElement {
    const made = button(thumbnailOf(map), () => {
      editor.open(open());
      dialog.close();
    });
    made.append(element('bdi', '', label));
    return made;
  }

  /** A deleted map keeps its place until the dialog closes, so that no other slides under the pointer. */
  function ownCard(listed: SavedMap): HTMLElement {
    let saved = listed;
    const open = opener(saved.map, () => saved);
    const note = element('small');
    const toggle = button('', () => {
      if (open.disabled) saved = editor.restore(saved);
      else editor.delete(saved);
      paint();
    });
    painters.push(() => {
      open.disabled = !savedMap(saved.id);
      setText(toggle, open.disabled ? words.restore() : words.delete());
      setText(
        note,
        open.disabled ? words.deleted() : unsavedIds().includes(saved.id) ? words.notSaved() : '',
      );
    });
    return element('li', '', open, toggle, note);
  }

  const starts = [
    opener(newMap(), () => ({ id: newMapId(), map: newMap() }), words.empty()),
    ...Object.values(SHIPPED_MAPS).map((map) =>
      opener(
        map,
        () => shelve({ ...map, name: fittedName(words.myCopy(mapName(map.name))) }),
        mapName(map.name),
      ),
    ),
  ];
  // One that another tab has saved again is no longer deleted.
  const deleted = deletedMaps().filter(({ id }) => !savedMap(id));
  const dialog = showDialog(
    parent,
    words.maps(),
    ...section(
      words.startFrom(),
      starts.map((start) => element('li', '', start)),
    ),
    ...section(words.yours(), savedMaps().map(ownCard)),
    button(words.openFile(), () => {
      dialog.close();
      chooseFile();
    }),
    ...section(words.latelyDeleted(), deleted.map(ownCard)),
  );
  paint();
  // The second half of a double click would take back the first, or land on whatever has come under it.
  dialog.addEventListener('click', (event) => event.detail > 1 && event.stopPropagation(), { capture: true });
  dialog.addEventListener('keydown', (event) => {
    if (!isUndoKey(event)) return;
    event.preventDefault();
    if (editor.undoDelete()) paint();
  });
}

function section(title: string, cards: readonly HTMLElement[]): HTMLElement[] {
  return cards.length > 0 ? [element('h3', '', title), element('ul', 'editor-cards', ...cards)] : [];
}
