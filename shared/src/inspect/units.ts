// Values as their author thinks of them: 1.5 rather than 98304, and degrees for an angle.
import { FULL_TURN } from '../math/angle.ts';
import type { ListField } from '../rules/commands.ts';
import { type FieldValue, type RowField, showValue } from '../state/fields.ts';

/** Of a state, an input, a command or an event. */
export type AnyField = RowField | ListField;
export type AnyFields = Readonly<Record<string, AnyField>>;
export type AnyValues = Readonly<Record<string, unknown>>;

const MAX_ITEMS_SHOWN = 16;

export function inRealUnits(field: AnyField, value: unknown): FieldValue | FieldValue[] {
  if ('item' in field) return (value as unknown[]).map((item) => inRealUnits(field.item, item) as FieldValue);
  if (field.kind === 'angle') return Number((((value as number) * 360) / FULL_TURN).toFixed(3));
  if (field.kind === 'fixed' || field.kind === 'rotation') return Number(showValue(field, value as number));
  return value as FieldValue;
}

export function recordInRealUnits(fields: AnyFields, values: AnyValues): AnyValues {
  return Object.fromEntries(
    Object.entries(fields).map(([name, field]) => [name, inRealUnits(field, values[name])]),
  );
}

/** A text is quoted, with its control characters escaped. A long array is cut short. */
export function valueText(field: AnyField, value: unknown): string {
  if (field.kind === 'text') return JSON.stringify(value);
  if (!('item' in field)) return `${inRealUnits(field, value)}${field.kind === 'angle' ? '°' : ''}`;
  const items = value as unknown[];
  const shown = items.slice(0, MAX_ITEMS_SHOWN).map((item) => valueText(field.item, item));
  return `[${shown.join(', ')}${items.length > shown.length ? ', …' : ''}]`;
}

export function recordText(fields: AnyFields, values: AnyValues): string {
  return Object.entries(fields)
    .map(([name, field]) => `${name}=${valueText(field, values[name])}`)
    .join(' ');
}
