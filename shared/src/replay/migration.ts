// Carries stored states and inputs over to today's declaration, field by field, by name.
import type { Frame } from '../rules/frame.ts';
import type { Game } from '../rules/game.ts';
import type { InputCodec } from '../rules/input.ts';
import { type Field, initialWord, isBoolean, toWord } from '../state/fields.ts';
import type { Layout } from '../state/layout.ts';
import { readSnapshot } from '../state/snapshot.ts';
import type { Snapshot } from '../state/store.ts';

/** Whether every state of the old layout is the same words in the new. A wider range or table changes none. */
export function holdsSameWords(old: Layout, next: Layout): boolean {
  if (old.shape.seats !== next.shape.seats || old.sections.length !== next.sections.length) return false;
  return old.sections.every(({ name, fields }, index) => {
    const section = next.sections[index];
    return (
      name === section.name &&
      Object.keys(fields).join() === Object.keys(section.fields).join() &&
      Object.entries(fields).every(([key, field]) => meansTheSame(field, section.fields[key]))
    );
  });
}

function meansTheSame(old: Field, next: Field): boolean {
  if (old.options) return old.options.every((option, index) => next.options?.[index] === option);
  return !next.options && isBoolean(old) === isBoolean(next);
}

/** A field that is new, or cannot hold its stored value, starts as in a new row. Throws a SnapshotError. */
export function migrateSnapshot(snapshot: Snapshot, old: Layout, next: Layout): Snapshot {
  const stored = readSnapshot(old, snapshot);
  const words: number[] = [];
  for (const { role, name, fields, capacity } of next.sections) {
    const records =
      stored[old.sections.findIndex((section) => section.role === role && section.name === name)] ?? [];
    const count = role === 'table' ? Math.min(records.length, capacity) : capacity;
    if (role === 'table') words.push(count);
    for (let index = 0; index < count; index++) {
      for (const [key, field] of Object.entries(fields)) {
        words.push(toWord(field, records[index]?.[key]) ?? initialWord(field));
      }
    }
  }
  return Int32Array.from(words);
}

/** An input field that is new, or cannot hold its stored value, is neutral. */
export function migrateFrame(frame: Frame, old: InputCodec, game: Game): Frame {
  const inputs = frame.inputs.map(({ seat, packed }) => {
    const fitting = Object.entries(old.unpack(packed)).filter(
      ([name, value]) => Object.hasOwn(game.input, name) && toWord(game.input[name], value) !== undefined,
    );
    return { seat, packed: game.inputCodec.pack(Object.fromEntries(fitting)) };
  });
  return { ...frame, inputs };
}
