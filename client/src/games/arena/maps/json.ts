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

/** Its message is for the player. */
export class MapError extends Error {
  override readonly name = 'MapError';
}

const LONGEST_QUOTE = 30;

const SYNTAX: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  CommaExpected: 'a comma is missing before this',
  ColonExpected: 'a colon is missing before this',
  CloseBraceExpected: 'a } is missing',
  CloseBracketExpected: 'a ] is missing',
  PropertyNameExpected: 'a name in double quotes should be here. Decimals take a point, not a comma',
  ValueExpected: 'a value is missing',
  EndOfFileExpected: 'there is more after the end of the map',
  UnexpectedEndOfString: 'this text has no closing quote',
  InvalidSymbol: 'this is not JSON. Names and text take straight double quotes, and numbers look like 0.5',
};

function quoted(text: string): string {
  const start = cutTo(LONGEST_QUOTE, text);
  return start === text ? text : `${start}…`;
}

function errorAt(text: string, offset: number, cause: string): MapError {
  const lines = text.slice(0, offset).split(/\r\n|\r|\n/);
  return new MapError(`Line ${lines.length}, column ${lines[lines.length - 1].length + 1}: ${cause}`);
}

/** Such as `pieces[2].height`. */
function nameOf(path: JSONPath): string {
  const steps = path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${quoted(step)}`));
  return steps.join('').slice(1) || 'the map';
}

function parse(text: string): Node {
  const errors: ParseError[] = [];
  try {
    const root = parseTree(text, errors, { allowTrailingComma: true });
    if (root && errors.length === 0) return root;
  } catch {
    throw new MapError('This is not a map: its brackets are nested thousands deep.');
  }
  const [{ error, offset, length }] = errors;
  const cause = SYNTAX[printParseErrorCode(error)] ?? 'this is not JSON';
  const found = length > 0 ? `Found: ${quoted(text.slice(offset, offset + length))}` : 'The file ends here.';
  throw errorAt(text, offset, `${cause}. ${found}`);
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
    if (node.type !== 'object') throw this.wrong(path, 'an object in { }');
    const members = new Map<string, unknown>();
    for (const { children: [key, member] = [] } of node.children ?? []) {
      if (members.has(key.value))
        throw errorAt(this.text, member.offset, `${nameOf([...path, key.value])} is given twice.`);
      // What is nested gets a `read` of its own, so here its nodes will do.
      const nested = member.type === 'array' ? member.children : member;
      members.set(key.value, member.children ? nested : member.value);
    }
    const { success, output, issues } = v.safeParse(schema, Object.fromEntries(members));
    if (success) return output;

    // A misspelt key is also a missing one, and the spelling is the better clue.
    const issue = issues.find(({ expected }) => expected === 'never') ?? issues[0];
    const key = String(issue.path?.[0].key);
    if (!members.has(key)) throw this.error(path, `${nameOf(path)} has no "${key}".`);
    if (issue.expected !== 'never') throw this.wrong([...path, key], issue.message);
    const known = Object.keys(schema.entries).join(', ');
    throw this.error([...path, key], `${nameOf([...path, key])} is unknown. Use only: ${known}.`);
  }

  error(path: JSONPath, cause: string): MapError {
    return errorAt(this.text, this.nodeAt(path).offset, cause);
  }

  wrong(path: JSONPath, expected: string): MapError {
    const { offset, length } = this.nodeAt(path);
    const found = quoted(this.text.slice(offset, offset + length).replace(/\s+/g, ' '));
    return this.error(path, `${nameOf(path)} must be ${expected}, but is ${found}.`);
  }

  private nodeAt(path: JSONPath): Node {
    return findNodeAtLocation(this.root, path) ?? this.root;
  }
}
