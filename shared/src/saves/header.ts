// What a save says of itself. It names every word, the kit's own too, so it is read without the rules that made it.
import * as v from 'valibot';
import { DecodeError } from '../protocol/bytes.ts';
import { FileError } from '../replay/container.ts';
import { integer, rowFieldSchema } from '../replay/field-schemas.ts';
import { type Game, MAX_SEATS } from '../rules/game.ts';
import { MAX_ATTACHED_BYTES } from '../state/attachment.ts';
import type { RowFields } from '../state/fields.ts';
import { MAX_ARRAY_LENGTH } from '../state/layout.ts';
import { wordCountOf } from '../state/row-fields.ts';

const SPARE_DECLARATION_LENGTH = 100_000;
export const MAX_MARKS = 256;

const name = v.pipe(v.string(), v.regex(/^\w{0,200}$/));

const seat = integer(0, MAX_SEATS - 1);
const shortText = v.pipe(v.string(), v.maxLength(200));

const companySchema = v.object({
  /** By seat. */
  names: v.pipe(v.array(shortText), v.maxLength(MAX_SEATS)),
  /** The seat of the player who saved it. */
  savedBy: v.optional(seat),
  /** With these, a relay knows each person's browser again. Nobody can pose as another by them. */
  salt: v.optional(shortText),
  marks: v.optional(v.pipe(v.array(v.tuple([integer(1, 2 ** 31 - 1), shortText])), v.maxLength(MAX_MARKS))),
});

/** What can be told of a save without its game. */
export const summarySchema = v.object({
  gameId: v.pipe(v.string(), v.regex(/^[a-z0-9-]{1,32}$/)),
  takenSeats: v.optional(v.pipe(v.array(seat), v.maxLength(MAX_SEATS)), []),
  company: v.optional(companySchema, { names: [] }),
});

const headerSchema = v.object({
  ...summarySchema.entries,
  seed: v.pipe(v.number(), v.safeInteger()),
  settings: v.record(v.string(), v.unknown()),
  declaration: v.object({
    framesPerSecond: integer(10, 30),
    ticksPerFrame: integer(1, 6),
    migrations: v.array(v.string()),
    /** The version of each. */
    attachments: v.record(name, v.string()),
    sections: v.array(v.object({ role: name, name, declared: v.record(name, rowFieldSchema) })),
  }),
  /** The number of records in each section. */
  counts: v.array(integer(0, MAX_ARRAY_LENGTH)),
  attachedWords: integer(0, MAX_ATTACHED_BYTES / 4),
});

/** Who played. */
export type Company = v.InferOutput<typeof companySchema>;
export type Header = v.InferOutput<typeof headerSchema>;
export type Declaration = Header['declaration'];

export function declarationOf({ framesPerSecond, ticksPerFrame, layout, rules }: Game): Declaration {
  const versions = Object.entries(layout.attachments).map(([name, { version }]) => [name, version]);
  const sections = layout.sections.map(({ role, name, declared }) => ({ role, name, declared }));
  const migrations = Object.keys(rules.migrations ?? {});
  const declaration = {
    framesPerSecond,
    ticksPerFrame,
    migrations,
    attachments: Object.fromEntries(versions),
    sections,
  };
  // As it would be read from a file, so that the two compare.
  return v.parse(headerSchema.entries.declaration, JSON.parse(JSON.stringify(declaration)));
}

/** Throws a DecodeError or a FileError. */
export function checkedHeader(game: Game, json: unknown): Header {
  const { settings, declaration } = Object(json) as Partial<Header>;
  // The match must be able to send its settings, and to save them again.
  lengthOf(settings);
  // Checking a declaration is slow, so its size comes first.
  if (lengthOf(declaration) > 2 * lengthOf(declarationOf(game)) + SPARE_DECLARATION_LENGTH)
    throw new FileError(`The save is too large: it declares far more than '${game.id}' does.`);
  const parsed = v.safeParse(headerSchema, json, { abortEarly: true });
  if (!parsed.success || parsed.output.counts.length !== parsed.output.declaration.sections.length)
    throw new DecodeError('it does not describe a match');
  return parsed.output;
}

function lengthOf(json: unknown): number {
  try {
    return JSON.stringify(json ?? null).length;
  } catch {
    throw new DecodeError('its description of the match is nested too deeply');
  }
}

export function strideOf(declared: RowFields): number {
  return Object.values(declared).reduce((sum, field) => sum + wordCountOf(field), 0);
}
