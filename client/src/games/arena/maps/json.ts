// JSON as people type it, with comments and trailing commas, read so that each complaint has a line.
import { cutTo } from '@lockstep-arena/shared/protocol/names.ts';
import {
  findNodeAtLocation,
  type JSONPath,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser';
import * as v from 'valibot';
import { words } from './words.ts';

/** Its message is for the player. */
export class MapError extends Error {
  override readonly name = 'MapError';
}

const LONGEST_QUOTE = 30;

const SYNTAX: Partial<Record<ReturnType<typeof printParseErrorCode>, () => string>> = {
  CommaExpected: words.noComma,
  ColonExpected: words.noColon,
  CloseBraceExpected: () => words.noBracket('}'),
  CloseBracketExpected: () => words.noBracket(']'),
  PropertyNameExpected: words.noName,
  ValueExpected: words.noValue,
  EndOfFileExpected: words.moreAfterEnd,
  UnexpectedEndOfString: words.noQuote,
  InvalidSymbol: words.badSymbol,
};

function quoted(text: string): string {
  const start = cutTo(LONGEST_QUOTE, text);
  return start === text ? text : `${start}…`;
}

function errorAt(text: string, offset: number, cause: string): MapError {
  const lines = text.slice(0, offset).split(/\r\n|\r|\n/);
  return new MapError(words.atLine(lines.length, lines[lines.length - 1].length + 1, cause));
}

/** Such as `pieces[2].height`. */
function nameOf(path: JSONPath): string {
  const steps = path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${quoted(step)}`));
  return steps.join('').slice(1) || words.theMap();
}

function parse(text: string): Node {
  const errors: ParseError[] = [];
  try {
    const root = parseTree(text, errors, { allowTrailingComma: true });
    if (root && errors.length === 0) return root;
  } catch {
    throw new MapError(words.tooDeep());
  }
  const [{ error, offset, length }] = errors;
  const cause = (SYNTAX[printParseErrorCode(error)] ?? words.notJson)();
  const found = quoted(text.slice(offset, offset + length));
  throw errorAt(text, offset, length > 0 ? words.found(cause, found) : words.endsHere(cause));
}

export class JsonFile {
  private readonly text: string;
  private readonly root: Node;

  constructor(text: string) {
    this.text = text;
    this.root = parse(text);
  }

  /** Reads the object at `path`, or throws a MapError. Each message in the schema says what a value must be. */
  read<Schema extends v.GenericSchema & { entries: object }>(
    path: JSONPath,
    schema: Schema,
  ): v.InferOutput<Schema> {
    const node = this.nodeAt(path);
    if (node.type !== 'object') throw this.wrong(path, words.anObject());
    const members = new Map<string, unknown>();
    for (const { children: [key, member] = [] } of node.children ?? []) {
      if (members.has(key.value))
        throw errorAt(this.text, member.offset, words.givenTwice(nameOf([...path, key.value])));
      // What is nested gets a `read` of its own, so here its nodes will do.
      const nested = member.type === 'array' ? member.children : member;
      members.set(key.value, member.children ? nested : member.value);
    }
    const { success, output, issues } = v.safeParse(schema, Object.fromEntries(members));
    if (success) return output;

    // A misspelt key is also a missing one, and the spelling is the better clue.
    const issue = issues.find(({ expected }) => expected === 'never') ?? issues[0];
    const key = String(issue.path?.[0].key);
    if (!members.has(key)) throw this.error(path, words.lacks(nameOf(path), key));
    if (issue.expected !== 'never') throw this.wrong([...path, key], issue.message);
    const known = Object.keys(schema.entries).join(', ');
    throw this.error([...path, key], words.unknown(nameOf([...path, key]), known));
  }

  error(path: JSONPath, cause: string): MapError {
    return errorAt(this.text, this.nodeAt(path).offset, cause);
  }

  wrong(path: JSONPath, expected: string): MapError {
    const { offset, length } = this.nodeAt(path);
    const found = quoted(this.text.slice(offset, offset + length).replace(/\s+/g, ' '));
    return this.error(path, words.mustBe(nameOf(path), expected, found));
  }

  private nodeAt(path: JSONPath): Node {
    return findNodeAtLocation(this.root, path) ?? this.root;
  }
}
