// Between points of the screen and places in the world.
import { type Object3D, Plane, Raycaster, Sphere, Vector2, Vector3 } from 'three';
import type { Stage } from './stage.ts';
import type { KnownFields, Place, RowSearch, ScreenPoint } from './view.ts';

const DEFAULT_RADIUS = 0.5;
/** How near the pointer must pass to a line or a point, in world units. */
const THIN_REACH = 0.1;

export class Picker {
  private readonly stage: Pick<Stage, 'camera' | 'width' | 'height'>;
  private readonly meshes: ReadonlyMap<number, Object3D>;
  private readonly raycaster = new Raycaster();
  private readonly ground = new Plane(new Vector3(0, 1, 0));
  private readonly ball = new Sphere();
  private readonly onScreen = new Vector2();
  private readonly inWorld = new Vector3();

  constructor(stage: Picker['stage'], meshes: Picker['meshes']) {
    this.stage = stage;
    this.meshes = meshes;
    this.raycaster.params.Line.threshold = this.raycaster.params.Points.threshold = THIN_REACH;
  }

  groundAt(at: ScreenPoint, height: number): Vector3 | undefined {
    this.castThrough(at);
    this.ground.constant = -height;
    return this.raycaster.ray.intersectPlane(this.ground, new Vector3()) ?? undefined;
  }

  rowAt<Row extends KnownFields>(
    rows: readonly Row[],
    at: ScreenPoint,
    { radius, where }: RowSearch<Row>,
  ): Row | undefined {
    let nearest: Row | undefined;
    let nearestDistance = Infinity;
    this.castThrough(at);
    for (const row of rows) {
      if (where && !where(row)) continue;
      const mesh = radius === undefined ? this.meshes.get(row.id) : undefined;
      const size = typeof radius === 'function' ? radius(row) : (radius ?? DEFAULT_RADIUS);
      const distance = mesh ? this.distanceToMesh(mesh) : this.distanceToBall(row, size);
      if (distance >= nearestDistance) continue;
      nearest = row;
      nearestDistance = distance;
    }
    return nearest;
  }

  toScreen(place: Partial<Place>, into: { x: number; y: number }): ScreenPoint | undefined {
    const { camera, width, height } = this.stage;
    const { x, y, z } = this.inWorld.set(place.x ?? 0, place.y ?? 0, place.z ?? 0).project(camera);
    into.x = ((1 + x) * width) / 2;
    into.y = ((1 - y) * height) / 2;
    return Math.abs(z) <= 1 ? into : undefined;
  }

  private castThrough({ x, y }: ScreenPoint): void {
    const { camera, width, height } = this.stage;
    camera.updateMatrixWorld();
    this.raycaster.setFromCamera(this.onScreen.set((x / width) * 2 - 1, 1 - (y / height) * 2), camera);
  }

  private distanceToBall(row: KnownFields, radius: number): number {
    const { ball, raycaster } = this;
    ball.center.set(row.x ?? 0, (row.y ?? 0) + radius, row.z ?? 0);
    ball.radius = radius;
    return raycaster.ray.intersectSphere(ball, this.inWorld)?.distanceTo(raycaster.ray.origin) ?? Infinity;
  }

  private distanceToMesh(mesh: Object3D): number {
    let nearest = Infinity;
    mesh.updateMatrixWorld();
    mesh.traverseVisible((part) => {
      nearest = Math.min(nearest, this.raycaster.intersectObject(part, false).at(0)?.distance ?? Infinity);
    });
    return nearest;
  }
}
