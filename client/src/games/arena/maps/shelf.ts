// The player's own maps. Each is stored as its file, version and all, under a key of its own, so that two tabs
// never undo each other's work, and one that this page cannot read is left as it is.
import type { ArenaMap } from '@lockstep-arena/shared/games/arena/maps/pieces.ts';
import { readMap } from './read.ts';
import { writeMap } from './write.ts';

const PREFIX = 'lockstep.arena.map.';

export interface SavedMap {
  readonly id: string;
  readonly map: ArenaMap;
}

/** Storage may be blocked or full, and what it holds may be anything. */
export function unlessItFails<Result>(attempt: () => Result): Result | undefined {
  try {
    return attempt();
  } catch {
    return undefined;
  }
}

export function newMapId(): string {
  return Date.now().toString(36) + Math.random().toString(36).slice(2, 6);
}

export function savedMap(id: string): ArenaMap | undefined {
  return unlessItFails(() => readMap(localStorage.getItem(PREFIX + id) ?? '', 'draft'));
}

/** Oldest first. */
export function savedMaps(): SavedMap[] {
  const keys = unlessItFails(() => Object.keys(localStorage)) ?? [];
  return keys
    .filter((key) => key.startsWith(PREFIX))
    .sort()
    .flatMap((key) => {
      const id = key.slice(PREFIX.length);
      const map = savedMap(id);
      return map ? { id, map } : [];
    });
}

/** Returns whether it was saved. */
export function saveMap({ id, map }: SavedMap): boolean {
  return unlessItFails(() => (localStorage.setItem(PREFIX + id, writeMap(map)), true)) ?? false;
}

/** For a map from a file or a link, which is not shelved twice. */
export function shelve(map: ArenaMap): SavedMap {
  const text = writeMap(map);
  const saved = savedMaps().find((each) => writeMap(each.map) === text) ?? { id: newMapId(), map };
  saveMap(saved);
  return saved;
}

export function deleteMap(id: string): void {
  unlessItFails(() => localStorage.removeItem(PREFIX + id));
}
