import { cleanName, MAX_NAME_LENGTH } from '../../../shared/src/protocol/names.ts';
import { limitLength } from '../dom.ts';
import { changeAddress } from './link.ts';
import { savePreferences } from './storage.ts';

/** Shows the player's name, and saves it at each letter. A field left blank stands for the name that it had. */
export function editName(
  field: HTMLInputElement,
  name: string,
  note: HTMLElement,
  signal: AbortSignal,
): void {
  let before = name;
  const save = (): void => {
    savePreferences({ name: cleanName(field.value, before) });
    // Or a reload would bring the link's name back.
    changeAddress({ name: undefined });
  };
  field.value = name;
  limitLength(field, MAX_NAME_LENGTH, note, signal);
  field.addEventListener('input', save, { signal });
  field.addEventListener('change', () => (before = cleanName(field.value, before)), { signal });
}
