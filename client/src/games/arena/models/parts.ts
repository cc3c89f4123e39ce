// Every model is a few flat-shaded solids, coloured by vertex and merged into one geometry.
import {
  BoxGeometry,
  type BufferGeometry,
  type Color,
  ConeGeometry,
  CylinderGeometry,
  Euler,
  Float32BufferAttribute,
  IcosahedronGeometry,
  Matrix4,
  MeshLambertMaterial,
  OctahedronGeometry,
  TorusGeometry,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';

export type Triple = readonly [x: number, y: number, z: number];

/** Each fills about a unit cube round the origin. */
const SOLIDS = {
  box: () => new BoxGeometry(),
  ball: () => new IcosahedronGeometry(0.56),
  orb: () => new IcosahedronGeometry(0.5, 1),
  gem: () => new OctahedronGeometry(0.5),
  spike: () => new ConeGeometry(0.5, 1, 3, 1, true),
  drum: () => new CylinderGeometry(0.5, 0.5, 1, 8).rotateY(Math.PI / 8),
  hoop: () => new TorusGeometry(0.45, 0.07, 4, 12).rotateX(Math.PI / 2),
};

export interface ModelPart {
  readonly solid: keyof typeof SOLIDS;
  readonly color: Color;
  readonly at: Triple;
  readonly size: Triple;
  /** In radians. */
  readonly turn?: Triple;
}

export function part(
  solid: ModelPart['solid'],
  color: Color,
  at: Triple,
  size: Triple,
  turn?: Triple,
): ModelPart {
  return { solid, color, at, size, turn };
}

/** A part, and its mirror image on the model's other side. */
export function pair(...[solid, color, at, size, turn = [0, 0, 0]]: Parameters<typeof part>): ModelPart[] {
  return [
    part(solid, color, at, size, turn),
    part(solid, color, [at[0], at[1], -at[2]], size, [-turn[0], -turn[1], turn[2]]),
  ];
}

/** From 0 to 1. It looks random, but is the same on every page. */
export function scatter(a: number, b: number): number {
  return Math.abs((Math.sin(a * 12.9 + b * 78.2) * 437) % 1);
}

/** A colour that gives off light on `solidMaterial`. */
export function glowing(color: Color): Color {
  return color.clone().multiplyScalar(3);
}

export function geometryOf(parts: readonly ModelPart[]): BufferGeometry {
  return mergeGeometries(
    parts.map(({ solid, color, at, size, turn = [0, 0, 0] }) => {
      const made = SOLIDS[solid]();
      const geometry = made.index ? made.toNonIndexed() : made;
      geometry.scale(...size).applyMatrix4(new Matrix4().makeRotationFromEuler(new Euler(...turn)));
      geometry.translate(...at).deleteAttribute('uv');
      geometry.computeVertexNormals();
      const colors = Array.from({ length: geometry.attributes.position.count }, () => color.toArray());
      return geometry.setAttribute('color', new Float32BufferAttribute(colors.flat(), 3));
    }),
  );
}

/** A colour brighter than white glows. That lights eyes and lamps, and flashes a tinted copy in a crowd. */
export function solidMaterial(): MeshLambertMaterial {
  const material = new MeshLambertMaterial({ vertexColors: true });
  material.onBeforeCompile = (shader) => {
    shader.fragmentShader = shader.fragmentShader.replace(
      '#include <emissivemap_fragment>',
      `float peak = max(1.0, max(vColor.r, max(vColor.g, vColor.b)));
      diffuseColor.rgb /= peak;
      totalEmissiveRadiance += diffuseColor.rgb * (peak - 1.0) * 0.4;`,
    );
  };
  return material;
}
