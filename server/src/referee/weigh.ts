import type { Simulation } from '../../../shared/src/rules/simulation.ts';

const OBJECT_BYTES = 64;
const SLOT_BYTES = 8;
/** What an attachment holds cannot be seen if it is inside an engine, so its saved size stands for it. */
const ATTACHED_TO_PACKED = 12;

/**
 * About how much memory one room holds: its state, and all that its rules keep between ticks, such as flow fields.
 * It cannot see into closures and private fields.
 */
export function weigh(simulation: Simulation, packedStateBytes: number): number {
  const { store, match } = simulation;
  // The game belongs to every room, and the system gives no memory to the rows of a table that are not in use.
  const skipped = [match.game, store.layout, store, store.state, store.words.buffer];
  const stateBytes = store.usedWords * Int32Array.BYTES_PER_ELEMENT + store.rowCount * OBJECT_BYTES;
  const attachedBytes = store.layout.hasAttachments ? packedStateBytes * ATTACHED_TO_PACKED : 0;
  return stateBytes + attachedBytes + bytesUnder([simulation, store.attachments], new Set(skipped));
}

function bytesUnder(waiting: unknown[], seen: Set<unknown>): number {
  let bytes = 0;
  while (waiting.length > 0) {
    const value = waiting.pop();
    if (typeof value !== 'object' || value === null || seen.has(value)) continue;
    seen.add(value);
    bytes += OBJECT_BYTES + (value instanceof ArrayBuffer ? value.byteLength : 0);
    for (const part of partsOf(value)) {
      bytes += SLOT_BYTES;
      if (typeof part === 'object') waiting.push(part);
    }
  }
  return bytes;
}

function partsOf(value: object): Iterable<unknown> {
  if (ArrayBuffer.isView(value)) return [value.buffer];
  if (value instanceof Map) return [...value.keys(), ...value.values()];
  if (value instanceof Set || Array.isArray(value)) return value;
  // Not Object.values, which would run getters.
  return Object.keys(value).map((key) => Object.getOwnPropertyDescriptor(value, key)?.value);
}
