import { type Fixed, length, mul, type Vector } from '@lockstep-arena/shared';
import { bodyOf } from './body.ts';
import type { BodyRow } from './declarations.ts';
import { Rapier } from './engine.ts';
import { groupsOf } from './make-body.ts';
import { type Rotation, UNTURNED } from './rotations.ts';
import type { Scene } from './scene.ts';
import { engineShapeOf, type Shape } from './shapes.ts';
import { fixedVector, floatRotation, floatVector, wordOf } from './units.ts';
import { offSeams } from './vectors.ts';

export interface CastOptions {
  /** All, if left out. */
  readonly layers?: readonly number[];
  /** Such as the row that the cast starts in. */
  readonly ignore?: { readonly id: number };
}

export interface Hit {
  readonly row: BodyRow;
  /** How far the ray or the shape went. */
  readonly distance: Fixed;
  readonly point: Vector;
  /** Of length 1, out of the body that was hit. Zero for a ray that starts inside it. */
  readonly normal: Vector;
}

export type Pose = Readonly<Vector & Partial<Rotation>>;

export function castRay(
  scene: Scene,
  from: Readonly<Vector>,
  by: Readonly<Vector>,
  options: CastOptions,
): Hit | undefined {
  const filter = filterOf(scene, options);
  const hit = firstHit(scene, floatVector(from), (start) => {
    const ray = new Rapier.Ray(start, floatVector(by));
    const found = scene.world.castRayAndGetNormal(ray, 1, true, ...filter);
    if (!found) return undefined;
    return {
      collider: found.collider,
      share: found.timeOfImpact,
      point: ray.pointAt(found.timeOfImpact),
      normal: found.normal,
    };
  });
  return hit && hitOf(scene, by, hit);
}

export function castShape(
  scene: Scene,
  shape: Shape,
  from: Pose,
  by: Readonly<Vector>,
  options: CastOptions,
): Hit | undefined {
  const { qx = 0, qy = 0, qz = 0, qw = UNTURNED.qw } = from;
  const sweep = [floatRotation({ qx, qy, qz, qw }), floatVector(by), engineShapeOf(shape)] as const;
  const filter = filterOf(scene, options);
  const hit = firstHit(scene, floatVector(from), (start) => {
    const found = scene.world.castShape(start, ...sweep, 0, 1, true, ...filter);
    if (!found) return undefined;
    return {
      collider: found.collider,
      share: found.time_of_impact,
      point: found.witness1,
      normal: found.normal1,
    };
  });
  return hit && hitOf(scene, by, hit);
}

interface EngineHit {
  readonly collider: Rapier.Collider;
  /** Of the whole way. */
  readonly share: number;
  readonly point: Vector;
  readonly normal: Vector;
}

function firstHit(
  scene: Scene,
  start: Vector,
  cast: (start: Vector) => EngineHit | undefined,
): EngineHit | undefined {
  const hit = cast(start);
  if (scene.heightFields.length === 0 || bodyOf(hit?.collider)?.isHeightField) return hit;
  const second = cast(offSeams(start));
  return second && bodyOf(second.collider)?.isHeightField && second.share <= (hit?.share ?? 1) ? second : hit;
}

type Filter = [Rapier.QueryFilterFlags, number, undefined, undefined, (collider: Rapier.Collider) => boolean];

function filterOf(scene: Scene, { layers, ignore }: CastOptions): Filter {
  const ignoredId = ignore?.id;
  const isWanted = (collider: Rapier.Collider): boolean => {
    const row = rowOf(scene, collider);
    return row !== undefined && row.id !== ignoredId && !row.isLost;
  };
  return [
    Rapier.QueryFilterFlags.EXCLUDE_SENSORS,
    groupsOf(undefined, layers),
    undefined,
    undefined,
    isWanted,
  ];
}

function rowOf(scene: Scene, collider: Rapier.Collider): BodyRow | undefined {
  const body = bodyOf(collider);
  return body && scene.rowOf(body);
}

function hitOf(
  scene: Scene,
  by: Readonly<Vector>,
  { collider, share, point, normal }: EngineHit,
): Hit | undefined {
  const row = rowOf(scene, collider);
  const distance = mul(length(by.x, by.y, by.z), wordOf(share));
  return row && { row, distance, point: fixedVector(point), normal: fixedVector(normal) };
}
