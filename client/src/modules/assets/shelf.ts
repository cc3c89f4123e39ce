// What the page has loaded. All who ask for a thing share it, and it is freed after the last has let go.
import type { OnProgress } from './files.ts';

/** A lobby or a rematch builds its view again at once, and should not have to load again. */
export const KEPT_MS = 5000;

export interface Loan<Value> {
  readonly promise: Promise<Value>;
  /** Set once it has come. */
  readonly value?: Value;
  /** From 0 to 1. */
  readonly share: number;
}

interface Entry<Value> extends Loan<Value> {
  value?: Value;
  share: number;
  borrowers: number;
  timer?: ReturnType<typeof setTimeout>;
}

export class Shelf<Value> {
  private readonly entries = new Map<string, Entry<Value>>();
  private readonly free: (value: Value) => void;

  constructor(free: (value: Value) => void = () => {}) {
    this.free = free;
  }

  /** The loan ends when `signal` aborts. */
  borrow(key: string, load: (onProgress: OnProgress) => Promise<Value>, signal: AbortSignal): Loan<Value> {
    const entry = this.entries.get(key) ?? this.add(key, load);
    const giveBack = (): void => {
      if (--entry.borrowers === 0) entry.timer = setTimeout(() => this.remove(key, entry), KEPT_MS);
    };
    entry.borrowers++;
    clearTimeout(entry.timer);
    if (signal.aborted) giveBack();
    else signal.addEventListener('abort', giveBack);
    return entry;
  }

  private add(key: string, load: (onProgress: OnProgress) => Promise<Value>): Entry<Value> {
    const promise = Promise.resolve().then(() =>
      load((share) => (entry.share = Math.max(entry.share, share))),
    );
    const entry: Entry<Value> = { promise, share: 0, borrowers: 0 };
    promise.then(
      (value) => (entry.value = value),
      // The next to ask tries again.
      () => this.remove(key, entry),
    );
    this.entries.set(key, entry);
    return entry;
  }

  private remove(key: string, entry: Entry<Value>): void {
    if (this.entries.get(key) === entry) this.entries.delete(key);
    entry.promise.then(this.free, () => {});
  }
}
