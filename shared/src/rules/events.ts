import { checkedWord, checkFields, type Fields, fromWord, nearestValue, toWord } from '../state/fields.ts';

export type EventsDeclaration = Readonly<Record<string, Fields>>;

/** An event of any game, as the kit passes it on. */
export interface GameEvent {
  readonly type: string;
  readonly tick: number;
}

export function checkEvents(gameId: string, events: EventsDeclaration): void {
  for (const [type, fields] of Object.entries(events)) {
    checkFields(fields, type);
    if ('type' in fields || 'tick' in fields) {
      throw new Error(
        `${gameId}: the event '${type}' declares 'type' or 'tick', which the kit fills in. Rename it.`,
      );
    }
  }
}

/** Copies the declared fields, and nothing else. Unless it is strict, it makes the best of a wrong value. */
export function eventFrom(
  events: EventsDeclaration,
  type: string,
  tick: number,
  values: object,
  isStrict: boolean,
): GameEvent | undefined {
  if (!Object.hasOwn(events, type)) {
    if (!isStrict) return undefined;
    throw new TypeError(`tick.emit(): '${type}' is not a declared event.`);
  }
  const event: Record<string, unknown> & GameEvent = { type, tick };
  for (const name of Object.keys(events[type])) {
    const field = events[type][name];
    let value: unknown;
    try {
      value = values[name as keyof object];
    } catch (error) {
      // Such as reading a row that was removed.
      if (isStrict) throw error;
    }
    event[name] = isStrict
      ? fromWord(field, toWord(field, value) ?? checkedWord(field, value, `the event ${type}.${name}`))
      : nearestValue(field, value);
  }
  return event;
}
