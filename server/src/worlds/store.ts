// Where lasting rooms sleep. A world is a row of numbered copies, and only one writer can add each number.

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
