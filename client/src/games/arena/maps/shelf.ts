// The player's own maps. Each is stored as its file, version and all, under a key of its own, so that saving one
// never touches another, and one that this page cannot read is left as it is.
import { unlessItFails } from '@lockstep-arena/client';
import type { ArenaMap } from '@lockstep-arena/shared/games/arena/maps/pieces.ts';
import { readMap } from './read.ts';
import { writeMap } from './write.ts';

const PREFIX = 'lockstep.arena.map.';
const DELETED_KEY = 'lockstep.arena.deleted';
const MOST_DELETED_KEPT = 10;

export interface SavedMap {
  readonly id: string;
  readonly map: ArenaMap;
}

/** By key, what storage would not take. It lasts as long as the page. */
const unstored = new Map<string, string>();

function stored(key: string): string | undefined {
  return unlessItFails(() => localStorage.getItem(key)) ?? undefined;
}

function read(key: string): string {
  return unstored.get(key) ?? stored(key) ?? '';
}

function write(key: string, text: string): void {
  try {
    localStorage.setItem(key, text);
    unstored.delete(key);
  } catch {
    unstored.set(key, text);
  }
}

function remove(key: string): void {
  unstored.delete(key);
  unlessItFails(() => localStorage.removeItem(key));
}

export function newMapId(): string {
  return Date.now().toString(36) + Math.random().toString(36).slice(2, 6);
}

/** What storage holds under that id now, whichever tab put it there. */
export function storedFile(id: string): string | undefined {
  return stored(PREFIX + id);
}

/** The ids of the maps that will go with the page. */
export function unsavedIds(): string[] {
  return idsIn([...unstored.keys()]);
}

function idsIn(keys: readonly string[]): string[] {
  return keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
}

export function savedMap(id: string): ArenaMap | undefined {
  return unlessItFails(() => readMap(read(PREFIX + id), 'draft'));
}

/** Oldest first. */
export function savedMaps(): SavedMap[] {
  const storedIds = idsIn(unlessItFails(() => Object.keys(localStorage)) ?? []);
  return [...new Set([...storedIds, ...unsavedIds()])].sort().flatMap((id) => {
    const map = savedMap(id);
    return map ? { id, map } : [];
  });
}

export function saveMap({ id, map }: SavedMap): void {
  write(PREFIX + id, writeMap(map));
  if (unstored.has(PREFIX + id)) storeWhatFits(read(DELETED_KEY));
}

/** Deleted maps get the room that the others leave. */
function storeWhatFits(deleted: string): void {
  remove(DELETED_KEY);
  for (const [key, text] of unstored) write(key, text);
  if (deleted) write(DELETED_KEY, deleted);
}

/** For a map from a file, a link or the game, which is not shelved twice. */
export function shelve(map: ArenaMap): SavedMap {
  const text = writeMap(map);
  const same = savedMaps().find((each) => writeMap(each.map) === text);
  const saved = same ?? { id: newMapId(), map };
  if (!same) saveMap(saved);
  return saved;
}

/** Newest first. */
export function deletedMaps(): SavedMap[] {
  const list = unlessItFails(() => JSON.parse(read(DELETED_KEY)));
  const entries: { id: string; file: string }[] =
    list?.version === 1 && Array.isArray(list.maps) ? list.maps : [];
  return entries.flatMap(
    (entry) => unlessItFails(() => ({ id: entry.id, map: readMap(entry.file, 'draft') })) ?? [],
  );
}

function setDeleted(deleted: readonly SavedMap[]): void {
  const maps = deleted.slice(0, MOST_DELETED_KEPT).map(({ id, map }) => ({ id, file: writeMap(map) }));
  storeWhatFits(JSON.stringify({ version: 1, maps }));
}

export function deleteMap(saved: SavedMap): void {
  remove(PREFIX + saved.id);
  setDeleted([saved, ...deletedMaps().filter(({ id }) => id !== saved.id)]);
}

/** It gets a new id if another tab has gone on with it meanwhile. */
export function restoreMap({ id, map }: SavedMap): SavedMap {
  const restored = { id: read(PREFIX + id) ? newMapId() : id, map };
  saveMap(restored);
  setDeleted(deletedMaps().filter((each) => each.id !== id));
  return restored;
}
