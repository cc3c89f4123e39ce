// The inspector's lists, as lines of one height. A line's text is made only if it is in sight.
import { type Game, rowId, type StateDeclaration } from '@lockstep-arena/shared';
import {
  type AnyField,
  type AnyFields,
  type AnyValues,
  type Given,
  pathIfDeclared,
  pathValueText,
  recordText,
  rowsOf,
  type Survey,
  valueOf,
  valueText,
} from '@lockstep-arena/shared/inspect';
import type { Search } from './search.ts';

/** A longer array opens in parts. */
const MAX_ITEMS = 1000;

export interface Line {
  /** For a value or a row, its path. */
  readonly key: string;
  readonly label: string;
  text(): string;
  children?(): Line[];
  /** Whether it shows its children until it is clicked. */
  readonly startsOpen?: boolean;
  /** Of a value that can be asked about. */
  readonly path?: string;
  /** Of a command or an event. */
  readonly tick?: number;
}

export interface ShownLine {
  readonly line: Line;
  readonly depth: number;
  readonly isOpen: boolean;
}

/** `opened` has, by key, those that the user has opened or closed. */
export function unfold(
  lines: readonly Line[],
  opened: ReadonlyMap<string, boolean>,
  depth = 0,
  into: ShownLine[] = [],
): ShownLine[] {
  for (const line of lines) {
    const isOpen = opened.get(line.key) ?? line.startsOpen ?? false;
    into.push({ line, depth, isOpen });
    if (isOpen && line.children) unfold(line.children(), opened, depth + 1, into);
  }
  return into;
}

export function stateLines(declaration: StateDeclaration, state: object, search: Search): Line[] {
  // A whole path finds its value even if that is gone, so that one can ask why.
  const path = search.text.includes('[') && pathIfDeclared(declaration, search.text);
  if (path)
    return [
      { key: '', label: path.text, path: path.text, text: () => pathValueText(path, valueOf(state, path)) },
    ];
  const values = state as AnyValues;
  const own: Line[] = [];
  const tables: Line[] = [];
  for (const [name, part] of Object.entries(declaration)) {
    if (part.kind === 'table') tables.push(...tableLines(name, part.fields, state, search));
    else if (part.kind !== 'attachment' && search.within('', { [name]: part })?.keeps(values))
      own.push(valueLine(name, name, part, values[name]));
  }
  return [...tables, ...own];
}

function tableLines(name: string, fields: AnyFields, state: object, search: Search): Line[] {
  const found = search.within(name, { id: rowId, ...fields });
  if (!found) return [];
  const table = rowsOf(state, name);
  const rows = [...table].filter(found.keeps);
  if (rows.length === 0 && search.text) return [];
  const { id: _, ...shown } = found.shown;
  const lineOf = (row: (typeof rows)[number]): Line => {
    const key = `${name}[id=${row.id}]`;
    const children = (): Line[] => [
      { key: `${key}.id`, label: 'id', path: key, text: () => String(row.id) },
      ...Object.entries(shown).map(([label, field]) =>
        valueLine(`${key}.${label}`, label, field, row[label]),
      ),
    ];
    return { key, label: `id=${row.id}`, text: () => recordText(shown, row), children };
  };
  const text = (): string => `${rows.length} / ${search.text ? table.count : table.capacity}`;
  return [{ key: name, label: name, text, children: () => rows.map(lineOf), startsOpen: search.text !== '' }];
}

function valueLine(key: string, label: string, field: AnyField, value: unknown): Line {
  const text = (): string => valueText(field, value);
  if (!('item' in field)) return { key, label, text, path: key };
  const items = value as unknown[];
  const itemLines = (from: number, to: number): Line[] =>
    items
      .slice(from, to)
      .map((item, at) => valueLine(`${key}[${from + at}]`, `[${from + at}]`, field.item, item));
  const partLine = (_: unknown, part: number): Line => {
    const [from, to] = [part * MAX_ITEMS, Math.min((part + 1) * MAX_ITEMS, items.length)];
    const range = `[${from}…${to - 1}]`;
    return {
      key: key + range,
      label: range,
      text: () => valueText(field, items.slice(from, to)),
      children: () => itemLines(from, to),
    };
  };
  const children = (): Line[] =>
    items.length > MAX_ITEMS
      ? Array.from({ length: Math.ceil(items.length / MAX_ITEMS) }, partLine)
      : itemLines(0, items.length);
  return { key, label, text, children };
}

/** An input, a command or an event. It opens to show what its line has no room for. */
function recordLines(
  key: string,
  label: string,
  kind: string,
  fields: AnyFields,
  values: AnyValues,
  search: Search,
): Line[] {
  const found = search.within(kind, fields);
  if (!found?.keeps(values)) return [];
  const children = (): Line[] =>
    Object.entries(found.shown).map(([name, field]) => ({
      key: `${key}.${name}`,
      label: name,
      text: () => valueText(field, values[name]),
    }));
  return [{ key, label, text: () => recordText(found.shown, values), children }];
}

export function inputLines(game: Game, { inputs }: Given, search: Search): Line[] {
  return inputs.flatMap(({ seat, input }) =>
    recordLines(`inputs[${seat}]`, `inputs[${seat}]`, 'inputs', game.input, input, search),
  );
}

/** Commands and events, newest first. */
export function logLines(
  game: Game,
  { notes }: Survey,
  [first, last]: [number, number],
  search: Search,
): Line[] {
  const lines: Line[] = [];
  for (let frame = first; frame <= last; frame++) {
    const { commands = [], events = [] } = notes.get(frame) ?? {};
    const firstTick = (frame - 1) * game.ticksPerFrame + 1;
    const said = [
      ...commands.map((values) => ({
        values,
        tick: firstTick,
        fields: { seat: rowId, ...game.commands[values.type] },
      })),
      ...events.map((values) => ({ values, tick: values.tick, fields: game.events[values.type] })),
    ];
    said.forEach(({ values, tick, fields }, index) => {
      const [line] = recordLines(
        `${frame}:${index}`,
        `${tick} ${values.type}`,
        values.type,
        fields,
        { ...values },
        search,
      );
      if (line) lines.push({ ...line, tick });
    });
  }
  return lines.reverse();
}
