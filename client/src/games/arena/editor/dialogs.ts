// Opening a map, and sharing one.
import { element, setText } from '@lockstep-arena/client';
import { type ArenaMap, MAX_NAME_LENGTH } from '@lockstep-arena/shared/games/arena/maps/pieces.ts';
import { SHIPPED_MAPS } from '@lockstep-arena/shared/games/arena/maps/shipped.ts';
import { linkOfMap } from '../maps/link.ts';
import { thumbnailOf } from '../maps/plan.ts';
import { deleteMap, newMapId, type SavedMap, savedMaps } from '../maps/shelf.ts';
import { writeMap } from '../maps/write.ts';
import { button, labelled } from './controls.ts';
import { type Editor, NEW_MAP } from './editor.ts';

/** A browser may ask where to save before it reads the bytes. */
const KEEP_FILE_MS = 60_000;

export function showDialog(parent: HTMLElement, title: string, ...content: Node[]): HTMLDialogElement {
  const header = element(
    'header',
    '',
    element('h2', '', title),
    button('Close', () => dialog.close()),
  );
  const dialog = parent.appendChild(element('dialog', '', header, ...content));
  dialog.ariaLabel = title;
  dialog.addEventListener('close', () => dialog.remove());
  dialog.showModal();
  return dialog;
}

export function showMaps(editor: Editor, parent: HTMLElement, chooseFile: () => void): void {
  function card(map: ArenaMap, label: string, open: () => SavedMap): HTMLElement {
    const made = button(thumbnailOf(map), () => {
      editor.open(open());
      dialog.close();
    });
    made.append(element('bdi', '', label));
    return element('li', '', made);
  }

  function ownCard(saved: SavedMap): HTMLElement {
    const item = card(saved.map, saved.map.name, () => saved);
    const remove = button('Delete', () => {
      if (remove.textContent === 'Delete') return setText(remove, 'Delete for good?');
      deleteMap(saved.id);
      if (saved.id === editor.mapId) editor.open({ id: newMapId(), map: NEW_MAP });
      item.remove();
    });
    item.append(remove);
    return item;
  }

  const copyOf = (map: ArenaMap) => (): SavedMap => ({
    id: newMapId(),
    map: { ...map, name: [...`My ${map.name}`].slice(0, MAX_NAME_LENGTH).join('') },
  });
  const starts = Object.values(SHIPPED_MAPS).map((map) => card(map, map.name, copyOf(map)));
  const own = savedMaps().map(ownCard);
  const dialog = showDialog(
    parent,
    'Maps',
    element('h3', '', 'Start from'),
    element(
      'ul',
      'editor-cards',
      card(NEW_MAP, 'Empty', () => ({ id: newMapId(), map: NEW_MAP })),
      ...starts,
    ),
    ...(own.length > 0 ? [element('h3', '', 'Yours'), element('ul', 'editor-cards', ...own)] : []),
    button('Open a file…', () => {
      dialog.close();
      chooseFile();
    }),
  );
}

export async function showSharing({ draft: { map } }: Editor, parent: HTMLElement): Promise<void> {
  const field = Object.assign(element('input'), {
    readOnly: true,
    value: await linkOfMap(map, new URL(location.href)),
  });
  const copy = button('Copy the link', async () => {
    field.select();
    // Plain HTTP has no clipboard API. The link is selected then, for the player to copy.
    const isCopied = await navigator.clipboard?.writeText(field.value).then(
      () => true,
      () => false,
    );
    setText(copy, isCopied ? 'Copied' : 'Copy it from the field');
  });
  copy.className = 'primary';
  showDialog(
    parent,
    'Share',
    labelled('This link holds the whole map', field),
    element(
      'div',
      'row',
      copy,
      button('Download the file', () => download(map)),
    ),
    element(
      'p',
      '',
      'To play it with friends, create a room from the main menu, and pick the map in its lobby. They need no link or file.',
    ),
  );
}

function download(map: ArenaMap): void {
  const href = URL.createObjectURL(new Blob([writeMap(map)], { type: 'application/json' }));
  Object.assign(element('a'), { href, download: `${map.name}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
}
