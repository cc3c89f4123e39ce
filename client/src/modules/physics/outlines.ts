import { toFloat, type Vector } from '@lockstep-arena/shared';
import type { Shape } from '@lockstep-arena/shared/physics';
import { BoxGeometry, BufferGeometry, CapsuleGeometry, CylinderGeometry, EdgesGeometry } from 'three';
import { PlaneGeometry, SphereGeometry, Vector3, WireframeGeometry } from 'three';
import { ConvexGeometry } from 'three/addons/geometries/ConvexGeometry.js';

/** The rows of most tables share one shape. */
const outlines = new WeakMap<Shape, BufferGeometry>();

/** A shape's edges, for `LineSegments`, in world units. */
export function outlineOf(shape: Shape): BufferGeometry {
  // Ground shows every triangle, or its level parts would have no lines.
  const Lines = shape.kind === 'mesh' || shape.kind === 'heightField' ? WireframeGeometry : EdgesGeometry;
  const outline = outlines.get(shape) ?? new Lines(surfaceOf(shape));
  outlines.set(shape, outline);
  return outline;
}

function surfaceOf(shape: Shape): BufferGeometry {
  switch (shape.kind) {
    case 'box':
      return new BoxGeometry(toFloat(shape.width), toFloat(shape.height), toFloat(shape.depth));
    case 'ball':
      return new SphereGeometry(toFloat(shape.radius), 12, 6);
    case 'capsule':
      return new CapsuleGeometry(toFloat(shape.radius), toFloat(shape.height - 2 * shape.radius), 3, 8);
    case 'cylinder':
      return new CylinderGeometry(toFloat(shape.radius), toFloat(shape.radius), toFloat(shape.height), 12);
    case 'hull':
      return new ConvexGeometry(shape.points.map(pointOf));
    case 'mesh':
      return new BufferGeometry()
        .setFromPoints(shape.points.map(pointOf))
        .setIndex(shape.triangles.flatMap(({ a, b, c }) => [a, b, c]));
    case 'heightField': {
      const [across, along] = [shape.columns - 1, shape.heights.length / shape.columns - 1];
      const spacing = toFloat(shape.spacing);
      const ground = new PlaneGeometry(across * spacing, along * spacing, across, along).rotateX(
        -Math.PI / 2,
      );
      shape.heights.forEach(({ y }, at) => ground.attributes.position.setY(at, toFloat(y)));
      return ground;
    }
  }
}

function pointOf({ x, y, z }: Readonly<Vector>): Vector3 {
  return new Vector3(toFloat(x), toFloat(y), toFloat(z));
}
