import { readFileSync } from 'node:fs';
import { fx } from '@lockstep-arena/shared';
import { MAX_PIECES, MOST } from '@lockstep-arena/shared/games/arena/maps/pieces.ts';
import { SHIPPED_MAPS } from '@lockstep-arena/shared/games/arena/maps/shipped.ts';
import { roundOn } from '@lockstep-arena/shared/games/arena/maps/test-hosting.ts';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { problemsOf } from '../editor/problems.ts';
import { MapError } from './json.ts';
import { linkOfMap, mapOfLink, MAX_CODE_LENGTH } from './link.ts';
import { readMap, readMapFile } from './read.ts';
import { writeMap } from './write.ts';

const fileAt = (path: string): string =>
  readFileSync(new URL(`../../../../../${path}`, import.meta.url), 'utf8').replaceAll('\r\n', '\n');
const read = (content: BlobPart) => readMapFile(new Blob([content]), 'playable');

const SAMPLE = `{
  "format": "lockstep-arena-map",
  "version": 1,
  "name": "Café",
  "halfSize": 16,
  "pieces": [
    { "kind": "cover", "x": 0, "z": -3, "width": 4, "depth": 1, "height": 1.5 },
    { "kind": "spawn", "x": 10, "z": 10 }
  ]
}`;
const MAP = readMap(SAMPLE, 'playable');
const EDITOR = new URL('https://game.example/play/?page=editor&name=Sam');

it('reads a map', () => {
  expect(MAP).toMatchObject({
    name: 'Café',
    halfSize: 16,
    pieces: [{ kind: 'cover', x: 0, z: -3, toX: 4, toZ: -2, height: fx('1.5') }, { kind: 'spawn' }],
  });
});

it("reads the manual's example, on which bots fight", () => {
  const map = readMap(/```json\n([^]*?)```/.exec(fileAt('docs/maps.md'))[1], 'playable');
  expect(problemsOf(map)).toEqual([]);
  expect(roundOn(map, { bots: '4' }).seconds(15).eventsOf('killed').length).toBeGreaterThan(0);
});

it.each(Object.entries(SHIPPED_MAPS))(
  'the shipped %s is as the editor writes it, and has no problem',
  (name, map) => {
    const text = fileAt(`shared/src/games/arena/maps/${name}.json`);
    expect(readMap(text, 'playable')).toEqual(map);
    expect(JSON.parse(writeMap(map))).toEqual(JSON.parse(text));
    expect(problemsOf(map)).toEqual([]);
  },
);

it.each([
  ['a byte order mark', `\ufeff${SAMPLE}`],
  ['CRLF', SAMPLE.replaceAll('\n', '\r\n')],
  [
    'keys in another order',
    JSON.stringify(JSON.parse(SAMPLE), (_, value) =>
      value.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value,
    ),
  ],
  [
    'decimals',
    SAMPLE.replace('1,', '1.0,').replace('16', '1.6e1').replace('1.5', '1.50').replace('"x": 0', '"x": -0.0'),
  ],
  ["a program's rounding", SAMPLE.replace('4,', '4.0000000000000009,').replace('1.5', '1.4999999')],
  ['comments and trailing commas', SAMPLE.replace('10 }', '10, }, // the only one')],
  [
    'capitals, a null, and an accent as macOS writes it',
    SAMPLE.replace('cover', 'Cover').replace('16,', '16, "symmetry": null,').normalize('NFD'),
  ],
])('a file with %s gives the same map', async (_, text) => {
  expect(await read(text)).toEqual(MAP);
});

