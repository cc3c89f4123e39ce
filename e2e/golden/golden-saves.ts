// Saves that a game promises to go on opening. They lie in its golden/saves folder, and are never made again.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { goldenFolderOf } from './golden-replays.ts';

export function savesFolderOf(gameId: string): string {
  return join(goldenFolderOf(gameId), 'saves');
}

export function goldenSavesOf(gameId: string): string[] {
  const folder = savesFolderOf(gameId);
  return existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith('.save')) : [];
}
