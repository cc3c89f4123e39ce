// Only in dev. A row's fields are getters, which a browser's console and debugger would show as (...).
import { INSPECT } from '../../../shared/src/state/record.ts';

const MAX_DEPTH = 4;

function isOfState(value: unknown): value is { [INSPECT](): unknown } {
  return typeof value === 'object' && value !== null && INSPECT in value;
}

/** With a plain copy in place of each row and table. What holds none is left as it is. */
function printable(value: unknown, depth = MAX_DEPTH): unknown {
  const plain = isOfState(value) ? value[INSPECT]() : value;
  if (typeof plain !== 'object' || plain === null || depth === 0) return plain;
  if (Array.isArray(plain)) return Array.from(plain, (item) => printable(item, depth - 1));
  if (Object.getPrototypeOf(plain) !== Object.prototype) return plain;
  const members = Object.entries(plain);
  const copies = members.map(([name, member]) => [name, printable(member, depth - 1)]);
  return copies.some(([, copy], index) => copy !== members[index][1]) ? Object.fromEntries(copies) : plain;
}

for (const method of ['log', 'warn', 'error', 'table', 'trace'] as const) {
  const print = console[method] as (...values: unknown[]) => void;
  console[method] = (...values: unknown[]) => print(...values.map((value) => printable(value)));
}

// The debuggers of Chrome and Firefox ask these, once "custom formatters" is on in their settings.
const formatter = {
  header: (value: unknown) =>
    isOfState(value) ? ['span', {}, ['object', { object: printable(value) }]] : null,
  hasBody: () => false,
};
const { devtoolsFormatters = [] } = window as { devtoolsFormatters?: object[] };
Object.assign(window, { devtoolsFormatters: [...devtoolsFormatters, formatter] });
