// Whatever a modified page sends as a map, the room goes on, and its round gets somewhere.
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { fx } from '@lockstep-arena/shared';
import type { Scene } from '../test-scene.ts';
import { isOutside, overlap } from './faults.ts';
import { commandOfMap } from './hosting.ts';
import {
  type ArenaMap,
  BLOCK_KINDS,
  groupOf,
  isBlock,
  MAX_HALF_SIZE,
  MAX_HEIGHT,
  MAX_PIECES,
  MIN_HALF_SIZE,
  MOST,
  type Piece,
  PIECE_KINDS,
  piecesIn,
  SIDES,
} from './pieces.ts';
import { lobbyOf, roundOn, startRound } from './test-hosting.ts';

const MODES = ['deathmatch', 'teams', 'horde'];
const RUNS = Number(process.env.MAP_RUNS ?? 12);
const HURRIED = { bots: '4', roundTime: '8', lullTicks: '3', wave: '3', waveBase: '60', waveStep: '0' };

const height = fc.integer({ min: 0, max: fx(MAX_HEIGHT) });
const halfSizes = fc.oneof(
  fc.constant(MIN_HALF_SIZE),
  fc.integer({ min: MIN_HALF_SIZE, max: MAX_HALF_SIZE }),
);

function piecesWithin(reach: number): fc.Arbitrary<Piece[]> {
  const place = fc.integer({ min: -reach, max: reach });
  const kind = fc.constantFrom(...PIECE_KINDS, ...BLOCK_KINDS, ...BLOCK_KINDS);
  const piece = fc.record({
    kind,
    x: place,
    z: place,
    toX: place,
    toZ: place,
    height,
    low: height,
    rises: fc.constantFrom(...SIDES),
  });
  return fc.array(piece, { maxLength: MAX_PIECES - 1, size: 'max' });
}

/** Only just playable: spots inside walls, pads into pits, cliffs for ramps, and rooms with no door. */
const hostileMaps = halfSizes.chain((halfSize) =>
  fc.tuple(piecesWithin(halfSize), fc.constantFrom(2, 6, 96)).map(([wild, longest]): ArenaMap => {
    const pieces: Piece[] = [{ kind: 'spawn', x: 0, z: 0, toX: 0, toZ: 0, height: 0, low: 0, rises: 'east' }];
    for (const each of wild) {
      const [toX, toZ] = [
        each.x + 1 + (Math.abs(each.toX) % longest),
        each.z + 1 + (Math.abs(each.toZ) % longest),
      ];
      const piece = isBlock(each) ? { ...each, toX, toZ } : each;
      const alike = piecesIn({ pieces }, groupOf(piece));
      const isInTheWay = isBlock(piece) && alike.some((other) => overlap(piece, other));
      if (!isInTheWay && !isOutside(piece, halfSize) && alike.length < MOST[groupOf(piece)])
        pieces.push(piece);
    }
    return { name: 'Hostile', halfSize, pieces };
  }),
);

function playOut(scene: Scene): void {
  const { state, simulation } = scene;
  const edge = fx(simulation.settings.halfSize);
  scene.until(() => state.lobbyPhase === 'results' || state.wave > 3, 90);
  for (const { x, y, z } of [...state.fighters, ...state.monsters]) {
    expect(Math.max(Math.abs(x), Math.abs(z))).toBeLessThan(edge);
    expect(y).toBeGreaterThanOrEqual(0);
  }
}

it.each(MODES)('a %s on any playable map comes to an end, or to its next wave', (mode) => {
  const property = fc.property(hostileMaps, (map) => {
    const scene = roundOn(map, { ...HURRIED, mode });
    expect(scene.state.mapPieces.count).toBe(map.pieces.length);
    playOut(scene);
  });
  fc.assert(property, { numRuns: RUNS, endOnFailure: true });
});

it.each(MODES)('a %s starts after any commands that the declaration allows', (mode) => {
  const letters = fc.array(fc.integer({ min: 0, max: 0x10ffff }), { maxLength: 24 });
  const command = fc
    .tuple(halfSizes, piecesWithin(MAX_HALF_SIZE), fc.constantFrom(1, 2, 4, MAX_PIECES), letters)
    .map(([halfSize, pieces, count, name]) => ({
      ...commandOfMap({ name: '', halfSize, pieces: pieces.slice(0, count) }),
      name,
    }));
  const property = fc.property(fc.array(command, { maxLength: 8 }), (commands) => {
    const scene = lobbyOf({ ...HURRIED, mode });
    for (const each of commands) scene.command(0, 'setMap', each).run();
    expect(startRound(scene).seconds(1).state.fighters.count).toBe(4);
  });
  fc.assert(property, { numRuns: RUNS, endOnFailure: true });
});
