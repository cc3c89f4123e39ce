import type { Game, rotation, ValuesOf } from '@lockstep-arena/shared';
import {
  type BufferGeometry,
  type Color,
  DynamicDrawUsage,
  InstancedBufferAttribute,
  InstancedMesh,
  type Material,
} from 'three';
import type { Place, View } from '../public.ts';

/** Many copies of one shape in one draw call. It is emptied after each draw: add what should show. */
export type Crowd = Pick<Instances, 'mesh' | 'next' | 'moveTo' | 'add'>;

type Stance = Partial<Place & ValuesOf<typeof rotation> & { facing: number }>;

/** Values for each copy, of which only those in use go to the GPU. */
class CopyValues extends InstancedBufferAttribute {
  override usage = DynamicDrawUsage;
  /** At each upload Three.js sorts this list and empties it, and both make garbage. One range needs neither. */
  override updateRanges = Object.assign([{ start: 0, count: 0 }], { sort: () => {} });

  upload(copyCount: number): void {
    this.updateRanges[0].count = copyCount * this.itemSize;
    this.needsUpdate = true;
  }

  override clearUpdateRanges(): void {}
}

class Instances {
  readonly mesh: InstancedMesh;
  /** What the next `add` draws, and then clears. Change it in place: numbers passed as arguments would be allocated. */
  readonly next = {
    x: 0,
    y: 0,
    z: 0,
    facing: 0,
    lean: 0,
    qx: 0,
    qy: 0,
    qz: 0,
    qw: 1,
    length: 1,
    height: 1,
    width: 1,
    brightness: 1,
  };
  /** What each copy starts from: `next`, as it was when the first draw began. */
  private readonly usual = { ...this.next };
  private hasStarted = false;
  private readonly matrices: CopyValues;
  private readonly colors: CopyValues;
  private count = 0;

  constructor(geometry: BufferGeometry, material: Material, capacity: number) {
    this.mesh = new InstancedMesh(geometry, material, capacity);
    this.mesh.instanceMatrix = this.matrices = new CopyValues(this.mesh.instanceMatrix.array, 16);
    this.mesh.instanceColor = this.colors = new CopyValues(new Float32Array(capacity * 3), 3);
    this.mesh.frustumCulled = false;
  }

  /** Gives `next` a drawn row's place, `facing` and rotation, as `addMeshes` would a mesh. */
  moveTo(row: Stance): void {
    const { next } = this;
    next.x = row.x ?? 0;
    next.y = row.y ?? 0;
    next.z = row.z ?? 0;
    next.facing = row.facing ?? 0;
    next.qx = row.qx ?? 0;
    next.qy = row.qy ?? 0;
    next.qz = row.qz ?? 0;
    next.qw = row.qw ?? 1;
  }

  /** Adds `next`, unless the crowd is full. The shape faces +x, and a positive `lean` tips its nose down. */
  add(tint?: Color): void {
    if (this.count < this.colors.count) this.write(tint);
    // Field by field, since `Object.assign` would allocate each number.
    const { next, usual } = this;
    next.x = usual.x;
    next.y = usual.y;
    next.z = usual.z;
    next.facing = usual.facing;
    next.lean = usual.lean;
    next.qx = usual.qx;
    next.qy = usual.qy;
    next.qz = usual.qz;
    next.qw = usual.qw;
    next.length = usual.length;
    next.height = usual.height;
    next.width = usual.width;
    next.brightness = usual.brightness;
  }

  start(): void {
    if (!this.hasStarted) Object.assign(this.usual, this.next);
    this.hasStarted = true;
  }

  private write(tint: Color | undefined): void {
    const { x, y, z, facing, lean, length, height, width, brightness } = this.next;
    const cos = Math.cos(facing);
    const sin = Math.sin(facing);
    const leanCos = Math.cos(lean);
    const leanSin = Math.sin(lean);
    const matrices = this.matrices.array;
    const at = this.count * 16;
    matrices[at] = cos * leanCos * length;
    matrices[at + 1] = -leanSin * length;
    matrices[at + 2] = sin * leanCos * length;
    matrices[at + 4] = cos * leanSin * height;
    matrices[at + 5] = leanCos * height;
    matrices[at + 6] = sin * leanSin * height;
    matrices[at + 8] = -sin * width;
    matrices[at + 9] = 0;
    matrices[at + 10] = cos * width;
    if (this.next.qx !== 0 || this.next.qy !== 0 || this.next.qz !== 0) this.rotate(at);
    matrices[at + 12] = x;
    matrices[at + 13] = y;
    matrices[at + 14] = z;
    const colors = this.colors.array;
    colors[this.count * 3] = (tint ? tint.r : 1) * brightness;
    colors[this.count * 3 + 1] = (tint ? tint.g : 1) * brightness;
    colors[this.count * 3 + 2] = (tint ? tint.b : 1) * brightness;
    this.count++;
  }

  /** Turns the three axes of a matrix by the rotation of `next`. */
  private rotate(at: number): void {
    const { qx, qy, qz, qw } = this.next;
    const matrices = this.matrices.array;
    for (let axis = at; axis < at + 12; axis += 4) {
      const x = 2 * (qy * matrices[axis + 2] - qz * matrices[axis + 1]);
      const y = 2 * (qz * matrices[axis] - qx * matrices[axis + 2]);
      const z = 2 * (qx * matrices[axis + 1] - qy * matrices[axis]);
      matrices[axis] += qw * x + qy * z - qz * y;
      matrices[axis + 1] += qw * y + qz * x - qx * z;
      matrices[axis + 2] += qw * z + qx * y - qy * x;
    }
  }

  /** Hands what was added to the GPU. */
  flush(): void {
    this.mesh.count = this.count;
    this.mesh.visible = this.count > 0;
    if (this.count === 0) return;
    this.matrices.upload(this.count);
    this.colors.upload(this.count);
    this.count = 0;
  }
}

export function addCrowd<G extends Game>(
  view: View<G>,
  geometry: BufferGeometry,
  material: Material,
  capacity: number,
): Crowd {
  const crowd = new Instances(geometry, material, capacity);
  view.scene.add(crowd.mesh);
  view.onDraw(() => crowd.start(), 'rows');
  view.onDraw(() => crowd.flush(), 'last');
  return crowd;
}
