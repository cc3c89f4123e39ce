// Carries a save to today's declaration, by name. What would be dropped or clipped is refused.
import { FileError } from '../replay/container.ts';
import type { Game } from '../rules/game.ts';
import { resolveSettings, type StoredSettings } from '../rules/settings.ts';
import {
  checkedWord,
  initialWord,
  nearestValue,
  type RowField,
  type RowFields,
  toWord,
} from '../state/fields.ts';
import type { Section } from '../state/layout.ts';
import { checkedRun, isRun, placesOf } from '../state/row-fields.ts';
import type { Records } from '../state/snapshot.ts';
import { nearestText } from '../state/text.ts';
import { emptyGroup, type Group, PlainSave } from './plain-save.ts';
import type { SaveFile } from './save-file.ts';

const MOST_PROBLEMS_SHOWN = 20;

export interface Carried {
  readonly settings: StoredSettings;
  /** For each of today's sections. */
  readonly records: readonly Records[];
}

/** Throws a FileError that names each field that does not fit. */
export function carryOver(game: Game, file: SaveFile): Carried {
  const { problems, ...carried } = carryWhatFits(game, file);
  refuseIfAny(game, [...problems, ...problemsWithSettings(game, carried.settings)]);
  return carried;
}

/** Drops or clips the rest of the state, and names it. The settings are not checked. */
export function carryWhatFits(game: Game, file: SaveFile): Carried & { problems: string[] } {
  const save = migrated(game, file);
  const { framesPerSecond, ticksPerFrame, layout } = game;
  const problems: string[] = [];
  if (save.ticksPerSecond !== framesPerSecond * ticksPerFrame)
    problems.push(
      `ticksPerSecond was ${save.ticksPerSecond}, and is now ${framesPerSecond * ticksPerFrame}.`,
    );
  // So that `tick.number` goes on from where it was.
  const ticks = Number(save.counters.frame) * file.header.declaration.ticksPerFrame;
  save.counters.frame = Math.ceil(ticks / ticksPerFrame);

  const ownNames = [...Object.keys(layout.globals.declared), ...layout.arrays.map(({ name }) => name)];
  problems.push(...lostIn('', save.own.fields, ownNames));
  problems.push(
    ...lostIn(
      '',
      save.tables,
      layout.tables.map(({ name }) => name),
    ),
  );
  problems.push(
    ...lostIn(
      '',
      save.kit,
      layout.sections.map(({ name }) => name),
    ),
  );
  const records = layout.sections.map((section) => recordsFor(section, save, problems));

  const names = [...save.settings.fields.keys()];
  const settings = Object.fromEntries(names.map((name) => [name, save.settings.rows[0][name]]));
  return { settings, records, problems };
}

export function checkSettings(game: Game, settings: StoredSettings): void {
  refuseIfAny(game, problemsWithSettings(game, settings));
}

function migrated(game: Game, file: SaveFile): PlainSave {
  const save = new PlainSave(file);
  for (const [name, migrate] of Object.entries(game.rules.migrations ?? {})) {
    if (file.header.declaration.migrations.includes(name)) continue;
    try {
      migrate(save);
    } catch (cause) {
      throw new FileError(`The migration '${name}' failed on this save. ${String(cause)}`, { cause });
    }
  }
  return save;
}

function recordsFor(section: Section, save: PlainSave, problems: string[]): Records {
  const { role, name, declared, capacity } = section;
  if (role === 'globals') return recordsOf(section, declared, save.own, problems);
  if (role === 'array') {
    const whole = { [name]: { kind: 'array', length: capacity, item: section.fields.item } } as const;
    return recordsOf(section, whole, save.own, problems);
  }
  const group = (role === 'table' ? save.tables : save.kit).get(name) ?? emptyGroup();
  // What a player was holding down is no part of the world. If it does not fit, it is let go.
  if (role === 'inputs') return recordsOf(section, declared, group, []);
  problems.push(...lostIn(`${name}.`, group.fields, Object.keys(declared)));
  if (role === 'table' && group.rows.length > capacity)
    problems.push(`${name} has ${group.rows.length} rows, and now holds ${capacity}.`);
  if (
    name === 'seats' &&
    role === 'presence' &&
    group.rows.slice(capacity).some(({ presence }) => presence !== 'empty')
  )
    problems.push(`seats: there are now ${capacity}, and a later one is taken.`);
  return recordsOf(section, declared, group, problems);
}

