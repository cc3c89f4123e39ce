import { fx } from '@lockstep-arena/shared';
import { type FilePiece, mapOfFile } from '@lockstep-arena/shared/games/arena/maps/file.ts';
import { PIECE_KINDS, piecesIn } from '@lockstep-arena/shared/games/arena/maps/pieces.ts';
import { SYMMETRIES } from '@lockstep-arena/shared/games/arena/maps/symmetry.ts';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readMap } from '../maps/read.ts';
import { newMapId } from '../maps/shelf.ts';
import { filePieceOf, writeMap } from '../maps/write.ts';
import { Draft } from './draft.ts';
import { Editor, newMap } from './editor.ts';
import { FIELDS, typeInto } from './fields.ts';
import { words } from './words.ts';
import { problemsOf } from './problems.ts';
import { drawn, shifted, stretched, turned, withHeights } from './shapes.ts';

const at = (x: number, z: number) => ({ x, z });
const block = (kind: string, x: number, z: number, width: number, depth: number, height = 3) => ({
  kind,
  x,
  z,
  width,
  depth,
  height,
});
const blocksOf = ({ map }: Draft) => piecesIn(map, 'blocks').map(({ x, z, toX, toZ }) => [x, z, toX, toZ]);

describe('a draft', () => {
  it('places, moves and removes twins together, each as one step to undo', () => {
    const draft = new Draft(newMap());
    draft.edit(undefined, drawn('cover', draft.map, at(2, 8), at(5, 9)));
    const placed = [
      [2, 8, 5, 9],
      [-9, 2, -8, 5],
      [-5, -9, -2, -8],
      [8, -5, 9, -2],
    ];
    expect(blocksOf(draft)).toEqual(placed);
    const twin = piecesIn(draft.map, 'blocks')[2];
    for (const dz of [-1, -2]) draft.tryEdit(twin, shifted(twin, 0, dz, 24));
    draft.keep();
    expect(blocksOf(draft)).toContainEqual([2, 10, 5, 11]);
    draft.edit(draft.selected, undefined);
    expect(blocksOf(draft)).toEqual([]);
    draft.undo();
    draft.undo();
    expect(blocksOf(draft)).toEqual(placed);
    draft.redo();
    expect(blocksOf(draft)).toContainEqual([2, 10, 5, 11]);
  });

  it('centres a block in the middle, which can then shrink', () => {
    const draft = new Draft(newMap());
    draft.edit(undefined, drawn('platform', draft.map, at(-4, -5), at(6, 4)));
    expect(blocksOf(draft)).toEqual([[-5, -5, 5, 5]]);
    draft.edit(draft.selected, stretched(draft.selected, at(-5, -5), at(5, 3), 24));
    expect(blocksOf(draft)).toEqual([[-3, -3, 3, 3]]);
  });

  it('fits a ramp to the platform that it touches', () => {
    const map = mapOfFile({ name: '', halfSize: 24, pieces: [block('platform', 0, 0, 6, 6, 2.5)] });
    expect(drawn('ramp', map, at(6, 1), at(12, 4))).toMatchObject({
      rises: 'west',
      low: 0,
      height: fx('2.5'),
    });
  });

  it('says why it takes no more', () => {
    const draft = new Draft(newMap());
    for (let x = 1; x <= 8; x++) draft.edit(undefined, drawn('spawn', draft.map, at(x, 20)));
    expect(draft.map.pieces).toHaveLength(32);
    expect(draft.refusal).toContain('at most 32 spawns');
  });

  it('can be saved, read again and checked after any edits', () => {
    const point = fc.record({ x: fc.integer({ min: -60, max: 60 }), z: fc.integer({ min: -60, max: 60 }) });
    const step = fc.tuple(
      fc.nat(6),
      fc.constantFrom(...PIECE_KINDS),
      fc.constantFrom(...SYMMETRIES),
      point,
      point,
    );
    const property = fc.property(fc.array(step, { minLength: 10, maxLength: 30 }), (steps) => {
      const draft = new Draft(newMap());
      for (const [action, kind, symmetry, from, to] of steps) {
        const { map, selected: old = map.pieces[0] } = draft;
        const edits = [
          shifted(old, to.x, to.z, map.halfSize),
          stretched(old, old, to, map.halfSize),
          turned(old, map.halfSize),
          withHeights(old, to.x / 3, to.z / 7),
        ];
        draft.symmetry = symmetry;
        if (action < edits.length) draft.edit(old, edits[action]);
        else if (action === 4) draft.change({ halfSize: to.x < 0 ? 12 : 48 });
        else draft.edit(undefined, drawn(kind, map, from, action === 5 ? to : undefined));
      }
      const sorted = ({ pieces }) => pieces.map((piece) => JSON.stringify(piece)).sort();
      expect(sorted(readMap(writeMap(draft.map), 'draft'))).toEqual(sorted(draft.map));
      expect(problemsOf(draft.map)).toBeInstanceOf(Array);
    });
    fc.assert(property, { numRuns: 100 });
  });
});

