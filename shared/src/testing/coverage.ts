import type { Game, GameEvent } from '../rules/game.ts';
import type { Field, Fields } from '../state/fields.ts';
import type { Store } from '../state/store.ts';

/** Keeps track of what a game declares and its matches have yet to reach. */
export class Coverage {
  /** Such as `event won`, `table walls` and `units.kind = 'tank'`. */
  private readonly waiting = new Set<string>();
  private readonly game: Game;

  constructor(game: Game) {
    this.game = game;
    const { testedByModule = [] } = game.rules;
    for (const [type, fields] of Object.entries(game.events)) {
      if (testedByModule.includes(type)) continue;
      this.waiting.add(`event ${type}`);
      this.expectOptions(`event ${type}`, fields);
    }
    for (const { role, name, fields } of game.layout.sections) {
      if (testedByModule.includes(name)) continue;
      if (role === 'table') this.waiting.add(`table ${name}`);
      if (role !== 'presence') this.expectOptions(name, fields, role === 'array');
    }
  }

  get unreached(): string[] {
    return [...this.waiting];
  }

  /** Call after each tick, since a value may last for only one. */
  noteState({ words, layout }: Store): void {
    for (const { role, name, fields, start, stride, capacity } of layout.sections) {
      const count = role === 'table' ? words[start - 1] : capacity;
      if (role === 'table' && count > 0) this.waiting.delete(`table ${name}`);
      Object.entries(fields).forEach(([key, { options }], offset) => {
        const seen = new Set<number>();
        for (let record = 0; options && record < count; record++)
          seen.add(words[start + record * stride + offset]);
        for (const word of seen)
          this.waiting.delete(optionLabel(name, role === 'array' ? '' : key, options?.[word]));
      });
    }
  }

  noteEvent(event: GameEvent): void {
    this.waiting.delete(`event ${event.type}`);
    for (const name of Object.keys(this.game.events[event.type]))
      this.waiting.delete(optionLabel(`event ${event.type}`, name, event[name as keyof object]));
  }

  private expectOptions(owner: string, fields: Fields, isArray = false): void {
    for (const [name, { options = [] }] of Object.entries<Field>(fields))
      for (const option of options) this.waiting.add(optionLabel(owner, isArray ? '' : name, option));
  }
}

function optionLabel(owner: string, field: string, option: unknown): string {
  return `${[owner, field].filter(Boolean).join('.')} = '${String(option)}'`;
}
