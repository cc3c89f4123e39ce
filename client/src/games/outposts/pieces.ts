// Units, buildings and posts. Each kind is one crowd, so the draw calls do not grow with the armies.
import { addHealthBars, addModels, inWorld, put, type Standing } from '@lockstep-arena/client/strategy';
import { toFloat } from '@lockstep-arena/shared';
import {
  BUILDINGS,
  CAPTURE_TICKS,
  MAP,
  POST_RADIUS,
  UNITS,
} from '@lockstep-arena/shared/games/outposts/index.ts';
import { BUILDING_MODELS, FLAG_OUTLINE, PAWN, PROP_MODELS, RALLY_MODEL, UNIT_MODELS } from './models.ts';
import type { OutpostsBoard, OutpostsView, Palette } from './side.ts';

const STONES = 24;
const BAR_HEIGHTS = { wall: 2.8, tower: 7, base: 9 };

/** What can be pointed at by its roof or its flag. */
export function standingIn(view: OutpostsView): Standing[] {
  return [
    ...view.rows('buildings').map(({ x, z, kind }) => ({ x, z, shape: BUILDING_MODELS[kind] })),
    ...view.rows('posts').map(({ x, z }) => ({ x, z, shape: FLAG_OUTLINE })),
  ];
}

export function addPieces(board: OutpostsBoard, { tints }: Palette): void {
  const { view, camera } = board;
  const { pole, flag, stone } = PROP_MODELS;
  const troops = addModels(view, { ...UNIT_MODELS, pawn: PAWN }, view.state.units.capacity);
  const props = addModels(view, { ...BUILDING_MODELS, pole, flag, stone, rally: RALLY_MODEL }, 1024);
  // Larger and brighter than life, to be told apart from high above.
  for (const { next } of Object.values(troops))
    Object.assign(next, { length: 1.15, height: 1.3, width: 1.15, brightness: 1.3 });
  // It hangs in its own shade, where white would pass for grey.
  props.flag.next.brightness = 2.4;

  view.onDraw(() => {
    const [units, { tick }] = [view.rows('units'), view];
    const isPlain = view.isPlain && units.length > 1000;
    for (let index = 0; index < units.length; index++) {
      const unit = units[index];
      if (!camera.sees(unit)) continue;
      const crowd = isPlain ? troops.pawn : troops[unit.kind];
      const stride = unit.vx === 0 && unit.vz === 0 ? 0 : Math.sin(tick / 2 + unit.id);
      crowd.next.x = unit.x;
      crowd.next.y = 0.2 * Math.abs(stride);
      crowd.next.z = unit.z;
      crowd.next.facing = unit.facing;
      crowd.next.lean = 0.1 * stride + 0.6 * Math.max(0, 1 - Math.abs(tick - unit.struckAt) / 7);
      crowd.add(tints[unit.seat]);
    }
  });

  view.onDraw(() => {
    for (const { kind, x, z, seat } of view.rows('buildings')) put(props[kind], { x, z }, tints[seat]);
    // What was ordered shows as a foundation until the rules have heard of it.
    for (const order of view.pendingCommands)
      if (order.type === 'build')
        put(props[order.kind], { ...inWorld(MAP.centreOf(order.cell)), height: 0.3 }, tints[view.seat ?? 0]);
    for (const { seat, isOut, rallyX, rallyZ } of view.rows('sides'))
      if (seat === view.seat && !isOut) put(props.rally, { x: rallyX, z: rallyZ }, tints[seat]);
    // The ring of stones fills with the colour of whoever is taking the post, as its flag comes down.
    // NOBODY has no colour, so that flag is white.
    for (const { id, x, z, seat, claimant, progress } of view.rows('posts')) {
      const share = progress / CAPTURE_TICKS;
      put(props.pole, { x, z }, tints[seat]);
      put(
        props.flag,
        { x, y: 4.2 - 3.2 * share, z, facing: 0.25 * Math.sin(view.nowMs / 400 + id) },
        tints[seat],
      );
      for (let index = 0; index < STONES; index++) {
        const [facing, radius] = [(2 * Math.PI * index) / STONES, toFloat(POST_RADIUS)];
        const spot = { x: x + radius * Math.cos(facing), z: z + radius * Math.sin(facing), facing };
        put(props.stone, spot, tints[index < share * STONES ? claimant : seat]);
      }
    }
  });

  addHealthBars(board, 'units', {
    height: 2.9,
    health: ({ health }) => health,
    full: ({ kind }) => UNITS[kind].health,
  });
  addHealthBars(board, 'buildings', {
    health: ({ health }) => health,
    full: ({ kind }) => BUILDINGS[kind].health,
    width: ({ kind }) => (kind === 'base' ? 7 : 2.5),
    height: ({ kind }) => BAR_HEIGHTS[kind],
  });
}
