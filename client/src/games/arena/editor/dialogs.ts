// The frame of a dialog, and the one for sharing a map.
import { element, setText } from '@lockstep-arena/client';
import type { ArenaMap } from '@lockstep-arena/shared/games/arena/maps/pieces.ts';
import { HAS_LINKS, linkOfMap } from '../maps/link.ts';
import { writeMap } from '../maps/write.ts';
import { button, labelled } from './controls.ts';
import type { Editor } from './editor.ts';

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

export async function showSharing({ draft: { map } }: Editor, parent: HTMLElement): Promise<void> {
  const save = button('Download the file', () => download(map));
  if (!HAS_LINKS) return void showDialog(parent, 'Share', save);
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
    element('div', 'row', copy, save),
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
