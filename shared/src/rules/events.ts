import { checkedWord, checkFields, fromWord, nearestValue, toWord } from '../state/fields.ts';
import type { Field, TextField } from '../state/fields.ts';
import { checkedText, nearestText } from '../state/text.ts';

export type EventsDeclaration = Readonly<Record<string, Readonly<Record<string, Field | TextField>>>>;

/** An event of any game, as the kit passes it on. */
export interface GameEvent {
  readonly type: string;
  readonly tick: number;
}

/** Hears why a value of an event had to be altered. */
export type OnAltered = (event: GameEvent, reason: string) => void;

export function checkEvents(gameId: string, events: EventsDeclaration): void {
  for (const [type, fields] of Object.entries(events)) {
    checkFields(fields, type, ['text']);
    if ('type' in fields || 'tick' in fields) {
      throw new Error(
        `${gameId}: the event '${type}' declares 'type' or 'tick', which the kit fills in. Rename it.`,
      );
    }
  }
}

/** Copies the declared fields, and nothing else. A wrong value throws, unless `onAltered` is given: then it makes the best of it. */
export function eventFrom(
  events: EventsDeclaration,
  type: string,
  tick: number,
  values: object,
  onAltered: OnAltered | undefined,
): GameEvent | undefined {
  if (!Object.hasOwn(events, type)) {
    if (onAltered) return undefined;
    throw new TypeError(`tick.emit(): '${type}' is not a declared event.`);
  }
  const event: Record<string, unknown> & GameEvent = { type, tick };
  for (const name of Object.keys(events[type])) {
    const field = events[type][name];
    let value: unknown;
    try {
      // This throws too, for a row that was removed.
      value = values[name as keyof object];
      event[name] =
        field.kind === 'text'
          ? checkedText(field, value, `the event ${type}.${name}`)
          : fromWord(field, toWord(field, value) ?? checkedWord(field, value, `the event ${type}.${name}`));
    } catch (error) {
      if (!onAltered) throw error;
      event[name] = field.kind === 'text' ? nearestText(field, value) : nearestValue(field, value);
      onAltered(event, (error as Error).message);
    }
  }
  return event;
}
