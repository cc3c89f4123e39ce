import { fx } from '@lockstep-arena/shared';
import { type Body, bodyOf, type Character } from './body.ts';
import type { BodyRow } from './declarations.ts';
import { Rapier } from './engine.ts';
import type { Scene } from './scene.ts';
import { floatOf } from './units.ts';

/** Bodies at rest, and characters, keep a little apart. */
const TOUCHING_GAP = floatOf(fx('0.02'));

export interface Contact {
  /** A sensor, or a body that reports its contacts. */
  readonly row: BodyRow;
  readonly other: BodyRow;
  /** False when they part. */
  readonly isStart: boolean;
}

/** Those of the last step, in order of `row`'s id and then `other`'s. */
export function takeContacts(scene: Scene): Contact[] {
  const contacts: Contact[] = [];
  const report = (a: Body | undefined, b: Body | undefined, isStart: boolean): void => {
    const [row, other] = [a && scene.rowOf(a), b && scene.rowOf(b)];
    if (row && other && a?.collider.activeEvents()) contacts.push({ row, other, isStart });
  };
  const reportBoth = (a: Body | undefined, b: Body | undefined, isStart: boolean): void => {
    report(a, b, isStart);
    report(b, a, isStart);
  };

  const events: [number, number, boolean][] = [];
  scene.events.drainCollisionEvents((...event) => events.push(event));
  for (const [first, second, isStart] of events) {
    const [a, b] = [scene.bodyWith(first), scene.bodyWith(second)];
    if (!a || !b) continue;
    // A character hovers, so the engine misses most of what it meets.
    if (a.isSensor || b.isSensor || !(a.walker || b.walker)) reportBoth(a, b, isStart);
    else if (isStart)
      for (const [one, other] of [
        [a, b],
        [b, a],
      ])
        if (one.walker) one.bumped = [...one.bumped, other];
  }

  for (const character of scene.characters) {
    const { walker } = character;
    const touched = touchedBy(scene, character);
    const reportChanges = (ids: number[], without: number[], isStart: boolean): void => {
      for (const id of ids) {
        const other = scene.bodies.get(id);
        // Another character reports for itself.
        if (!without.includes(id)) (other?.walker ? report : reportBoth)(character, other, isStart);
      }
    };
    reportChanges(touched, walker.touched, true);
    reportChanges(walker.touched, touched, false);
    walker.touched = touched;
  }
  for (const character of scene.characters) character.bumped = [];
  return contacts.sort((a, b) => a.row.id - b.row.id || a.other.id - b.other.id);
}

function touchedBy(scene: Scene, character: Character): number[] {
  if (character.isSensor || character.isLost) return [];
  const bumpers = scene.characters.filter((other) => !other.isSensor && other.bumped.includes(character));
  return idsOf([...character.bumped, ...bumpers, ...adjoining(scene, character)]);
}

/** In order of id. */
export function touching(scene: Scene, body: Body): BodyRow[] {
  if (body.isLost) return [];
  const { world, bodies, characters } = scene;
  const { collider } = body;
  // The engine lists every pair that is merely near.
  const near: Rapier.Collider[] = [];
  world.contactPairsWith(collider, (other) => near.push(other));
  world.intersectionPairsWith(collider, (other) => near.push(other));
  const met = near
    .filter(
      (other) =>
        world.intersectionPair(collider, other) || gapBetween(world, collider, other) <= TOUCHING_GAP,
    )
    .flatMap((other) => bodyOf(other) ?? []);
  const walkers = characters.filter(({ walker }) => walker.touched.includes(body.id));
  const walkedInto = body.walker?.touched.flatMap((id) => bodies.get(id) ?? []) ?? [];
  return idsOf([...met, ...walkers, ...walkedInto, ...adjoining(scene, body)])
    .flatMap((id) => bodies.get(id) ?? [])
    .flatMap((other) => (other.isLost ? [] : (scene.rowOf(other) ?? [])));
}

/** The engine keeps no contacts between bodies that it does not move, so this measures. */
function adjoining(scene: Scene, body: Body): Body[] {
  if (body.isSensor) return [];
  const isSurface = ({ collider, isHeightField }: Body): boolean =>
    isHeightField || collider.shapeType() === Rapier.ShapeType.TriMesh;
  return scene
    .solidsNear(body, body.reach + TOUCHING_GAP)
    .filter((other) => !(isSurface(body) && isSurface(other)))
    .filter((other) => body.collider.contactCollider(other.collider, TOUCHING_GAP));
}

function idsOf(bodies: readonly Body[]): number[] {
  return [...new Set(bodies.map(({ id }) => id))].sort((a, b) => a - b);
}

function gapBetween(world: Rapier.World, a: Rapier.Collider, b: Rapier.Collider): number {
  let gap = Infinity;
  world.contactPair(a, b, (manifold) => {
    for (let point = 0; point < manifold.numContacts(); point++)
      gap = Math.min(gap, manifold.contactDist(point));
  });
  return gap;
}
