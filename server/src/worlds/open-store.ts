import { isPostgres } from '../config/settings.ts';
import type { WorldStore } from './store.ts';

/** `place` is the setting WORLD_STORE. */
export async function openStore(place: string): Promise<WorldStore> {
  if (isPostgres(place)) return (await import('./postgres-store.ts')).PostgresStore.open(place);
  return (await import('./folder-store.ts')).FolderStore.open(place);
}
