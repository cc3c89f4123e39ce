import { addMeshes, addNamePlates, type Predictions } from '@lockstep-arena/client';
import { toFloat } from '@lockstep-arena/shared';
import type { Cue } from '@lockstep-arena/shared/games/arena/index.ts';
import { CircleGeometry, type Color, Mesh, MeshBasicMaterial, RingGeometry, Vector3 } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import type { ArenaView, DrawnFighter, Ground } from './arena-view.ts';
import { colorOf, cssColorOf } from './colors.ts';
import type { Effects } from './effects.ts';
import { poseFighter } from './fighter-pose.ts';
import { FighterModel, skeletonFor } from './models/fighter-model.ts';
import { PALETTE } from './palette.ts';

/** How long a blade's sweep lingers after the strike. */
const AFTERGLOW_TICKS = 4;
const TRAIL_SPACING = 0.4;

/** A ring and a pointer round the followed fighter's feet. Nothing ever hides them. */
function addMarker(view: ArenaView, ground: Ground): void {
  const pointer = new CircleGeometry(0.3, 3).translate(1.45, 0, 0);
  const geometry = mergeGeometries([new RingGeometry(1.02, 1.12, 32), pointer]).rotateX(-Math.PI / 2);
  const marker = new Mesh(geometry, new MeshBasicMaterial({ depthTest: false, toneMapped: false }));
  marker.renderOrder = 1;
  view.scene.add(marker);
  view.onDraw(() => {
    const fighter = view.followed('fighters');
    marker.visible = fighter !== undefined && fighter.action !== 'dead';
    if (!fighter) return;
    const { x, y, z, isGrounded } = fighter;
    marker.position.set(x, isGrounded ? y : ground(x, z), z);
    marker.rotation.y = -fighter.facing;
  });
}

export function addFighters(
  view: ArenaView,
  ground: Ground,
  effects: Effects,
  predicted: Predictions<Cue>,
): void {
  const { settings } = view;
  const isHorde = settings.mode === 'horde';
  const skeleton = skeletonFor(view.seatCount);
  const floor = new Vector3();
  const chest = new Vector3();

  function showSlash({ facing }: DrawnFighter, color: Color, ticks: number): void {
    const swept = (ticks - settings.slashWindUpTicks) / (settings.slashStrikeTicks + AFTERGLOW_TICKS);
    if (swept < 0 || swept > 1) return;
    const reach = toFloat(isHorde ? settings.hordeSlashReach : settings.slashReach);
    const turn = isHorde ? swept * 5 : (swept - 0.4) * 0.7;
    effects.show('slash', chest, reach, color, 1.5 * (1 - swept), facing + turn);
  }

  /** By distance, so that the trail is the same at any rate of draws. */
  function leaveTrail({ trailEnd }: FighterModel, color: Color): void {
    if (trailEnd.distanceTo(chest) < TRAIL_SPACING) return;
    trailEnd.copy(chest);
    effects.flash('glow', chest, color, 1.2, 0.5, 0.4);
  }

  function showRevive({ reviveTicks }: DrawnFighter): void {
    const radius = toFloat(settings.reviveRadius);
    effects.show('ring', floor, radius, PALETTE.health, 0.7 + Math.sin(view.tick * 0.3) * 0.3);
    effects.show('disc', floor, (radius * reviveTicks) / settings.reviveTicks, PALETTE.health);
  }

  function draw(model: FighterModel, fighter: DrawnFighter): void {
    const { x, y, z, action, seat } = fighter;
    const { color } = model;
    const { ticksAhead } = predicted.of(fighter.id) ?? view;
    const ticks = Math.max(0, fighter.actionTicks + 1 - ticksAhead);
    poseFighter(view, model, fighter, ticks);
    model.silhouette.visible = view.isFollowed(seat);
    floor.set(x, fighter.isGrounded ? y : ground(x, z), z);
    chest.set(x, y + 1.1, z);
    if (action === 'dead') {
      if (isHorde) showRevive(fighter);
      return;
    }
    effects.show('shadow', floor, 0.8, PALETTE.shadow);
    effects.show('pool', floor, 2.2, color, 0.35);
    if (action === 'slash') showSlash(fighter, color, ticks);
    if (action === 'dash' || fighter.isLaunched) leaveTrail(model, color);
    if (fighter.powerTicks > 0) effects.show('wave', floor, 1.7, PALETTE.power);
    if (fighter.shieldTicks > 0)
      effects.show('bubble', chest, 1.6, color, Math.min(0.9, fighter.shieldTicks / 15));
  }

  addMeshes(
    view,
    'fighters',
    (fighter) => new FighterModel(fighter.seat, colorOf(view, fighter), skeleton),
    draw,
  );
  for (const local of view.locals) addMarker(local, ground);
  addNamePlates(view, 'fighters', {
    height: 3.4,
    color: (fighter) => cssColorOf(view, fighter),
    bar: ({ health }) => health / settings.maxHealth,
    isShown: ({ action }) => isHorde || action !== 'dead',
  });
}
