// What a declaration may look like in a file.
import * as v from 'valibot';
import { INT32_MAX, INT32_MIN } from '../math/integer.ts';
import { MAX_LIST_LENGTH } from '../rules/commands.ts';
import { FIELD_KINDS, isBoolean } from '../state/fields.ts';
import { MAX_ARRAY_LENGTH, MAX_CAPACITY } from '../state/layout.ts';
import { MAX_TEXT_LENGTH, text } from '../state/text.ts';

export const integer = (min: number, max: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));
export const word = integer(INT32_MIN, INT32_MAX);
const name = v.pipe(v.string(), v.maxLength(200));

const fieldSchema = v.pipe(
  v.object({ kind: v.picklist(FIELD_KINDS), min: word, max: word, options: v.optional(v.array(v.string())) }),
  v.check((field) => {
    const valueCount = isBoolean(field) ? 2 : field.options?.length;
    return (
      field.min <= field.max &&
      (valueCount === undefined || (field.min === 0 && field.max === valueCount - 1))
    );
  }),
);
export const fieldsSchema = v.record(name, fieldSchema);
const arraySchema = v.object({
  kind: v.literal('array'),
  length: integer(1, MAX_ARRAY_LENGTH),
  item: fieldSchema,
});
/** Outside a command, the only list is a text. */
const textSchema = v.pipe(
  v.object({ kind: v.literal('list'), maxLength: integer(1, MAX_TEXT_LENGTH) }),
  v.transform(({ maxLength }) => text(maxLength)),
);
export const rowFieldSchema = v.union([fieldSchema, textSchema, arraySchema]);
const tableSchema = v.object({
  kind: v.literal('table'),
  capacity: integer(1, MAX_CAPACITY),
  fields: v.record(name, rowFieldSchema),
});
const attachmentSchema = v.object({
  kind: v.literal('attachment'),
  version: v.pipe(name, v.regex(/^[ -~]*$/)),
});
const listSchema = v.object({
  kind: v.literal('list'),
  maxLength: integer(1, MAX_LIST_LENGTH),
  item: fieldSchema,
});

export const stateSchema = v.record(name, v.union([tableSchema, attachmentSchema, rowFieldSchema]));
export const commandsSchema = v.record(name, v.record(name, v.union([listSchema, fieldSchema])));
