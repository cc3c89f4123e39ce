import type { Game, GameEvent } from '../rules/game.ts';
import type { RowFields } from '../state/fields.ts';
import { placesOf, wordCountOf } from '../state/row-fields.ts';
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
    for (const { role, name, declared } of game.layout.sections) {
      if (testedByModule.includes(name)) continue;
      if (role === 'table') this.waiting.add(`table ${name}`);
      if (role !== 'presence') this.expectOptions(name, declared, role === 'array');
    }
  }

  get unreached(): string[] {
    return [...this.waiting];
  }

  /** Call after each tick, since a value may last for only one. */
  noteState({ words, layout }: Store): void {
    for (const { role, name, declared, start, stride, capacity } of layout.sections) {
      const count = role === 'table' ? words[start - 1] : capacity;
      if (role === 'table' && count > 0) this.waiting.delete(`table ${name}`);
      for (const [key, field, offset] of placesOf(declared)) {
        const width = wordCountOf(field);
        optionsOf(field).forEach((option, word) => {
          const label = optionLabel(name, role === 'array' ? '' : key, option);
          if (!this.waiting.has(label)) return;
          for (let record = 0, at = start + offset; record < count; record++, at += stride) {
            for (let index = 0; index < width; index++)
              if (words[at + index] === word) return void this.waiting.delete(label);
          }
        });
      }
    }
  }

  noteEvent(event: GameEvent): void {
    this.waiting.delete(`event ${event.type}`);
    for (const name of Object.keys(this.game.events[event.type]))
      this.waiting.delete(optionLabel(`event ${event.type}`, name, event[name as keyof object]));
  }

  private expectOptions(owner: string, fields: RowFields, isArray = false): void {
    for (const [name, field] of Object.entries(fields))
      for (const option of optionsOf(field))
        this.waiting.add(optionLabel(owner, isArray ? '' : name, option));
  }
}

function optionsOf(field: RowFields[string]): readonly unknown[] {
  if (field.kind === 'text') return [];
  return (field.kind === 'array' ? field.item : field).options ?? [];
}

function optionLabel(owner: string, field: string, option: unknown): string {
  return `${[owner, field].filter(Boolean).join('.')} = '${String(option)}'`;
}
