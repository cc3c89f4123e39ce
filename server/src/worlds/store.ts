// Where lasting rooms sleep. A world is a row of numbered copies, and only one writer can add each number.
import { isPostgres } from '../config/settings.ts';

/** A hold lapses this long after it was last renewed, as when its relay was killed. */
export const HOLD_MS = 6000;

export interface Copy {
  readonly number: number;
  readonly storedAt: Date;
  readonly byteCount: number;
}

export interface Usage {
  readonly worldCount: number;
  readonly byteCount: number;
}

export interface WorldStore {
  codes(): Promise<string[]>;
  usage(): Promise<Usage>;
  /** Oldest first. */
  copies(code: string): Promise<Copy[]>;
  read(code: string, number: number): Promise<Uint8Array>;
  /** All or nothing, and on disk once it resolves. False if that number is taken. */
  add(code: string, number: number, bytes: Uint8Array): Promise<boolean>;
  /** Without numbers, the whole world. */
  remove(code: string, numbers?: readonly number[]): Promise<void>;
  /** Tells other relays that these are awake. It only spares them a lost race: the numbers are the fence. */
  hold(codes: readonly string[]): Promise<void>;
  isHeld(code: string): Promise<boolean>;
  release(code: string): Promise<void>;
  close(): Promise<void>;
}

/** `place` is the setting WORLD_STORE. */
export async function openStore(place: string): Promise<WorldStore> {
  if (isPostgres(place)) return (await import('./postgres-store.ts')).PostgresStore.open(place);
  return (await import('./folder-store.ts')).FolderStore.open(place);
}

/** Fit for a log. A file error's message would name a world's code, which lets people in. */
export function causeOf(error: unknown): string {
  const { code, message, path } = Object(error) as NodeJS.ErrnoException;
  return (path ? message.split(',')[0] : message) || code || String(error);
}
