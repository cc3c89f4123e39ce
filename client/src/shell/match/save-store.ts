// The saves that this browser keeps. Every call rejects if its storage is blocked, and a write if it is full.
import { createStore, del, delMany, entries, get, promisifyRequest } from 'idb-keyval';

export const RECORD_VERSION = 1;
/** The autosave of a match that has lasted this long stays until the player deletes it. */
export const LONG_MATCH_MINUTES = 5;
/** Of each game's shorter ones, the newest stay. */
export const SHORT_AUTOSAVES_KEPT = 3;

export interface StoredSave {
  readonly version: typeof RECORD_VERSION;
  readonly id: string;
  readonly gameId: string;
  readonly savedAtMs: number;
  readonly playedSeconds: number;
  readonly isAutosave: boolean;
  /** A data: URL. Undefined without WebGL. */
  readonly picture: string | undefined;
  readonly file: Uint8Array;
}

const store = createStore('lockstep.saves', 'saves');

const isReadable = (record: unknown): record is StoredSave => Object(record).version === RECORD_VERSION;

export function newSaveId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join('-');
}

/** Newest first. A record of a newer version is only counted. */
export async function listSaves(): Promise<{ saves: StoredSave[]; newerCount: number }> {
  const records = (await entries<string, unknown>(store)).map(([, record]) => record);
  const saves = records.filter(isReadable).sort((a, b) => b.savedAtMs - a.savedAtMs);
  return { saves, newerCount: records.length - saves.length };
}

export async function findSave(id: string): Promise<StoredSave | undefined> {
  const record = await get<unknown>(id, store);
  return isReadable(record) ? record : undefined;
}

/** The save that it replaces goes only if this one is stored. */
export async function storeSave(save: StoredSave, replacedId?: string): Promise<void> {
  await store('readwrite', (saves) => {
    saves.put(save, save.id);
    if (replacedId) saves.delete(replacedId);
    // Left to itself it would commit later, which a page that is closing does not live to see.
    saves.transaction.commit();
    return promisifyRequest(saves.transaction);
  });
}

export async function deleteSave(id: string): Promise<void> {
  await del(id, store);
}

export async function dropOldAutosaves(gameId: string): Promise<void> {
  const short = (await listSaves()).saves.filter(
    (save) => save.gameId === gameId && save.isAutosave && save.playedSeconds < LONG_MATCH_MINUTES * 60,
  );
  await delMany(
    short.slice(SHORT_AUTOSAVES_KEPT).map(({ id }) => id),
    store,
  );
}
