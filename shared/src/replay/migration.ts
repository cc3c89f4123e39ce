// Carries a file's states and frames over to today's declaration, field by field, by name.
import type { CommandCodec } from '../rules/command-codec.ts';
import type { Command } from '../rules/commands.ts';
import type { Frame } from '../rules/frame.ts';
import type { Game } from '../rules/game.ts';
import type { InputCodec } from '../rules/input.ts';
import { type Field, type FieldValue, fromWord, initialWord, toWord } from '../state/fields.ts';
import type { Layout, Section } from '../state/layout.ts';
import { readSnapshot } from '../state/snapshot.ts';
import type { Snapshot } from '../state/store.ts';

export function sameSectionIn(layout: Layout, { role, name }: Section): Section | undefined {
  return layout.sections.find((section) => section.role === role && section.name === name);
}

/**
 * What the file lacks is taken from `fresh`, the state that today's `setup` makes, bar the new fields of
 * old rows. Those start as in a new row, as does a value that no longer fits. Throws a SnapshotError.
 */
export function migrateSnapshot(snapshot: Snapshot, old: Layout, fresh: Snapshot, next: Layout): Snapshot {
  const [stored, made] = [readSnapshot(old, snapshot), readSnapshot(next, fresh)];
  const words: number[] = [];
  next.sections.forEach((section, place) => {
    const source = sameSectionIn(old, section);
    const records = source ? stored[old.sections.indexOf(source)] : made[place];
    const isTable = section.role === 'table';
    const count = isTable ? Math.min(records.length, section.capacity) : section.capacity;
    const fields = Object.entries(section.fields);
    if (isTable) words.push(count);
    for (let index = 0; index < count; index++) {
      const record = isTable ? records[index] : { ...made[place][index], ...records[index] };
      for (const [name, field] of fields) words.push(toWord(field, record[name]) ?? initialWord(field));
    }
  });
  return Int32Array.from(words);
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
  const entries = Object.entries(commands[command.type]).map(([name, field]) => {
    const value = command[name];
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
