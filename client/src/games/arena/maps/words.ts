import { defineWords } from '@lockstep-arena/client';

export const english = {
  openFile: 'Open a map file…',
  notSaved: "The room has the map, but this browser's storage is full or blocked, so keep the file.",
  untitled: 'Untitled',

  // Pieces
  platform: 'Platform',
  ramp: 'Ramp',
  cover: 'Cover',
  pad: 'Pad',
  spawn: 'Spawn',
  camp: 'Camp',
  health: 'Health',
  power: 'Power',
  nova: 'Nova',
  pieceAt: (kind: string, x: number, z: number) => `${kind.toLowerCase()} at (${x}, ${z})`,
  blocksGroup: 'blocks',
  padsGroup: 'pads',
  spawnsGroup: 'spawns',
  campsGroup: 'camps',
  pickupsGroup: 'pickups',

  // What keeps a map from being played
  noSpawn: 'The map needs a spawn.',
  tooMany: (most: number, group: string) => `A map holds at most ${most} ${group}, twins included.`,
  overlaps: (piece: string, other: string) => `The ${piece} overlaps the ${other}.`,
  noSize: (piece: string) => `The ${piece} has no size.`,
  offMap: (piece: string) => `The ${piece} reaches off the map.`,
  padOffMap: (piece: string) => `The ${piece} or its target is off the map.`,

  // Files and links
  tooLarge: (size: number, most: number) => `This file has ${size} kB, and a map has at most ${most} kB.`,
  unreadable: 'This file cannot be read. It may be a folder, or have been moved.',
  notUtf8: 'This is not UTF-8 text. If it is a map, save it again with the encoding UTF-8.',
  empty: 'This file is empty.',
  tooDeep: 'This is not a map: its brackets are nested thousands deep.',
  oldBrowser: "This browser is too old to open a map's link. Ask for the file.",
  linkTooLong: (length: number, most: number) =>
    `This link's map has ${length} characters, and none needs over ${most}.`,
  linkCut: "This link's map is cut short or changed. Ask for the whole link, or for the file.",
  atLine: (line: number, column: number, cause: string) => `Line ${line}, column ${column}: ${cause}`,
  newer: (version: number) =>
    `this map is from a newer version of the game. This page reads version ${version}.`,

  // JSON that does not parse
  noComma: 'a comma is missing before this',
  noColon: 'a colon is missing before this',
  noBracket: (bracket: string) => `a ${bracket} is missing`,
  noName: 'a name in double quotes should be here. Decimals take a point, not a comma',
  noValue: 'a value is missing',
  moreAfterEnd: 'there is more after the end of the map',
  noQuote: 'this text has no closing quote',
  badSymbol: 'this is not JSON. Names and text take straight double quotes, and numbers look like 0.5',
  notJson: 'this is not JSON',
  found: (cause: string, text: string) => `${cause}. Found: ${text}`,
  endsHere: (cause: string) => `${cause}. The file ends here.`,

  // Values that are wrong
  theMap: 'the map',
  givenTwice: (name: string) => `${name} is given twice.`,
  lacks: (name: string, key: string) => `${name} has no "${key}".`,
  unknown: (name: string, known: string) => `${name} is unknown. Use only: ${known}.`,
  mustBe: (name: string, expected: string, found: string) => `${name} must be ${expected}, but is ${found}.`,
  anObject: 'an object in { }',
  aList: 'a list in [ ]',
  aText: 'text in double quotes',
  unquoted: 'a number, without quotes',
  aNumber: (min: number, max: number) => `a number from ${min} to ${max}`,
  aWholeNumber: (min: number, max: number) => `a whole number from ${min} to ${max}`,
  oneOf: (names: string) => `one of ${names}`,
  atMost: (count: number) => `at most ${count} characters`,
};

export const words = defineWords(english, { zh: () => import('./zh.ts') });
