// State that lives beside the array, such as a physics engine's world. In a snapshot it follows the last table.
import { hashWords } from '../math/hash.ts';
import type { Layout } from './layout.ts';
import { SnapshotError } from './snapshot.ts';
import type { Snapshot } from './store.ts';

/** For all of a game's attachments together. A replay that starts with them must still fit in its file. */
export const MAX_ATTACHED_BYTES = 14_000_000;

/** Each attachment's bytes, by name. */
export type AttachedBytes = ReadonlyMap<string, Uint8Array>;

/** Appends a hash, then each attachment's length and bytes. */
export function withAttached(layout: Layout, array: Snapshot, attached: AttachedBytes): Snapshot {
  if (attached.size === 0) return array;
  const parts = Object.keys(layout.attachments).map((name) => attached.get(name) ?? new Uint8Array());
  const size = parts.reduce((sum, { length }) => sum + 1 + wordsFor(length), 1);
  if (size * 4 > MAX_ATTACHED_BYTES)
    throw new RangeError(`The attachments take ${size * 4} bytes, and the limit is ${MAX_ATTACHED_BYTES}.`);
  const snapshot = new Int32Array(array.length + size);
  let at = array.length + 1;
  for (const bytes of parts) {
    snapshot[at++] = bytes.length;
    new Uint8Array(snapshot.buffer).set(bytes, at * 4);
    at += wordsFor(bytes.length);
  }
  snapshot.set(array);
  snapshot[array.length] = hashWords(snapshot, array.length + 1, at, 0);
  return snapshot;
}

/** Takes a snapshot whose array has been checked. Throws a SnapshotError if the rest is damaged. */
export function attachedIn(layout: Layout, snapshot: Snapshot): AttachedBytes {
  const attached = new Map<string, Uint8Array>();
  let at = layout.tables.reduce((end, { stride }) => end + 1 + snapshot[end] * stride, layout.headWords);
  if (at === snapshot.length) return attached;
  const isWhole = snapshot[at++] >>> 0 === hashWords(snapshot, at, snapshot.length, 0);
  for (const name of Object.keys(layout.attachments)) {
    const length = snapshot[at++];
    if (!(isWhole && length >= 0 && length <= (snapshot.length - at) * 4))
      throw new SnapshotError(`The state is damaged: state.${name} is not as it was saved.`);
    if (length > 0) attached.set(name, new Uint8Array(snapshot.buffer, snapshot.byteOffset + at * 4, length));
    at += wordsFor(length);
  }
  return attached;
}

function wordsFor(byteCount: number): number {
  return (byteCount + 3) >> 2;
}
