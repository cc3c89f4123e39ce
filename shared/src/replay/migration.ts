// Carries a file's states and frames over to today's declaration, field by field, by name.
import type { CommandCodec } from '../rules/command-codec.ts';
import type { Command } from '../rules/commands.ts';
import type { Frame } from '../rules/frame.ts';
import type { Game } from '../rules/game.ts';
import type { InputCodec } from '../rules/input.ts';
import { type Field, type FieldValue, fromWord, initialWord, toWord } from '../state/fields.ts';
import type { Layout, Section, Shape } from '../state/layout.ts';
import type { Snapshot } from '../state/store.ts';
import { listFor } from '../state/text.ts';

export function sameSectionIn(layout: Layout, { role, name }: Section): Section | undefined {
  return layout.sections.find((section) => section.role === role && section.name === name);
}

/** Today's tables that an older declaration lacks. */
export function lateTablesOf(today: Layout, old: Shape): string[] {
  return today.tables.flatMap(({ name }) => (old.state[name]?.kind === 'table' ? [] : name));
}

/**
 * What the file lacks is taken from `fresh`, the state that today's `setup` makes, bar the new fields of
 * old rows. Those start as in a new row, as does a value that no longer fits. Check the snapshot first.
 */
export function migrateSnapshot(snapshot: Snapshot, old: Layout, fresh: Snapshot, next: Layout): Snapshot {
  const [stored, made] = [recordsIn(old, snapshot), recordsIn(next, fresh)];
  const parts = next.sections.map((section, place) => {
    const source = sameSectionIn(old, section);
    const from = source && stored[old.sections.indexOf(source)];
    const isTable = section.role === 'table';
    const count = from && isTable ? Math.min(from.count, section.capacity) : made[place].count;
    const words = from && isTable ? blankRows(section, count) : made[place].words.slice();
    if (from) copyFields(from.words, source, words, section, Math.min(count, from.count));
    return isTable ? [Int32Array.of(count), words] : [words];
  });
  return joined(parts.flat());
}

/** For each section, its part of a snapshot. */
function recordsIn({ sections }: Layout, snapshot: Snapshot): { count: number; words: Int32Array }[] {
  let at = 0;
  return sections.map(({ role, capacity, stride }) => {
    const count = role === 'table' ? snapshot[at++] : capacity;
    return { count, words: snapshot.subarray(at, (at += count * stride)) };
  });
}

function blankRows({ fields, stride }: Section, count: number): Int32Array {
  const blank = Int32Array.from(Object.values(fields), initialWord);
  const words = new Int32Array(count * stride);
  for (let row = 0; row < count; row++) words.set(blank, row * stride);
  return words;
}

function copyFields(from: Int32Array, old: Section, to: Int32Array, next: Section, count: number): void {
  const offsets = new Map(Object.keys(next.fields).map((name, offset) => [name, offset]));
  Object.entries(old.fields).forEach(([name, oldField], oldOffset) => {
    const [field, offset] = [next.fields[name], offsets.get(name)];
    if (offset === undefined) return;
    for (let record = 0; record < count; record++) {
      const value = fromWord(oldField, from[record * old.stride + oldOffset]);
      to[record * next.stride + offset] = toWord(field, value) ?? initialWord(field);
    }
  });
}

export function joined(parts: readonly Int32Array[]): Int32Array {
  const words = new Int32Array(parts.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const part of parts) {
    words.set(part, at);
    at += part.length;
  }
  return words;
}

interface StoredCodecs {
  readonly inputCodec: InputCodec;
  readonly commandCodec: CommandCodec;
}

/** A field that is new, or cannot hold its stored value, is neutral. A command that is no more is dropped. */
export function migrateFrame(frame: Frame, old: StoredCodecs, game: Game): Frame {
  const fields = Object.entries(game.input);
  // Inputs that take no bytes are all neutral, and a small file could hold millions.
  const inputs = (old.inputCodec.byteLength > 0 ? frame.inputs : []).map(({ seat, packed }) => {
    const input: Record<string, FieldValue> = {};
    for (const [name, field] of fields) input[name] = fitted(field, old.inputCodec.read(packed, name));
    return { seat, packed: game.inputCodec.pack(input) };
  });
  const commands = frame.commands?.flatMap(({ seat, packed }) => {
    const migrated = migrateCommand(old.commandCodec.unpack(packed), game);
    return migrated ? { seat, packed: migrated } : [];
  });
  return { ...frame, inputs, ...(commands && { commands }) };
}

function migrateCommand(command: Command, { commands, commandCodec }: Game): Uint8Array | undefined {
  if (!Object.hasOwn(commands, command.type)) return undefined;
  const entries = Object.entries(commands[command.type]).map(([name, declared]) => {
    const [field, value] = [declared.kind === 'text' ? listFor(declared) : declared, command[name]];
    if (field.kind !== 'list') return [name, fitted(field, value)];
    const items: unknown[] = Array.isArray(value) ? value.slice(0, field.maxLength) : [];
    return [name, items.map((item) => fitted(field.item, item))];
  });
  try {
    return commandCodec.pack(command.type, Object.fromEntries(entries));
  } catch {
    // It has grown past the limit.
    return undefined;
  }
}

function fitted(field: Field, value: unknown): FieldValue {
  return fromWord(field, toWord(field, value) ?? initialWord(field));
}
