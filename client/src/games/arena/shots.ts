// Shots fly too fast to blend: one would hang in the air on its first frame and vanish early on its last.
// So each is placed along its own velocity instead.
import { addCrowd, type Place, type Predictions } from '@lockstep-arena/client';
import { ONE, toFloat } from '@lockstep-arena/shared';
import { arena, type Cue, GUN_HEIGHT, type Shot } from '@lockstep-arena/shared/games/arena/index.ts';
import { type Color, LatheGeometry, MeshBasicMaterial, Vector2, Vector3 } from 'three';
import type { ArenaView, DrawnFighter, Ground } from './arena-view.ts';
import type { Effects } from './effects.ts';
import type { FighterModel } from './models/fighter-model.ts';
import { PALETTE } from './palette.ts';
import { Tracers } from './tracers.ts';

const BOLT_LENGTH = 1.1;
/** Width along the bolt, from its tail to its nose. */
const BOLT_OUTLINE = [
  new Vector2(0, -1.8),
  new Vector2(1, -0.1),
  new Vector2(0.7, 0.12),
  new Vector2(0, 0.22),
];
const MUZZLE = { ahead: 1.15, right: 0.4 };

export function muzzleOf({ x, y, z, facing }: DrawnFighter): Place {
  const [cos, sin] = [Math.cos(facing), Math.sin(facing)];
  const { ahead, right } = MUZZLE;
  return { x: x + cos * ahead - sin * right, y: y + toFloat(GUN_HEIGHT), z: z + sin * ahead + cos * right };
}

function shotColor(view: ArenaView, kind: Shot['kind'], owner: number): Color {
  if (kind === 'spit') return PALETTE.spit;
  const fighter = view.meshes.get(owner) as FighterModel | undefined;
  return kind === 'powerBolt' || !fighter ? PALETTE.power : fighter.color;
}

export function addShots(
  view: ArenaView,
  ground: Ground,
  effects: Effects,
  predicted: Predictions<Cue>,
): void {
  const { settings } = view;
  const shape = new LatheGeometry(BOLT_OUTLINE, 5).rotateZ(-Math.PI / 2);
  const bolts = addCrowd(
    view,
    shape,
    new MeshBasicMaterial({ toneMapped: false }),
    2 * view.state.shots.capacity,
  );
  const guns = predicted.locals.map(
    () => new Tracers(toFloat(settings.shotSpeed) * view.ticksPerSecond, ground),
  );
  const tracersOf = (fighter: number): Tracers | undefined =>
    guns[predicted.locals.findIndex(({ id }) => id === fighter)];
  const place = new Vector3();

  function drawBolt(at: Place, kind: Shot['kind'], owner: number, facing: number, lean: number): void {
    const { next } = bolts;
    const color = shotColor(view, kind, owner);
    // Its tail must not reach back through the shooter.
    const room = (view.meshes.get(owner)?.position.distanceTo(at) ?? Infinity) - MUZZLE.ahead;
    const width = kind === 'bolt' ? 0.13 : 0.22;
    next.x = at.x;
    next.y = at.y;
    next.z = at.z;
    next.facing = facing;
    next.lean = lean;
    next.length = kind === 'spit' ? 0.4 : Math.min(BOLT_LENGTH, Math.max(width, room / 2));
    next.height = next.width = width;
    next.brightness = 3.5;
    bolts.add(color);
    effects.show('glow', at, width * 4 + 0.6, color, 0.6);
  }

  /** Draws a shot this many ticks on from where its row has it. */
  function drawShot(shot: Readonly<Shot>, ticks: number): void {
    const { kind, vx, vy, vz } = shot;
    place.set(shot.x + vx * ticks, shot.y + vy * ticks, shot.z + vz * ticks).divideScalar(ONE);
    tracersOf(shot.owner)?.merge(shot.id, place);
    drawBolt(place, kind, shot.owner, Math.atan2(vz, vx), -Math.atan2(vy, Math.hypot(vx, vz)));
  }

  function advanceTracers(tracers: Tracers, local: number): void {
    const own = view.locals[local].followed('fighters');
    tracers.advance(view.elapsedSeconds);
    if (own && predicted.locals[local].cues.includes('fire')) tracers.fire(muzzleOf(own), own.facing);
  }

  function drawTracers(tracers: Tracers, local: number): void {
    const own = view.locals[local].followed('fighters');
    if (!own) return;
    const kind = own.powerTicks > 0 ? 'powerBolt' : 'bolt';
    for (const { place, facing, shot, isInWall } of tracers.all) {
      if (shot === undefined && !isInWall) drawBolt(place, kind, own.id, facing, 0);
    }
  }

  view.onDraw(() => {
    const { state, previousState, ticksAhead } = view;
    guns.forEach(advanceTracers);
    for (const shot of state.shots) {
      const isFired = shot.kind === 'spit' || settings.shotTicks - shot.ticksLeft >= ticksAhead + 0.5;
      if (isFired) drawShot(shot, -ticksAhead);
    }
    // One that ends in this frame is shown until the frame's last tick.
    for (const shot of previousState.shots) {
      if (ticksAhead > 1 && !state.shots.get(shot.id)) drawShot(shot, arena.ticksPerFrame - ticksAhead);
    }
    guns.forEach(drawTracers);
  });
  // A shot that hits at once is in no state, and must still end its tracer.
  view.on('fired', ({ fighter, shot }) => {
    if (!view.state.shots.get(shot)) tracersOf(fighter)?.adopt(shot);
  });
}
