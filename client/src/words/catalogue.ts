// Words in the player's language. docs/languages.md describes it.

/** A function takes what goes into its sentence. One for a feed returns the parts of its line. */
export type Word = string | ((...values: never[]) => string | readonly unknown[]);
type Catalogue = Readonly<Record<string, Word>>;

/** All of a catalogue's words, in another language. */
export type Translation<English> = {
  readonly [Key in keyof English]: English[Key] extends string ? string : English[Key];
};

/** By language tag: some words to put in place of the usual ones, or how to download them all. */
export type Languages<English> = Readonly<
  Record<string, Partial<Translation<English>> | (() => Promise<{ default: Translation<English> }>)>
>;

/** Each is a function, so that none can be read before its language has come. */
export type Words<English> = {
  readonly [Key in keyof English]: English[Key] extends string ? () => string : English[Key];
};

/** What is declared before it is shown: text, a word of a catalogue, or text for each language. */
export type Wording = string | (() => string) | { readonly en: string; readonly [language: string]: string };

/** English, disguised and half as long again. It shows what does not fit, and what is in no catalogue. */
export const MADE_UP_LANGUAGE = 'en-XA';

interface Book {
  readonly english: Catalogue;
  /** A later one overrules an earlier. */
  readonly layers: readonly Languages<Catalogue>[];
  shown: Catalogue;
  loading?: { readonly language: string; readonly done: Promise<void> };
}

const books: Book[] = [];
let language = 'en';
let disguise = <Each extends Word>(word: Each): Each => word;

export function currentLanguage(): string {
  return language;
}

export function defineWords<English extends Catalogue>(
  english: English,
  ...layers: Languages<NoInfer<English>>[]
): Words<English> {
  const book: Book = { english, layers: layers as Book['layers'], shown: english };
  books.push(book);
  const sayerOf =
    (key: string) =>
    (...values: never[]) => {
      const word = disguise(book.shown[key]);
      return typeof word === 'string' ? word : word(...values);
    };
  return Object.fromEntries(Object.keys(english).map((key) => [key, sayerOf(key)])) as Words<English>;
}

/** The page calls it after each download of its own. Call it after an `import()` of yours that defines words. */
export async function loadWords(): Promise<void> {
  for (const book of books)
    if (book.loading?.language !== language) book.loading = { language, done: translate(book, language) };
  await Promise.all(books.map(({ loading }) => loading?.done));
}

export async function setLanguage(tag: string): Promise<void> {
  language = tag;
  disguise = tag === MADE_UP_LANGUAGE ? (await import('./made-up.ts')).disguised : (word) => word;
  await loadWords();
}

/** A word that a language lacks stays English, as do all of them if it does not download. */
async function translate(book: Book, wanted: string): Promise<void> {
  const parts = tagsFor(wanted)
    .flatMap((tag) => book.layers.map((layer) => layer[tag]))
    .map(async (part) => (typeof part === 'function' ? (await part().catch(passOver)).default : part));
  const shown = Object.assign({}, book.english, ...(await Promise.all(parts)));
  if (wanted === language) book.shown = shown;
}

function passOver(error: unknown): { default: Catalogue } {
  console.warn(error);
  return { default: {} };
}

/** The most general first: for `pt-BR`, these are `en`, `pt` and `pt-BR`. */
function tagsFor(tag: string): string[] {
  return [...new Set(['en', tag.split('-')[0], tag])];
}

export function textOf(wording: Wording): string {
  if (typeof wording === 'string') return wording;
  if (typeof wording === 'function') return wording();
  return disguise(wording[tagsFor(language).findLast((tag) => tag in wording) ?? 'en']);
}

/** The form that goes with a count, as in `plural(2, { one: 'life', other: 'lives' })`. */
export function plural(
  count: number,
  forms: Partial<Record<Intl.LDMLPluralRule, string>> & { other: string },
): string {
  return forms[formatsNow().plurals.select(count)] ?? forms.other;
}

/** Such as "a, b and c", or "a or b". */
export function listOf(items: readonly string[], joiner: 'and' | 'or' = 'and'): string {
  return formatsNow()[joiner].format(items);
}

interface Formats {
  readonly language: string;
  readonly plurals: Intl.PluralRules;
  readonly and: Intl.ListFormat;
  readonly or: Intl.ListFormat;
}

/** Kept, since a HUD asks at each draw, and they are slow to make. */
let formats: Formats | undefined;

function formatsNow(): Formats {
  if (formats?.language === language) return formats;
  const [and, or] = (['conjunction', 'disjunction'] as const).map(
    (type) => new Intl.ListFormat(language, { type }),
  );
  return (formats = { language, plurals: new Intl.PluralRules(language), and, or });
}
