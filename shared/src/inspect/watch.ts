// A watchpoint. It looks at one value on each side of every write, so a change is never laid at the wrong line.
import type { Schema, Tick } from '../rules/game.ts';
import type { WriteWatcher } from '../state/access.ts';
import type { Attachment } from '../state/layout.ts';
import { stackHere } from './callers.ts';
import type { Past } from './past.ts';
import { type Path, type PathValue, rowsOf, valueOf } from './path.ts';
import { type Given, givenTo, type Observer } from './rerun.ts';

const MAX_EARLIER_CALLS = 3;

/** One change of a value, in the rules' units. */
export interface Write extends Given {
  /** 0 for `setup`. */
  readonly tick: number;
  readonly before: PathValue;
  readonly after: PathValue;
  /** `raw` went past the kit, to the state's words. `frozen` rules tell only what a tick came to. */
  readonly by: 'rules' | 'attachment' | 'raw' | 'frozen' | 'load';
  readonly attachment?: string | undefined;
  /** For `callersIn`. Of an attachment's write, it leads to the call that the rules made. */
  readonly stack?: string | undefined;
  /** Of an attachment's write: the stacks of the last calls that gave it the row, such as a push. */
  readonly earlierCalls?: readonly string[];
}

export class Watch implements Observer, WriteWatcher {
  /** Oldest first. */
  readonly writes: Write[] = [];
  readonly watcher: WriteWatcher | undefined;
  private readonly path: Path;
  private readonly past: Past;
  private running: { readonly state: object; readonly tick: Tick<Schema> } | undefined;
  private lastTick = 0;
  private value: PathValue;
  /** What is written within `add`, or within a call to an attachment, counts as one write. */
  private depth = 0;
  /** Since an attachment last changed the value. */
  private earlierCalls: string[] = [];

  constructor(past: Past, path: Path) {
    this.path = path;
    this.past = past;
    this.watcher = past.isFrozen ? undefined : this;
  }

  aroundTick(state: object, tick: Tick<Schema>, run: () => void): void {
    this.running = { state, tick };
    this.value = valueOf(state, this.path);
    this.depth = 0;
    if (tick.number !== this.lastTick + 1) this.earlierCalls = [];
    this.lastTick = tick.number;
    run();
    this.look(this.past.isFrozen ? 'frozen' : 'raw');
    this.running = undefined;
  }

  before(): void {
    if (this.depth++ === 0) this.look(this.past.isFrozen ? 'frozen' : 'raw');
  }

  after(attachment?: string): void {
    if (--this.depth === 0) this.look(attachment ? 'attachment' : 'rules', attachment);
  }

  /** An attachment may write words directly, so each call to it is taken for a write. */
  watched(name: string, attachment: Attachment): Attachment {
    return new Proxy(attachment, {
      get: (target, key) => {
        const member: unknown = Reflect.get(target, key);
        if (typeof member !== 'function') return member;
        return (...values: unknown[]): unknown => {
          this.before();
          const result: unknown = member.apply(target, values);
          const writeCount = this.writes.length;
          this.after(name);
          if (this.writes.length === writeCount && this.isRowAmong(values))
            this.earlierCalls = [...this.earlierCalls, stackHere()].slice(-MAX_EARLIER_CALLS);
          return result;
        };
      },
    });
  }

  private isRowAmong(values: readonly unknown[]): boolean {
    const { name, id } = this.path;
    const row = this.running && id !== undefined && rowsOf(this.running.state, name).get(id);
    return Boolean(row) && values.includes(row) && !this.past.isFrozen;
  }

  private look(by: Write['by'], attachment?: string): void {
    if (!this.running) return;
    const { state, tick } = this.running;
    const [before, after] = [this.value, valueOf(state, this.path)];
    if (after === before) return;
    const stack = by === 'raw' || this.past.isFrozen ? undefined : stackHere();
    const earlierCalls = attachment ? this.earlierCalls.splice(0) : [];
    this.writes.push({
      tick: tick.number,
      before,
      after,
      by,
      attachment,
      stack,
      earlierCalls,
      ...givenTo(this.past.game, tick),
    });
    this.value = after;
  }
}
