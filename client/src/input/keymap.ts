// Which keys do what: as the game declares them, but for those that the player has chosen.
import type { Wording } from '../words/catalogue.ts';
import { words } from '../words/index.ts';

/** Something that a key does. Read it when you need it, since the player may choose another key. */
export interface BoundKey {
  readonly label: Wording;
  /** As `KeyboardEvent.code` names them. */
  readonly codes: readonly string[];
  /** The first of them, as the player would call it. */
  readonly name: string;
}

interface Binding extends BoundKey {
  readonly id: string;
  readonly declared: readonly string[];
  /** A second player at the keyboard takes these keys from the first. */
  readonly isGuests: boolean;
  codes: readonly string[];
  name: string;
}

/** By id. */
export type ChosenKeys = Readonly<Record<string, string>>;

const SIGNS: Readonly<Record<string, string>> = {
  ArrowUp: '↑',
  ArrowLeft: '←',
  ArrowDown: '↓',
  ArrowRight: '→',
  Comma: ',',
  Period: '.',
  Slash: '/',
};

export class Keymap {
  readonly all: Binding[] = [];
  onChoose: (chosen: ChosenKeys) => void = () => {};
  private chosen: ChosenKeys;

  constructor(chosen: ChosenKeys = {}) {
    this.chosen = chosen;
  }

  /** The id is what the player's choice is stored under. */
  add(id: string, label: Wording, declared: readonly string[], isGuests = false): BoundKey {
    const binding = this.all.find((each) => each.id === id) ?? {
      id,
      label,
      declared,
      isGuests,
      codes: [],
      name: '',
    };
    if (!this.all.includes(binding)) this.all.push(binding);
    this.all.sort((a, b) => Number(a.isGuests) - Number(b.isGuests));
    this.apply(this.chosen);
    return binding;
  }

  /** Codes name places on the keyboard, so these are the same keys on AZERTY and Dvorak. */
  addMove(): Record<'up' | 'left' | 'down' | 'right', BoundKey> {
    return {
      up: this.add('move.up', words.up, ['KeyW', 'ArrowUp']),
      left: this.add('move.left', words.left, ['KeyA', 'ArrowLeft']),
      down: this.add('move.down', words.down, ['KeyS', 'ArrowDown']),
      right: this.add('move.right', words.right, ['KeyD', 'ArrowRight']),
    };
  }

  uses(code: string): boolean {
    return this.all.some(({ codes }) => codes.includes(code));
  }

  /** Whatever would be left with no key gets the one that this had. */
  choose(bound: BoundKey, code: string): void {
    const chosen = { ...this.chosen };
    for (const each of this.all) {
      if (each === bound) chosen[each.id] = code;
      else if (each.codes.join() !== code) continue;
      else if (bound.codes.length > 0) chosen[each.id] = bound.codes[0];
      else delete chosen[each.id];
    }
    this.apply(chosen);
    this.onChoose(chosen);
  }

  reset(): void {
    this.apply({});
    this.onChoose({});
  }

  private apply(chosen: ChosenKeys): void {
    const choiceFor = ({ id }: Binding): string[] => (Object.hasOwn(chosen, id) ? [chosen[id]] : []);
    const taken = this.all.flatMap(choiceFor);
    this.chosen = chosen;
    for (const each of this.all.toReversed()) {
      const own = choiceFor(each);
      each.codes = own.length > 0 ? own : each.declared.filter((code) => !taken.includes(code));
      each.name = nameOf(each.codes);
      if (each.isGuests) taken.push(...each.codes);
    }
  }
}

/** "Shift" alone would promise both of them. */
function nameOf(codes: readonly string[]): string {
  const [first = ''] = codes;
  const [, name, side] = /^(Shift|Control|Alt)(Left|Right)$/.exec(first) ?? [];
  if (!name)
    return first === 'Space' ? words.spaceKey() : (SIGNS[first] ?? first.replace(/^(Key|Digit)/, ''));
  if (codes.includes(`${name}Left`) && codes.includes(`${name}Right`)) return name;
  return side === 'Left' ? words.leftKey(name) : words.rightKey(name);
}
