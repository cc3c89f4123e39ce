import { fx } from '@lockstep-arena/shared';
import type { BodyRow } from './declarations.ts';
import type { Rapier } from './engine.ts';
import type { Scene } from './scene.ts';
import { floatOf } from './units.ts';

/** Bodies at rest, and characters, keep a little apart. */
const TOUCHING_GAP = fx('0.02');

export interface Contact {
  /** A sensor, or a body that reports its contacts. */
  readonly row: BodyRow;
  readonly other: BodyRow;
  /** False when they part. */
  readonly isStart: boolean;
}

/** Those of the last step, in order of `row`'s id and then `other`'s. */
export function takeContacts(scene: Scene): Contact[] {
  const events: [number, number, boolean][] = [];
  scene.events.drainCollisionEvents((...event) => events.push(event));
  const contacts: Contact[] = [];
  for (const [first, second, isStart] of events) {
    const colliders = [first, second].map((handle) => scene.colliderWith(handle));
    const rows = colliders.map((collider) => collider && scene.rowOf(collider));
    rows.forEach((row, side) => {
      const other = rows[1 - side];
      if (row && other && colliders[side]?.activeEvents()) contacts.push({ row, other, isStart });
    });
  }
  return contacts.sort((a, b) => a.row.id - b.row.id || a.other.id - b.other.id);
}

/** In order of id. */
export function touching(scene: Scene, collider: Rapier.Collider): BodyRow[] {
  const { world } = scene;
  // The engine lists every pair that is merely near.
  const near: Rapier.Collider[] = [];
  world.contactPairsWith(collider, (other) => near.push(other));
  world.intersectionPairsWith(collider, (other) => near.push(other));
  return near
    .filter(
      (other) =>
        world.intersectionPair(collider, other) ||
        gapBetween(world, collider, other) <= floatOf(TOUCHING_GAP),
    )
    .flatMap((other) => scene.rowOf(other) ?? [])
    .sort((a, b) => a.id - b.id);
}

function gapBetween(world: Rapier.World, a: Rapier.Collider, b: Rapier.Collider): number {
  let gap = Infinity;
  world.contactPair(a, b, (manifold) => {
    for (let point = 0; point < manifold.numContacts(); point++)
      gap = Math.min(gap, manifold.contactDist(point));
  });
  return gap;
}
