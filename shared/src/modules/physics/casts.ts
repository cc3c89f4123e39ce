import { type Fixed, length, mul, type Vector } from '@lockstep-arena/shared';
import { bodyOf } from './body.ts';
import type { BodyRow } from './declarations.ts';
import { Rapier } from './engine.ts';
import { groupsOf } from './make-body.ts';
import { type Rotation, UNTURNED } from './rotations.ts';
import type { Scene } from './scene.ts';
import { engineShapeOf, type Shape } from './shapes.ts';
import { fixedVector, floatRotation, floatVector, wordOf } from './units.ts';
import { plus } from './vectors.ts';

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
  const ray = new Rapier.Ray(floatVector(from), floatVector(by));
  const filter = filterOf(scene, options);
  let hit = scene.world.castRayAndGetNormal(ray, 1, true, ...filter);
  if (scene.heightFields.length > 0 && !bodyOf(hit?.collider)?.isHeightField) {
    const second = scene.world.castRayAndGetNormal(offSeams(ray), hit?.timeOfImpact ?? 1, true, ...filter);
    if (bodyOf(second?.collider)?.isHeightField) hit = second;
  }
  return hit
    ? hitOf(scene, hit.collider, by, hit.timeOfImpact, ray.pointAt(hit.timeOfImpact), hit.normal)
    : undefined;
}

/** A ray can slip between two cells of a height field. One that is this much aside does not. */
export function offSeams({ origin, dir }: Rapier.Ray): Rapier.Ray {
  return new Rapier.Ray(plus(origin, floatVector({ x: 0x40, y: 0, z: 0x1b })), dir);
}

export function castShape(
  scene: Scene,
  shape: Shape,
  from: Pose,
  by: Readonly<Vector>,
  options: CastOptions,
): Hit | undefined {
  const { qx = 0, qy = 0, qz = 0, qw = UNTURNED.qw } = from;
  const path = [floatVector(from), floatRotation({ qx, qy, qz, qw }), floatVector(by)] as const;
  const hit = scene.world.castShape(...path, engineShapeOf(shape), 0, 1, true, ...filterOf(scene, options));
  return hit ? hitOf(scene, hit.collider, by, hit.time_of_impact, hit.witness1, hit.normal1) : undefined;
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
  collider: Rapier.Collider,
  by: Readonly<Vector>,
  share: number,
  point: Rapier.Vector,
  normal: Rapier.Vector,
): Hit | undefined {
  const row = rowOf(scene, collider);
  const distance = mul(length(by.x, by.y, by.z), wordOf(share));
  return row && { row, distance, point: fixedVector(point), normal: fixedVector(normal) };
}
