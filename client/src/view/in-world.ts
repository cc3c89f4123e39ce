import { FULL_TURN, ONE } from '@lockstep-arena/shared';
import type { RowField, RowFields } from '../../../shared/src/state/fields.ts';

export const RADIANS_PER_ANGLE = (2 * Math.PI) / FULL_TURN;

const UNITS: Partial<Record<RowField['kind'], number>> = {
  fixed: 1 / ONE,
  rotation: 1 / ONE,
  angle: RADIANS_PER_ANGLE,
};

/** A copy in the units of a drawn row. */
export function inWorldUnits<Values extends object>(fields: RowFields, values: Values): Values {
  const converted = Object.entries(values).map(([name, value]) => {
    const unit = UNITS[fields[name]?.kind];
    return [name, unit ? value * unit : value];
  });
  return Object.fromEntries(converted);
}