it.each<[string, FilePiece[]]>([
  [
    'The cover at (1, 1) overlaps the cover at (0, 0).',
    [block('cover', 0, 0, 2, 2), block('cover', 1, 1, 2, 2)],
  ],
  ['The spawn at (9, 9) is in a wall.', [block('cover', 8, 8, 2, 2)]],
  ['The spawn at (9, 9) is in a wall.', [block('platform', 9, 5, 2, 5)]],
  ['Bots cannot reach the ground at (0, 0). Add a ramp, a pad or a way in.', [block('platform', 0, 0, 4, 4)]],
  [
    "The power at (2, 2) is out of the bots' reach.",
    [block('platform', 0, 0, 4, 4), { kind: 'power', x: 2, z: 2 }],
  ],
  ['The spawn at (9, 9) is cut off from the rest of the map.', [block('cover', -12, 6, 24, 1)]],
  [
    'Bots that get to (-12, 7) cannot get back.',
    [block('cover', -12, 6, 24, 1, 1), { kind: 'pad', x: 0, z: 0, toX: 0, toZ: 10 }],
  ],
  [
    'The ramp at (0, 0) is too steep for bots. Make it twice as long as it climbs.',
    [block('ramp', 0, 0, 4, 4)],
  ],
  [
    'The pad at (0, 0) throws into a wall.',
    [block('cover', 2, -2, 1, 4, 8), { kind: 'pad', x: 0, z: 0, toX: 10, toZ: 0 }],
  ],
])('the editor points out: %s', (text, pieces) => {
  const spawns = [
    { kind: 'spawn', x: 9, z: 9 },
    { kind: 'spawn', x: -9, z: -9 },
  ];
  const problems = problemsOf(mapOfFile({ name: '', halfSize: 12, pieces: [...spawns, ...pieces] }));
  expect(problems.map((problem) => problem.text)).toContain(text);
});

describe('a typed number', () => {
  const cases: [symmetry: string, block: number[], typed: string, value: number, result: number[]][] = [
    ['quarter', [-3, -3, 3, 3], 'Width', 10, [-5, -5, 5, 5]],
    ['quarter', [-3, -3, 3, 3], 'Depth', 2, [-1, -1, 1, 1]],
    ['quarter', [-3, -3, 3, 3], 'X', -5, [-5, -5, 5, 5]],
    ['half', [-3, -3, 3, 3], 'Z', -1, [-3, -1, 3, 1]],
    ['mirror', [-3, -3, 3, 3], 'Depth', 9, [-3, -3, 3, 6]],
    ['mirror', [-3, -3, 3, 3], 'X', 10, [10, -3, 16, 3]],
    ['mirror', [-6, 5, -2, 7], 'Width', 9, [-11, 5, -2, 7]],
    ['none', [-3, -3, 3, 3], 'Width', 10, [-3, -3, 7, 3]],
    ['none', [20, 5, 22, 7], 'Width', 10, [12, 5, 22, 7]],
  ];

  function typed(symmetry: string, [x, z, toX, toZ]: number[], label: string, value: number, kind = 'cover') {
    const editor = new Editor();
    editor.open({ id: newMapId(), map: newMap() }, symmetry);
    editor.draft.edit(undefined, drawn(kind, newMap(), at(x, z), at(toX, toZ)));
    const field = FIELDS.find((each) => words[each.key]() === label);
    typeInto(editor, field, value);
    const { selected } = editor.draft;
    return { editor, selected, shown: filePieceOf(selected)[field.key] };
  }

  it.each(cases)('with the symmetry %s, on %j, %s %i is taken', (symmetry, block, label, value, result) => {
    const { x, z, toX, toZ } = typed(symmetry, block, label, value).selected;
    expect([x, z, toX, toZ]).toEqual(result);
  });

  it('steps a centred block both ways', () => {
    expect([7, 5].map((width) => typed('cross', [-3, -3, 3, 3], 'Width', width).shown)).toEqual([8, 4]);
  });

  it('is taken, or the editor says what it took; an even size that fits is always taken', () => {
    const place = fc.integer({ min: -24, max: 24 });
    const anywhere = fc.tuple(place, place, place, place);
    const inMiddle = fc.tuple(place, place).map(([x, z]) => [-x, -z, x, z]);
    const property = fc.property(
      fc.constantFrom(...SYMMETRIES),
      fc.oneof(anywhere, inMiddle),
      fc.constantFrom(...FIELDS.map(({ key }) => words[key]())),
      fc.integer({ min: -30, max: 60 }),
      fc.constantFrom('cover', 'ramp'),
      (symmetry, block, label, value, blockKind) => {
        const kind = label.startsWith('To') ? 'pad' : label === 'Foot' ? 'ramp' : blockKind;
        const { editor, shown } = typed(symmetry, block, label, value, kind);
        if (/Width|Depth/.test(label) && value % 2 === 0 && value > 0 && value <= 48)
          expect(shown).toBe(value);
        if (shown !== value) expect(editor.notice).toContain(`${label} is ${shown}.`);
      },
    );
    fc.assert(property, { numRuns: 150 });
  });
});
