import { onFilePicked } from '@lockstep-arena/client';

/** A hidden field for a map's file. Put it in the page, and call its `click`. */
export function fileChooser(onFile: (file: File) => void): HTMLInputElement {
  const field = Object.assign(document.createElement('input'), { type: 'file', hidden: true });
  onFilePicked(field, onFile);
  return field;
}
