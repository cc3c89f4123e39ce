import { type AnyFields, type AnyValues, inRealUnits } from '@lockstep-arena/shared/inspect';

const CONDITION = /^(\w+)(<=|>=|!=|<|>|=)(.+)$/;

const HOLDS: Record<string, (value: number | string, wanted: number | string) => boolean> = {
  '<': (value, wanted) => value < wanted,
  '>': (value, wanted) => value > wanted,
  '<=': (value, wanted) => value <= wanted,
  '>=': (value, wanted) => value >= wanted,
  '=': (value, wanted) => value === wanted,
  '!=': (value, wanted) => value !== wanted,
};

/** Such as `units health<20 x`. A word picks by name, and a condition picks rows by a value in real units. */
export class Search {
  readonly text: string;
  private readonly words: string[] = [];
  private readonly conditions: { name: string; sign: string; wanted: string }[] = [];

  constructor(text: string) {
    this.text = text.trim();
    for (const term of this.text.toLowerCase().match(/\S+/g) ?? []) {
      const [, name, sign, wanted] = CONDITION.exec(term) ?? [];
      if (name) this.conditions.push({ name, sign, wanted });
      else this.words.push(term);
    }
  }

  /** For records of one kind: the fields to show, and which records. Undefined if none can match. */
  within(
    kind: string,
    fields: AnyFields,
  ): { shown: AnyFields; keeps(values: AnyValues): boolean } | undefined {
    const has = (name: string, word: string): boolean => name.toLowerCase().includes(word);
    const names = Object.keys(fields);
    const fieldWords = this.words.filter((word) => !has(kind, word));
    if (!fieldWords.every((word) => names.some((name) => has(name, word)))) return undefined;
    const tested = this.conditions.map(({ name }) => names.find((each) => each.toLowerCase() === name) ?? '');
    if (tested.includes('')) return undefined;
    const named = names.filter((name) => fieldWords.some((word) => has(name, word)));
    // What was asked about comes first, since a line has room for little.
    const shown = [...tested, ...(named.length > 0 ? named : names)];
    return {
      shown: Object.fromEntries(shown.map((name) => [name, fields[name]])),
      keeps: (values) =>
        this.conditions.every(({ sign, wanted }, index) => {
          const value = inRealUnits(fields[tested[index]], values[tested[index]]);
          if (typeof value === 'number') return HOLDS[sign](value, Number(wanted));
          return HOLDS[sign](String(value).toLowerCase(), wanted);
        }),
    };
  }
}
