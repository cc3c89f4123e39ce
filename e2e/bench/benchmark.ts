/** What a benchmark file's `run` returns. */
export interface Findings {
  /** Printed as a table, one object a row. */
  readonly rows: readonly Readonly<Record<string, string | number>>[];
  /** Printed below the table. With the rows, this is what `--json` prints. */
  readonly figures?: Readonly<Record<string, string | number>>;
}

/** Takes the arguments after the benchmark's name. It returns nothing if it has printed by itself. */
export type Benchmark = (args: string[]) => Promise<Findings | undefined> | Findings | undefined;

/** Stops a benchmark whose timed run did not do the work that it names. */
export function assertWork(scene: string, what: string, count: number, least: number): void {
  if (!(count >= least)) throw new Error(`"${scene}" had ${count} ${what}, and needs at least ${least}.`);
}

export function percentile(values: readonly number[], share: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.floor(sorted.length * share))];
}

export function median(values: readonly number[]): number {
  return percentile(values, 0.5);
}

export function rounded(value: number, decimals = 2): number {
  return Number(value.toFixed(decimals));
}
