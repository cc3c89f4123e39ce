// A map as seen from above, in SVG whose units are the map's own. It is the editor's board, and every thumbnail.
import { toFloat } from '@lockstep-arena/shared';
import {
  type ArenaMap,
  isBlock,
  type Piece,
  type PieceKind,
  piecesIn,
  SIDES,
} from '@lockstep-arena/shared/games/arena/maps/pieces.ts';
import './plan.css';

type Attributes = Readonly<Record<string, string | number>>;

/** How far a shadow falls east and south, for each unit of height. */
const SHADOW = [0.3, 0.2];
const GRID_STEP = 4;

/** Each differs in shape as well as in colour. */
const GLYPHS: Partial<Record<PieceKind, string>> = {
  pad: 'M-.5 .1 0-.4 .5 .1M-.5 .55 0 .05 .5 .55',
  spawn: 'M0-.62a.27.27 0 1 0 .01 0zM-.48 .55a.48.55 0 0 1 .96 0z',
  camp: 'M0-.62 .62 .48H.18L0 .05-.18 .48H-.62z',
  health: 'M-.2-.6h.4v.4h.4v.4H.2v.4h-.4V.2h-.4v-.4h.4z',
  power: 'M.2-.72-.45 .12h.38L-.2 .72 .45-.12H.07z',
  nova: 'M0-.75 .19-.19 .75 0 .19 .19 0 .75-.19 .19-.75 0-.19-.19z',
};

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: (Node | string)[]
): SVGElementTagNameMap[Tag] {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

export function boxOf({ x, z, toX, toZ }: Pick<Piece, 'x' | 'z' | 'toX' | 'toZ'>): Attributes {
  return { x, y: z, width: toX - x, height: toZ - z };
}

/** As in the game, higher ground is lighter and warmer. */
function groundColor(height: number): string {
  const [low, high, share] =
    height <= 2 ? ['#66709a', '#c4a582', height / 2] : ['#c4a582', '#fbedc6', Math.min(1, (height - 2) / 3)];
  return `color-mix(in srgb, ${low}, ${high} ${Math.round(share * 100)}%)`;
}

function shadowOf({ kind, x, z, toX, toZ, height, low }: Piece): SVGElement {
  const [dx, dz] = SHADOW.map((share) => share * toFloat(kind === 'ramp' ? (height + low) / 3 : height));
  return svg('path', { class: 'shadow', d: `M${toX} ${z}l${dx} ${dz}V${toZ + dz}H${x + dx}L${x} ${toZ}z` });
}

/** A band for each unit of its run, and arrows that point uphill. */
function slopeOf({ x, z, toX, toZ, height, low, rises }: Piece): SVGElement {
  const turns = SIDES.indexOf(rises);
  const [run, span] = turns % 2 === 0 ? [toX - x, toZ - z] : [toZ - z, toX - x];
  const wing = Math.min(1, span / 4);
  const bands = Array.from({ length: run }, (_, step) => {
    const from = step - run / 2;
    const fill = groundColor(toFloat(low + ((height - low) * (step + 0.5)) / run));
    return [
      svg('rect', { x: from, y: -span / 2, width: run / 2 - from, height: span, fill }),
      svg('path', { class: 'uphill', d: `M${from + 0.25} ${-wing}l.5 ${wing}l-.5 ${wing}` }),
    ];
  });
  return svg(
    'g',
    { transform: `translate(${(x + toX) / 2} ${(z + toZ) / 2}) rotate(${turns * 90})` },
    ...bands.flat(),
  );
}

export function drawPiece(piece: Piece): SVGElement {
  const { kind, x, z, toX, toZ, height } = piece;
  if (!isBlock(piece)) {
    const mark = svg(
      'g',
      { transform: `translate(${x} ${z})` },
      svg('circle', { r: kind === 'pad' ? 1.1 : 0.95 }),
      svg('path', { d: GLYPHS[kind] ?? '' }),
    );
    const flight = [
      svg('path', { class: 'flight', d: `M${x} ${z}L${toX} ${toZ}` }),
      svg('circle', { class: 'target', cx: toX, cy: toZ, r: 0.45 }),
    ];
    return svg('g', { class: `spot ${kind}` }, ...(kind === 'pad' ? flight : []), mark);
  }
  const fill =
    kind === 'cover'
      ? `hsl(178 42% ${Math.min(80, 42 + toFloat(height) * 7)}%)`
      : groundColor(toFloat(height));
  const top = kind === 'ramp' ? slopeOf(piece) : svg('rect', { ...boxOf(piece), fill });
  return svg('g', { class: kind }, top, svg('rect', { ...boxOf(piece), class: 'rim' }));
}

/** Level by level from the lowest, so that a block shades only what is below it. */
function drawBlocks(blocks: readonly Piece[]): SVGElement[] {
  const levelOf = ({ kind, height }: Piece): number => height - Number(kind === 'ramp');
  const levels = [...new Set(blocks.map(levelOf))].sort((a, b) => a - b);
  return levels.flatMap((level) => {
    const alike = blocks.filter((block) => levelOf(block) === level);
    return [...alike.map(shadowOf), ...alike.map(drawPiece)];
  });
}

function gridOf(half: number, step: number): SVGElement {
  let lines = '';
  for (let at = (half % step) - half; at <= half; at += step)
    lines += `M${at} ${-half}V${half}M${-half} ${at}H${half}`;
  return svg('path', { class: step === 1 ? 'grid fine' : 'grid', d: lines });
}

export function drawPlan(map: ArenaMap): SVGElement {
  const half = map.halfSize;
  const floor = svg('rect', { class: 'floor', ...boxOf({ x: -half, z: -half, toX: half, toZ: half }) });
  return svg(
    'g',
    { class: 'arena-plan' },
    floor,
    gridOf(half, 1),
    gridOf(half, GRID_STEP),
    ...drawBlocks(piecesIn(map, 'blocks')),
    ...map.pieces.filter((piece) => !isBlock(piece)).map(drawPiece),
  );
}

export function thumbnailOf(map: ArenaMap): SVGElement {
  const reach = map.halfSize + 0.5;
  const viewBox = `${-reach} ${-reach} ${2 * reach} ${2 * reach}`;
  return svg('svg', { class: 'arena-thumbnail', viewBox, 'aria-hidden': 'true' }, drawPlan(map));
}
