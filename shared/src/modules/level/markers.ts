// A level's nodes, with their custom properties as the rules declare them.
import { type Angle, FULL_TURN, ONE, rescale, type RowFields, type ValuesOf } from '@lockstep-arena/shared';
import type { Level, LevelNode, Pose, Property } from './level.ts';

/** `id` counts from 0 among those of its name. With one, `table.add(marker)` takes just the fields that the table has. */
export type Marker<F extends RowFields> = Readonly<
  Pose & { id: number; node: string; facing: Angle } & ValuesOf<F>
>;

/** The empties of one name, in the order of their numbers. A property without a default must be on each. */
export function markersOf<Name extends string, F extends RowFields = Record<never, never>>(
  level: Level<Name>,
  name: NoInfer<Name>,
  fields?: F,
  defaults?: Partial<ValuesOf<F>>,
): Marker<F>[] {
  return level.markers
    .filter((each) => each.name === name)
    .map((each, id) => markerOf(each, id, fields, defaults));
}

export function markerOf<F extends RowFields>(
  { node, pose, facing, properties }: LevelNode,
  id: number,
  fields: F | undefined,
  defaults: Partial<ValuesOf<F>> = {},
): Marker<F> {
  const values = Object.entries(fields ?? {}).map(([key, field]) => {
    const isSet = Object.hasOwn(properties, key);
    const value = isSet ? valueOf(field, properties[key]) : defaults[key];
    if (value !== undefined) return [key, value];
    throw new RangeError(
      isSet
        ? `The level's '${node}' needs ${describe(field)} as its '${key}'.`
        : `The level's '${node}' has no property '${key}'. Add it, and export with Custom Properties ticked.`,
    );
  });
  return { id, node, ...pose, facing, ...Object.fromEntries(values) };
}

/** Undefined if the field cannot hold it. */
function valueOf(field: RowFields[string], property: Property): unknown {
  if (field.kind === 'text')
    return typeof property === 'string' && [...property].length <= field.maxLength ? property : undefined;
  if (field.kind === 'array') {
    const items = Array.isArray(property) ? property.map((item) => valueOf(field.item, item)) : [];
    return items.length === field.length && !items.includes(undefined) ? items : undefined;
  }
  if (field.options) return field.options.find((option) => option === property);
  // Blender before 3.5 has only 0 and 1.
  if (field.kind === 'flag') return [false, true].find((is) => property === is || property === Number(is));

  const amount = typeof property === 'number' ? property * ONE : Object(property).fixed;
  if (field.kind === 'angle')
    return (amount | 0) === amount ? rescale(amount, 360 * ONE, FULL_TURN) & field.max : undefined;
  const word = field.kind === 'fixed' ? amount : property;
  return typeof word === 'number' && word >= field.min && word <= field.max ? word : undefined;
}

function describe(field: RowFields[string]): string {
  if (field.kind === 'text') return `a string of up to ${field.maxLength} characters`;
  if (field.kind === 'array') return `${field.length} values, each ${describe(field.item)},`;
  if (field.options) return `one of ${field.options.join(', ')}`;
  if (field.kind === 'flag') return 'true, false, 1 or 0';
  return field.kind === 'int'
    ? `a whole number from ${field.min} to ${field.max}`
    : 'a number within ±32,767';
}
