// The horde is three draw calls, however large it is.
import { addCrowd, type Crowd } from '@lockstep-arena/client';
import { toFloat } from '@lockstep-arena/shared';
import { monsterActionLength, monsterTraits } from '@lockstep-arena/shared/games/arena/index.ts';
import { Frustum, Matrix4, Sphere } from 'three';
import type { ArenaView, DrawnMonster } from './arena-view.ts';
import type { Effects } from './effects.ts';
import { MONSTER_MODELS, PLAIN_MONSTER_MODELS } from './models/monster-models.ts';
import { geometryOf, solidMaterial } from './models/parts.ts';
import { PALETTE } from './palette.ts';

const FLASH_TICKS = 4;
/** Takes in a brute's slam, and a shadow cast from out of sight. */
const SIGHT_MARGIN = 4;

/** Sets `pose` for a monster that is `progress` of the way through its action. */
function animate(
  pose: Crowd['next'],
  { action, kind, id }: DrawnMonster,
  progress: number,
  tick: number,
): void {
  if (action === 'chase') {
    const step = Math.sin(tick * (kind === 'swarmer' ? 0.55 : 0.25) + id);
    pose.y += Math.abs(step) * 0.14;
    pose.facing += step * 0.14;
  } else if (action === 'rise') {
    pose.height *= progress;
    pose.facing += (1 - progress) * 3;
  } else if (action === 'windUp') {
    pose.lean = -0.55 * progress;
    pose.height *= 1 + 0.25 * progress;
    pose.width *= 1 + 0.25 * progress;
    pose.brightness = 1 + 3 * progress;
  } else if (action === 'dying') {
    pose.y += Math.sin(progress * Math.PI) * 0.9;
    pose.lean = -2.5 * progress;
    pose.length = pose.height = pose.width = pose.width * (1 - progress * progress);
  } else {
    pose.lean = action === 'strike' ? 0.6 : 0.6 * (1 - progress) ** 3;
  }
}

function addKind(view: ArenaView, kind: DrawnMonster['kind']): Crowd {
  const [full, plain] = [MONSTER_MODELS[kind], PLAIN_MONSTER_MODELS[kind]].map(geometryOf);
  const crowd = addCrowd(view, full, solidMaterial(), view.state.monsters.capacity);
  crowd.mesh.castShadow = true;
  view.onDraw(() => (crowd.mesh.geometry = view.isPlain ? plain : full));
  return crowd;
}

export function addMonsters(view: ArenaView, effects: Effects): void {
  const { settings, camera } = view;
  const traits = monsterTraits(settings);
  const [swarmers, spitters, brutes] = (['swarmer', 'spitter', 'brute'] as const).map((kind) =>
    addKind(view, kind),
  );
  const frustum = new Frustum();
  const projection = new Matrix4();
  const bounds = new Sphere(undefined, SIGHT_MARGIN);
  let tick = 0;
  let lastTick = 0;

  function draw(monster: DrawnMonster): void {
    const { kind, action, actionStart, hurtAt } = monster;
    const crowd = kind === 'swarmer' ? swarmers : kind === 'spitter' ? spitters : brutes;
    const pose = crowd.next;
    bounds.center.x = monster.x;
    bounds.center.y = monster.y;
    bounds.center.z = monster.z;
    if (!frustum.intersectsSphere(bounds)) return;
    crowd.moveTo(monster);
    // No two neighbours are quite alike.
    const quirk = ((monster.id * 37) % 16) / 16;
    pose.length = pose.height = pose.width = 0.92 + quirk * 0.2;
    pose.brightness = 1 - quirk * 0.35;
    const length = monsterActionLength(action, traits[kind], settings);
    const progress = length === 0 ? 0 : Math.min(1, Math.max(0, (tick - actionStart) / length));
    animate(pose, monster, progress, tick);
    const sinceHurt = tick - hurtAt;
    if (hurtAt > 0 && sinceHurt >= 0 && sinceHurt < FLASH_TICKS) pose.brightness = 14 - 3 * sinceHurt;
    crowd.add();

    if (action === 'dying' && actionStart > lastTick && actionStart <= tick) {
      effects.sparks(monster, PALETTE[kind], kind === 'brute' ? 14 : 3, 8);
    }
    if (action === 'windUp' && kind === 'brute') {
      const reach = toFloat(traits.brute.reach);
      effects.show('ring', monster, reach, PALETTE.danger);
      effects.show('disc', monster, reach * progress, PALETTE.danger);
    }
  }

  view.onDraw(() => {
    lastTick = tick;
    tick = view.tick;
    frustum.setFromProjectionMatrix(
      projection.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse),
    );
    view.rows('monsters').forEach(draw);
  });
}
