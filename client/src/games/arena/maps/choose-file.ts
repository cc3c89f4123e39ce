/** A hidden field for a map's file. Put it in the page, and call its `click`. */
export function fileChooser(onFile: (file: File) => void): HTMLInputElement {
  const field = Object.assign(document.createElement('input'), { type: 'file', hidden: true });
  field.addEventListener('change', () => {
    if (field.files?.[0]) onFile(field.files[0]);
    // Otherwise choosing the same file again, once it is mended, would be no change.
    field.value = '';
  });
  return field;
}
