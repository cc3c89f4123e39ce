// What a room must know of each frame, which only the referee can tell it, as only that runs the rules.
import type { Frame } from '../rules/frame.ts';
import type { Game, ResultRecord } from '../rules/game.ts';
import type { Simulation } from '../rules/simulation.ts';

/** One of the events that a game lists in `backend`. */
export interface EventNote {
  readonly type: 'result' | 'event';
  readonly frame: number;
  /** Among the events of that frame. */
  readonly index: number;
  readonly settings: Readonly<Record<string, unknown>>;
  readonly event: { readonly type: string; readonly tick: number; readonly [field: string]: unknown };
  /** For a result, if the game keeps one. */
  readonly record?: ResultRecord;
}

/** Whoever had that seat in that frame. */
export interface SeatInFrame {
  readonly seat: number;
  readonly frame: number;
}

/** In place of an event with a value that its declaration cannot hold. The reason names the field. */
export interface WithheldNote {
  readonly type: 'withheld';
  readonly frame: number;
  readonly event: string;
  readonly reason: string;
}

export type Note =
  | { readonly type: 'lock'; readonly frame: number; readonly isLocked: boolean }
  | { readonly type: 'removal'; readonly frame: number; readonly seat: number }
  | { readonly type: 'host'; readonly frame: number; readonly seat: number | undefined }
  | { readonly type: 'mode'; readonly frame: number; readonly mode: string | undefined }
  | { readonly type: 'remember'; readonly frame: number; readonly people: readonly SeatInFrame[] }
  | EventNote
  | WithheldNote;

export interface DoorRules {
  readonly isLocked: boolean;
  readonly removedSeats: readonly number[];
  readonly host?: number;
  readonly mode?: string;
}

const OPEN_DOOR: DoorRules = { isLocked: false, removedSeats: [] };

/** Runs one frame. The notes follow from that frame alone, so a second run gives the same ones. */
export function stepAndNote(simulation: Simulation, next: Frame): Note[] {
  const { game } = simulation.match;
  const { rules } = game;
  const { settings, state } = simulation;
  const frame = next.number;
  const before = frame === 1 ? OPEN_DOOR : readDoor(simulation);
  const events = simulation.step(next);
  const after = readDoor(simulation);
  const notes: Note[] = [];
  if (after.isLocked !== before.isLocked) notes.push({ type: 'lock', frame, isLocked: after.isLocked });
  for (const seat of after.removedSeats)
    if (!before.removedSeats.includes(seat)) notes.push({ type: 'removal', frame, seat });
  if (after.host !== before.host) notes.push({ type: 'host', frame, seat: after.host });
  if (after.mode !== before.mode) notes.push({ type: 'mode', frame, mode: after.mode });
  events.forEach((event, index) => {
    const isResult = rules.backend?.results?.includes(event.type);
    if (!isResult && !rules.backend?.events?.includes(event.type)) return;
    const reason = simulation.alteredEvents.get(event);
    // A backend would act on the altered value, as by crediting the wrong seats.
    if (reason !== undefined) return void notes.push({ type: 'withheld', frame, event: event.type, reason });
    const scalars = Object.entries(settings).filter(([, value]) => typeof value !== 'object');
    const type = isResult ? 'result' : 'event';
    const record = isResult ? rules.backend?.record?.(state) : undefined;
    const note = { type, frame, index, settings: Object.fromEntries(scalars), event: { ...event } } as const;
    notes.push(record ? { ...note, record } : note);
  });
  if (rules.backend?.record && next.changes.some(({ kind }) => kind === 'leave')) {
    const people = rules.backend.record(state)?.participants.filter(({ isBot }) => !isBot) ?? [];
    notes.push({ type: 'remember', frame, people: people.map((person) => whereSeated(person, game)) });
  }
  return notes;
}

export function whereSeated(
  { seat, fromTick }: ResultRecord['participants'][number],
  { ticksPerFrame }: Pick<Game, 'ticksPerFrame'>,
): SeatInFrame {
  return { seat, frame: Math.ceil(fromTick / ticksPerFrame) };
}

export function modeOf({ mode }: Readonly<Record<string, unknown>>): string | undefined {
  return typeof mode === 'string' ? mode : undefined;
}

export function readDoor({ match, state, settings }: Simulation): DoorRules {
  const { isLocked = false, removedSeats = [], host } = match.game.rules.room?.(state, settings) ?? {};
  // A copy, in case the game hands over one of its state's own arrays.
  return { isLocked, removedSeats: [...removedSeats], host, mode: modeOf(settings) };
}
