// Rules know no host, but may print while you work on them. The lint keeps that out of a finished game.
interface Console {
  log(...values: unknown[]): void;
  warn(...values: unknown[]): void;
  error(...values: unknown[]): void;
  table(values: unknown): void;
  trace(...values: unknown[]): void;
}

declare var console: Console;
