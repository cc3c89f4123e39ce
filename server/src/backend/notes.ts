// Runs in the referee's process: it notes what the relay must know of each frame.
import type { Frame } from '../../../shared/src/rules/frame.ts';
import type { RoomRules } from '../../../shared/src/rules/game.ts';
import type { Simulation } from '../../../shared/src/rules/simulation.ts';
import type { Report } from './hook-types.ts';

/** In place of a report with a value that its declaration cannot hold. The reason names the field. */
export interface Withheld {
  readonly type: 'withheld';
  readonly frame: number;
  readonly event: string;
  readonly reason: string;
}

export type Note = { readonly frame: number } & (
  | { readonly type: 'lock'; readonly isLocked: boolean }
  | { readonly type: 'removal'; readonly seat: number }
  | { readonly type: 'mode'; readonly mode: unknown }
  | Withheld
  | ({ readonly type: 'result' | 'event'; readonly index: number } & Pick<Report, 'settings' | 'event'>)
);

/** Runs one frame. The notes follow from that frame alone, so a second run gives the same ones. */
export function stepAndNote(simulation: Simulation, next: Frame): Note[] {
  const { rules } = simulation.match.game;
  const { settings } = simulation;
  const frame = next.number;
  const before = frame === 1 ? readRoom(undefined) : readRoom(simulation);
  const events = simulation.step(next);
  const after = readRoom(simulation);
  const notes: Note[] = [];
  if (after.isLocked !== before.isLocked) notes.push({ type: 'lock', frame, isLocked: after.isLocked });
  for (const seat of after.removedSeats)
    if (!before.removedSeats.includes(seat)) notes.push({ type: 'removal', frame, seat });
  if (after.mode !== before.mode) notes.push({ type: 'mode', frame, mode: after.mode });
  events.forEach((event, index) => {
    const isResult = rules.backend?.results?.includes(event.type);
    if (!isResult && !rules.backend?.events?.includes(event.type)) return;
    const reason = simulation.alteredEvents.get(event);
    // A backend would act on the altered value, as by crediting the wrong seats.
    if (reason !== undefined) return void notes.push({ type: 'withheld', frame, event: event.type, reason });
    const scalars = Object.entries(settings).filter(([, value]) => typeof value !== 'object');
    const type = isResult ? 'result' : 'event';
    notes.push({ type, frame, index, settings: Object.fromEntries(scalars), event: { ...event } });
  });
  return notes;
}

function readRoom(
  simulation: Simulation | undefined,
): Required<Omit<RoomRules, 'teams'>> & { mode: unknown } {
  const room = simulation?.match.game.rules.room?.(simulation.state, simulation.settings);
  // A copy, in case the game hands over one of its state's own arrays.
  const removedSeats = [...(room?.removedSeats ?? [])];
  return { isLocked: room?.isLocked ?? false, removedSeats, mode: simulation?.settings.mode };
}
