// Files that go to and come from the player's device.

/** A browser may ask where to save before it reads the bytes. */
const KEEP_BYTES_MS = 60_000;

export function saveFile(name: string, content: BlobPart, type = 'application/octet-stream'): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_BYTES_MS);
}

/** Such as `arena-2030-01-31-18-05-59.save`. */
export function timedName(gameId: string, extension: string, atMs = Date.now()): string {
  return `${gameId}-${new Date(atMs).toISOString().slice(0, 19).replace(/[T:]/g, '-')}.${extension}`;
}

/** Calls back with each file that is picked in an `<input type="file">`. */
export function onFilePicked(field: HTMLInputElement, onFile: (file: File) => void): void {
  field.addEventListener('change', () => {
    if (field.files?.[0]) onFile(field.files[0]);
    // Otherwise picking the same file again would be no change.
    field.value = '';
  });
}

/** Gives undefined in place of a throw. For the browser's storage, which may be blocked or full, or hold anything. */
export function unlessItFails<Result>(attempt: () => Result): Result | undefined {
  try {
    return attempt();
  } catch {
    return undefined;
  }
}
