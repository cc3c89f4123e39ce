interface Task {
  readonly atMs: number;
  readonly run: () => void;
}

/** Time that passes only when asked to. Tasks due at the same moment run in the order they were set. */
export class FakeClock {
  nowMs = 0;
  /** Soonest last. */
  private readonly tasks: Task[] = [];

  at(atMs: number, run: () => void): void {
    const task = { atMs: Math.max(atMs, this.nowMs), run };
    this.tasks.splice(this.tasks.findLastIndex((other) => other.atMs > task.atMs) + 1, 0, task);
  }

  /** Runs a task at once and then again and again, until it returns false. */
  every(intervalMs: number, run: () => boolean | void): void {
    const repeat = (): void => {
      if (run() !== false) this.at(this.nowMs + intervalMs, repeat);
    };
    this.at(this.nowMs, repeat);
  }

  pass(durationMs: number): void {
    const endMs = this.nowMs + durationMs;
    for (let task = this.tasks.at(-1); task && task.atMs <= endMs; task = this.tasks.at(-1)) {
      this.tasks.pop();
      this.nowMs = task.atMs;
      task.run();
    }
    this.nowMs = endMs;
  }

  /** Returns how long it took. Throws if the condition does not come true within the limit. */
  passUntil(condition: () => boolean, limitMs: number): number {
    const startMs = this.nowMs;
    while (!condition()) {
      if (this.nowMs - startMs >= limitMs)
        throw new Error(`Not true within ${limitMs} ms: ${String(condition)}`);
      this.pass(10);
    }
    return this.nowMs - startMs;
  }
}
