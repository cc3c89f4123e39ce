// The made-up language. It keeps no plain letter, so whatever still has one came from no catalogue.

type Word = string | ((...values: never[]) => string | readonly unknown[]);

const PLAIN = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ';
const DISGUISED = 'áƀçðéƒĝĥíĵķļṁñöþǫŕšţúṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶĻṀÑÖÞǪŔŠŢÚṼŴẊÝŽ';
/** Private characters, which stand for the values in a sentence while its letters are changed. */
const FIRST_MARK = 0xe000;
const MARKS = /[\ue000-\ue00f]/g;

export function disguised<Each extends Word>(word: Each): Each {
  if (typeof word === 'string') return stretched(word) as Each;
  const sentence: Word = (...values: unknown[]) => {
    const marked = values.map((value, index) =>
      typeof value === 'string' && value !== '' ? String.fromCharCode(FIRST_MARK + index) : value,
    );
    const finish = (text: string): string =>
      stretched(text).replace(MARKS, (mark) => String(values[mark.charCodeAt(0) - FIRST_MARK]));
    const said = word(...(marked as never[]));
    return typeof said === 'string'
      ? finish(said)
      : said.map((part) => (typeof part === 'string' ? finish(part) : part));
  };
  return sentence as Each;
}

/** Each word gets its own first half again. */
function stretched(text: string): string {
  return text
    .replace(
      /[a-z]+/gi,
      (letters) => letters + letters.slice(0, Math.round(letters.length / 2)).toLowerCase(),
    )
    .replace(/[a-z]/gi, (letter) => DISGUISED[PLAIN.indexOf(letter)]);
}
