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

export function parsed<Options>(parse: () => Options): Options {
  try {
    return parse();
  } catch (error) {
    throw new UsageError((error as Error).message);
  }
}

export function wholeNumber(option: string, text: string, min: number, max: number): number {
  if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
  throw new UsageError(`${option} must be a whole number from ${min} to ${max}.`);
}
