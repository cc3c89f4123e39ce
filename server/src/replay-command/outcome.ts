export const FINE = 0;
export const DIVERGED = 1;
export const UNUSABLE = 2;

export interface Outcome {
  readonly exitCode: typeof FINE | typeof DIVERGED | typeof UNUSABLE;
  readonly lines: readonly string[];
}

export class UsageError extends Error {
  override readonly name = 'UsageError';
}
