// The frame of a dialog, and the one for sharing a map.
import { element, saveFile, setText } from '@lockstep-arena/client';
import { HAS_LINKS, linkOfMap } from '../maps/link.ts';
import { writeMap } from '../maps/write.ts';
import { button, labelled } from './controls.ts';
import type { Editor } from './editor.ts';
import { words } from './words.ts';

export function showDialog(parent: HTMLElement, title: string, ...content: Node[]): HTMLDialogElement {
  const header = element(
    'header',
    '',
    element('h2', '', title),
    button(words.close(), () => dialog.close()),
  );
  const dialog = parent.appendChild(element('dialog', '', header, ...content));
  dialog.ariaLabel = title;
  dialog.addEventListener('close', () => dialog.remove());
  dialog.showModal();
  return dialog;
}

export async function showSharing({ draft: { map } }: Editor, parent: HTMLElement): Promise<void> {
  const save = button(words.download(), () =>
    saveFile(`${map.name}.json`, writeMap(map), 'application/json'),
  );
  if (!HAS_LINKS) return void showDialog(parent, words.share(), save);
  const field = Object.assign(element('input'), {
    readOnly: true,
    value: await linkOfMap(map, new URL(location.href)),
  });
  const copy = button(words.copyLink(), async () => {
    field.select();
    // Plain HTTP has no clipboard API. The link is selected then, for the player to copy.
    const isCopied = await navigator.clipboard?.writeText(field.value).then(
      () => true,
      () => false,
    );
    setText(copy, isCopied ? words.copied() : words.copyByHand());
  });
  copy.className = 'primary';
  showDialog(
    parent,
    words.share(),
    labelled(words.linkHoldsMap(), field),
    element('div', 'row', copy, save),
    element('p', '', words.howToShare()),
  );
}