describe('a refusal gives the place and the cause', () => {
  it.each([
    ['16,', '16', 'Line 6, column 3: a comma is missing'],
    ['"name"', '“name”', 'Line 4, column 3: this is not JSON. Names and text take straight double quotes'],
    ['1.5', '1,5', /^Line 7, .*Decimals take a point/],
    ['1.5', '9', 'Line 7, column 75: pieces[0].height must be a number from 0.1 to 8, but is 9.'],
    ['"x": 10', '"x": 10.5', 'pieces[1].x must be a whole number from -48 to 48, but is 10.5.'],
    ['"x": 10', '"x": "10"', 'pieces[1].x must be a number, without quotes'],
    ['"x": 10', '"x": 1e999', 'pieces[1].x must be a whole number'],
    ['"x": 10', '"x": 10, "x": 11', 'pieces[1].x is given twice'],
    ['"x": 10, ', '', 'Line 8, column 5: pieces[1] has no "x".'],
    ['"x": 10', '"x": null', 'pieces[1].x must be a whole number from -48 to 48, but is null.'],
    ['"x": 10', '"x": 10, "constructor": 1', 'pieces[1].constructor is unknown'],
    ['{ "kind": "spawn", "x": 10, "z": 10 }', '[]', 'pieces[1] must be an object in { }, but is [].'],
    ['"width": 4', '"width": 49', 'Line 7, column 5: The cover at (0, -3) reaches off the map.'],
    [
      '"cover"',
      '"ramp", "rises": "east", "low": 2',
      'pieces[0].low must be a number from 0 to 1.5, but is 2.',
    ],
    ['height', 'hieght', 'pieces[0].hieght is unknown. Use only: kind, x, z, width, depth, height.'],
    ['cover', 'wall', 'pieces[0].kind must be one of platform, ramp, cover'],
    ['"version": 1', '"version": 2, "sky": 1', 'Line 3, column 14: this map is from a newer version'],
    ['lockstep-arena-map', 'tiled', 'format must be "lockstep-arena-map"'],
    ['Café', 'x'.repeat(25), 'name must be at most 24 characters'],
    ['16', '49', 'halfSize must be a whole number from 12 to 48'],
    ['"x": 10', '"x": 16', 'Line 8, column 5: The spawn at (16, 10) reaches off the map.'],
    ['spawn', 'health', 'The map needs a spawn.'],
    [
      '"spawn", "x": 10, "z": 10',
      '"spawn", "x": 1, "z": 1 },\n{ "kind": "cover", "x": 3, "z": -5, "width": 1, "depth": 4, "height": 1',
      'Line 9, column 1: The cover at (3, -5) overlaps the cover at (0, -3).',
    ],
    [
      '10 }',
      `10 }${',\n{ "kind": "spawn", "x": 1, "z": 1 }'.repeat(40)}`,
      'Line 40, column 1: A map holds at most 32 spawns',
    ],
  ])('for %s as %s', async (from, to, message) => {
    await expect(read(SAMPLE.replace(from, to))).rejects.toThrow(message);
  });

  it.each([
    ['This file is empty.', ' \n'],
    ['The file ends here.', SAMPLE.slice(0, -4)],
    ['the map must be an object', '[]'],
    ['nested thousands deep', '['.repeat(200_000)],
    ['This file has 301 kB, and a map has at most 250 kB.', SAMPLE + ' '.repeat(300_000)],
    ['not UTF-8', Buffer.from(`\ufeff${SAMPLE}`, 'utf16le')],
    ['not UTF-8', Buffer.from(SAMPLE, 'latin1')],
  ])('%s', async (message, content) => {
    await expect(read(content)).rejects.toThrow(message);
  });

  it('whatever is cut from a file or typed into it', () => {
    const typed = fc.constantFrom(
      '',
      '"',
      '{',
      '}',
      '[',
      ']',
      ',',
      ':',
      '-',
      '0',
      '.',
      'e9',
      'null',
      '/*',
      '\\',
    );
    const property = fc.property(fc.nat(SAMPLE.length), fc.nat(12), typed, (at, cut, text) => {
      try {
        const map = readMap(SAMPLE.slice(0, at) + text + SAMPLE.slice(at + cut), 'draft');
        expect(readMap(writeMap(map), 'draft')).toEqual(map);
      } catch (error) {
        if (!(error instanceof MapError)) throw error;
        expect(error.message).toMatch(/^Line \d+, column \d+: /);
      }
    });
    fc.assert(property);
  });
});

describe('a link', () => {
  it('holds the map and nothing of the player, and survives a full stop', async () => {
    const link = await linkOfMap(MAP, EDITOR);
    expect(link).toMatch(/^https:\/\/game.example\/play\/\?game=arena&page=editor#map=[\w-]+$/);
    expect(await mapOfLink(new URL(`${link}.`))).toEqual(MAP);
  });

  it('holds the largest map, as does a command', async () => {
    const [numbers] = fc.sample(
      fc.array(fc.noBias(fc.nat(799)), { minLength: 6 * MAX_PIECES, maxLength: 6 * MAX_PIECES }),
      1,
    );
    const next = (count: number): number => numbers.pop() % count;
    const kinds = { blocks: 'ramp', pads: 'pad', spawns: 'spawn', camps: 'camp', pickups: 'nova' };
    const pieces = Object.entries(MOST).flatMap(([group, most]) =>
      Array.from({ length: most }, (_, index) => {
        const spot = {
          kind: kinds[group],
          x: (index % 15) * 6 - 45 + next(2),
          z: Math.floor(index / 15) * 6 - 45 + next(2),
        };
        if (group === 'pads') return { ...spot, toX: next(90) - 45, toZ: next(90) - 45 };
        return group === 'blocks'
          ? {
              ...spot,
              width: 1 + next(4),
              depth: 1 + next(4),
              height: 1 + next(700) / 100,
              low: next(100) / 100,
              rises: 'north',
            }
          : spot;
      }),
    );
    const map = await read(JSON.stringify({ ...JSON.parse(SAMPLE), halfSize: 48, pieces }, null, 4));
    const link = await linkOfMap(map, EDITOR);
    expect(link.length).toBeLessThan(MAX_CODE_LENGTH / 2);
    expect(await mapOfLink(new URL(link))).toEqual(map);
    expect(roundOn(map, {}).state.mapPieces.count).toBe(MAX_PIECES);
  });

  it('is refused if it is cut short, changed or too long', async () => {
    const link = await linkOfMap(MAP, EDITOR);
    for (const spoilt of [link.slice(0, -8), `${link.slice(0, -30)}AAAA${link.slice(-26)}`])
      await expect(mapOfLink(new URL(spoilt))).rejects.toThrow('cut short or changed');
    await expect(mapOfLink(new URL(link + 'A'.repeat(MAX_CODE_LENGTH)))).rejects.toThrow('none needs over');
  });
});
