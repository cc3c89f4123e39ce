// JSON as people type it, with comments and trailing commas, read so that each complaint has a line.
import { type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';

/** Its message is for the player. */
export class MapError extends Error {
  override readonly name = 'MapError';
}

const LONGEST_QUOTE = 30;
/** Programs that write JSON leave errors such as 2.0000000000000004. */
const ROUNDING = 1e-6;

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
  return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
}

function errorAt(text: string, offset: number, cause: string): MapError {
  const lines = text.slice(0, offset).split(/\r\n|\r|\n/);
  return new MapError(`Line ${lines.length}, column ${lines[lines.length - 1].length + 1}: ${cause}`);
}

export function parseJson(text: string): JsonValue {
  const errors: ParseError[] = [];
  let root: Node | undefined;
  try {
    root = parseTree(text, errors, { allowTrailingComma: true });
  } catch {
    throw new MapError('This is not a map: its brackets are nested thousands deep.');
  }
  if (root && errors.length === 0) return new JsonValue(text, root, '');
  const [{ error, offset, length }] = errors;
  const cause = SYNTAX[printParseErrorCode(error)] ?? 'this is not JSON';
  const found = length > 0 ? `Found: ${quoted(text.slice(offset, offset + length))}` : 'The file ends here.';
  throw errorAt(text, offset, `${cause}. ${found}`);
}

/** Each method returns the value as asked for, or throws a MapError. */
export class JsonValue {
  private readonly source: string;
  private readonly node: Node;
  /** Such as `pieces[2].height`. */
  private readonly path: string;

  constructor(source: string, node: Node, path: string) {
    this.source = source;
    this.node = node;
    this.path = path;
  }

  error(cause: string): MapError {
    return errorAt(this.source, this.node.offset, cause);
  }

  wrong(expected: string): MapError {
    const { offset, length } = this.node;
    const found = quoted(this.source.slice(offset, offset + length).replace(/\s+/g, ' '));
    return this.error(`${this.path || 'a map'} must be ${expected}, but is ${found}.`);
  }

  /** A null counts as left out. */
  optional(key: string): JsonValue | undefined {
    const [first, second] = this.members().filter(([name]) => name === key);
    if (second) throw second[1].error(`${second[1].path} is given twice.`);
    return first?.[1].node.type === 'null' ? undefined : first?.[1];
  }

  get(key: string): JsonValue {
    const found = this.optional(key);
    if (!found) throw this.error(`${this.path || 'the map'} has no "${key}".`);
    return found;
  }

  /** A misspelt key would otherwise pass for one that was left out. */
  allowOnly(keys: readonly string[]): void {
    for (const [name, value] of this.members()) {
      if (!keys.includes(name)) throw value.error(`${value.path} is unknown. Use only: ${keys.join(', ')}.`);
    }
  }

  items(): JsonValue[] {
    const { type, children = [] } = this.node;
    if (type !== 'array') throw this.wrong('a list in [ ]');
    return children.map((item, index) => new JsonValue(this.source, item, `${this.path}[${index}]`));
  }

  text(): string {
    if (this.node.type !== 'string') throw this.wrong('text in double quotes');
    return this.node.value;
  }

  oneOf<Name extends string>(names: readonly Name[]): Name {
    const found = names.find((name) => name === String(this.node.value).trim().toLowerCase());
    if (!found) throw this.wrong(names.length > 1 ? `one of ${names.join(', ')}` : `"${names[0]}"`);
    return found;
  }

  /** Rounded to hundredths. */
  decimal(min: number, max: number): number {
    const value = Math.round(this.number() * 100) / 100 + 0;
    if (!(value >= min && value <= max)) throw this.wrong(`a number from ${min} to ${max}`);
    return value;
  }

  whole(min: number, max: number): number {
    const value = Math.round(this.number()) + 0;
    if (!(Math.abs(value - this.number()) < ROUNDING && value >= min && value <= max))
      throw this.wrong(`a whole number from ${min} to ${max}`);
    return value;
  }

  private number(): number {
    if (this.node.type === 'string') throw this.wrong('a number, without quotes');
    return this.node.type === 'number' ? this.node.value : NaN;
  }

  private members(): [name: string, value: JsonValue][] {
    const { type, children = [] } = this.node;
    if (type !== 'object') throw this.wrong('an object in { }');
    return children.map(({ children: [key, value] = [] }) => [
      key.value,
      new JsonValue(this.source, value, [this.path, quoted(key.value)].filter(Boolean).join('.')),
    ]);
  }
}
