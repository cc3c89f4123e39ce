// From the stack of a write to the lines of the rules that made it.

const MAX_DEPTH = 60;
/** As V8 writes it, `at name (file:1:2)`, or as other engines do, `name@file:1:2`. */
const STACK_LINE = /^\s*(?:at (?:(.*?) \()?|(.*?)@)(.+):(\d+):(\d+)\)?$/;
const WRITING = /shared[\\/]src[\\/](state[\\/][\w-]+|inspect[\\/](watch|callers))\.ts/;
const MODULE = /shared[\\/]src[\\/]modules[\\/]/;
const RERUNNING = /shared[\\/]src[\\/]inspect[\\/]rerun\.ts/;

export interface Caller {
  /** Empty for a function that has none. */
  readonly name: string;
  readonly file: string;
  readonly line: number;
  readonly column: number;
  /** The line itself, once its file has been read. */
  readonly code?: string | undefined;
}

export function stackHere(): string {
  const engine = Error as { stackTraceLimit?: number | undefined };
  const { stackTraceLimit } = engine;
  engine.stackTraceLimit = MAX_DEPTH;
  const { stack = '' } = new Error();
  engine.stackTraceLimit = stackTraceLimit;
  return stack;
}

/** From the line that wrote, up to the game's `step`. A build has none, since it keeps no names of files. */
export function callersIn(stack = ''): Caller[] {
  const callers = stack.split('\n').flatMap((text): Caller | [] => {
    const [, v8Name, otherName, file, line, column] = STACK_LINE.exec(text) ?? [];
    const name = /[\w$]+(?=( \[as .*\])?$)/.exec(v8Name ?? otherName ?? '')?.[0] ?? '';
    return file ? { name, file, line: Number(line), column: Number(column) } : [];
  });
  if (!WRITING.test(callers.at(0)?.file ?? '')) return [];
  const end = callers.findIndex(({ file }) => RERUNNING.test(file));
  const own = callers.slice(0, end < 0 ? undefined : end).filter(({ file }) => !WRITING.test(file));
  // A module that calls the game, as the lobby does, is the same under every write.
  return own.slice(0, own.findLastIndex(({ file }) => !MODULE.test(file)) + 1 || undefined);
}