/** What the group lacks starts as declared. Each field is complained of once at most. */
function recordsOf(section: Section, declared: RowFields, group: Group, problems: string[]): Records {
  const { role, name: owner, capacity, stride } = section;
  const rows = group.rows.slice(0, capacity);
  const count = role === 'table' ? rows.length : capacity;
  const blank = Object.values(section.fields).map(initialWord);
  const words = new Int32Array(count * stride).map((_, at) => blank[at % stride]);
  const prefix = role === 'globals' || role === 'array' ? '' : `${owner}.`;
  for (const [name, field, offset] of placesOf(declared)) {
    if (!group.fields.has(name)) continue;
    const [old, path] = [group.fields.get(name), prefix + name];
    if (old && unitOf(old) !== unitOf(field)) {
      problems.push(`${path} was ${unitOf(old)}, and is now ${unitOf(field)}.`);
      continue;
    }
    const put = (value: unknown, at: number): void => {
      if (isRun(field)) words.set(checkedRun(field, value, path), at);
      else words[at] = toWord(field, value) ?? checkedWord(field, value, path);
    };
    let isClipped = false;
    rows.forEach(({ [name]: value }, index) => {
      const at = index * stride + offset;
      if (value === undefined) return;
      try {
        put(isClipped ? nearest(field, value) : value, at);
      } catch (error) {
        problems.push((error as Error).message);
        isClipped = true;
        put(nearest(field, value), at);
      }
    });
  }
  return { count, words };
}

function nearest(field: RowField, value: unknown): unknown {
  if (field.kind === 'text') return nearestText(field, value);
  if (field.kind !== 'array') return nearestValue(field, value);
  return Array.isArray(value)
    ? value.slice(0, field.length).map((item) => nearestValue(field.item, item))
    : [];
}

/** A number may fit a field and yet mean something else there: 3 as a fixed value is nearly nothing. */
function unitOf(field: RowField): string {
  if (field.kind === 'array') return `an array, each item ${unitOf(field.item)}`;
  if (field.kind === 'text' || field.kind === 'oneOf') return 'a string';
  if (field.kind === 'flag' || field.kind === 'pulse') return 'a flag';
  if (field.kind === 'fixed' || field.kind === 'rotation') return 'a fixed value';
  return field.kind === 'angle' ? 'an angle' : 'a whole number';
}

function lostIn(prefix: string, saved: ReadonlyMap<string, unknown>, declared: readonly string[]): string[] {
  const kept = new Set(declared);
  const lost = [...saved.keys()].filter((name) => !kept.has(name)).slice(0, MOST_PROBLEMS_SHOWN + 1);
  return lost.map((name) => `${prefix}${name.slice(0, 200)} is no longer declared.`);
}

export function problemsWithSettings(game: Game, settings: StoredSettings): string[] {
  const problems = lostIn('settings.', new Map(Object.entries(settings)), Object.keys(game.settings));
  for (const [name, declared] of Object.entries(game.settings)) {
    try {
      resolveSettings({ [name]: declared }, settings, game.framesPerSecond * game.ticksPerFrame);
    } catch (error) {
      problems.push((error as Error).message);
    }
  }
  return problems;
}

function refuseIfAny({ id }: Game, problems: readonly string[]): void {
  if (problems.length === 0) return;
  const lines = problems.slice(0, MOST_PROBLEMS_SHOWN);
  if (problems.length > lines.length) lines.push('There are more.');
  throw new FileError(
    [`The save does not fit this version of '${id}' without a migration:`, ...lines].join('\n  '),
  );
}
