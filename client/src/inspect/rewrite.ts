// Only in dev: a moment of a live match as a save, perhaps with one value changed, for the room to go on from.
import { FULL_TURN, fx } from '@lockstep-arena/shared';
import { type Job, type Past, type Path, Rerun, rowsOf } from '@lockstep-arena/shared/inspect';
import { encodeSave, withoutAttachments } from '../../../shared/src/saves/save-file.ts';

type Values = Record<string | number, unknown>;

/** A room goes on from the end of a frame, so it is the last whole one up to `tick`. */
export function* saveOfMoment(
  past: Past,
  tick: number,
  edit?: { path: Path; text: string },
): Job<Uint8Array> {
  const frame = Math.max(past.firstFrame, Math.floor(tick / past.game.ticksPerFrame));
  const rerun = new Rerun(past);
  try {
    yield* rerun.goTo(past.nearestTick(past.lastTickOf(frame)));
    if (!edit) return encodeSave(rerun.simulation);
    write(rerun.state, edit.path, valueFrom(edit.path, edit.text));
    // An engine then starts afresh from the rows, and so from the new value.
    return withoutAttachments(encodeSave(rerun.simulation));
  } finally {
    rerun.dispose();
  }
}

/** Takes the units that the inspector shows. What is no value at all is left for the field to refuse. */
function valueFrom({ field }: Path, typed: string): unknown {
  const text = typed.trim();
  if (field.kind === 'text') return typed;
  if (field.kind === 'oneOf') return text;
  if (text === 'true' || text === 'false') return text === 'true';
  if (field.kind === 'fixed' || field.kind === 'rotation') return fx(text);
  const number = Number(text.replace(/°$/, '') || NaN);
  if (Number.isNaN(number)) return text;
  return field.kind === 'angle' ? Math.round((number * FULL_TURN) / 360) : number;
}

function write(state: object, { name, id, key, index, text }: Path, value: unknown): void {
  const owner = (id === undefined ? state : rowsOf(state, name).get(id)) as Values | undefined;
  if (!owner) throw new RangeError(`${text} is not there in this frame.`);
  if (index === undefined) owner[key ?? name] = value;
  else (owner[key ?? name] as Values)[index] = value;
}
