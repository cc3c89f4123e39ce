// Models made of a few plain solids, so that a game looks like something before it has any art.
import { addCrowd, type Crowd, element, penOf, type View } from '@lockstep-arena/client';
import type { Game } from '@lockstep-arena/shared';
import * as THREE from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';

/** Each fills about a unit cube. */
const SOLIDS = {
  box: () => new THREE.BoxGeometry(),
  ball: () => new THREE.IcosahedronGeometry(0.56),
  gem: () => new THREE.OctahedronGeometry(0.5),
  cone: () => new THREE.ConeGeometry(0.5, 1, 6, 1, true),
  drum: () => new THREE.CylinderGeometry(0.46, 0.5, 1, 8),
};

type Triple = readonly [x: number, y: number, z: number];
/** `at` is its middle. A positive `lean`, in radians, tips its top toward +x. */
export type Part = readonly [
  solid: keyof typeof SOLIDS,
  color: string,
  at: Triple,
  size: Triple,
  lean?: number,
];

/** Merges parts into one geometry. White and pure grey parts take a crowd's tint; the rest keep their colour. */
export function modelOf(...parts: Part[]): THREE.BufferGeometry {
  return mergeGeometries(
    parts.map(([solid, color, at, size, lean = 0]) => {
      const made = SOLIDS[solid]();
      const geometry = made.index ? made.toNonIndexed() : made;
      geometry
        .scale(...size)
        .rotateZ(-lean)
        .translate(...at)
        .deleteAttribute('uv')
        .computeVertexNormals();
      const rgb = new THREE.Color(color).toArray();
      const colors = Float32Array.from(
        { length: 3 * geometry.attributes.position.count },
        (_, at) => rgb[at % 3],
      );
      return geometry.setAttribute('color', new THREE.BufferAttribute(colors, 3));
    }),
  );
}

/** A crowd for each model, lit and casting shadows. One that has nothing added costs no draw call. */
export function addModels<G extends Game, Name extends string>(
  view: View<G>,
  models: Readonly<Record<Name, THREE.BufferGeometry>>,
  capacity: number,
): Record<Name, Crowd> {
  const material = new THREE.MeshLambertMaterial({ vertexColors: true });
  material.onBeforeCompile = (shader) => {
    shader.vertexShader = shader.vertexShader.replace(
      '#include <color_vertex>',
      '$& \n if (color.r != color.g || color.g != color.b) vColor.rgb = color.rgb;',
    );
  };
  const crowds = Object.entries<THREE.BufferGeometry>(models).map(([name, model]) => {
    const crowd = addCrowd(view, model, material, capacity);
    crowd.mesh.castShadow = true;
    return [name, crowd];
  });
  return Object.fromEntries(crowds);
}

/** Draws one copy. It allocates, so for thousands write to `crowd.next` field by field. */
export function put(crowd: Crowd, pose: Partial<Crowd['next']>, tint?: THREE.Color): void {
  Object.assign(crowd.next, pose);
  crowd.add(tint);
}

const ICON_PIXELS = 96;
const ICON_LIGHT = new THREE.Vector3(-0.4, 0.6, 0.7);

/** A small picture of a model, for a button. */
export function iconOf(model: THREE.BufferGeometry, tint = '#fff'): HTMLCanvasElement {
  const canvas = Object.assign(element('canvas'), { width: ICON_PIXELS, height: ICON_PIXELS });
  const pen = penOf(canvas);
  const turned = model.clone().rotateY(-0.5).rotateX(0.35).center();
  const { position, color } = turned.attributes;
  const scale = ICON_PIXELS / 2 / Math.max(turned.boundingBox?.max.x ?? 1, turned.boundingBox?.max.y ?? 1);
  const faces = Array.from({ length: position.count / 3 }, (_, index) => ({
    face: new THREE.Triangle().setFromAttributeAndIndices(position, 3 * index, 3 * index + 1, 3 * index + 2),
    paint: new THREE.Color().fromBufferAttribute(color, 3 * index),
  }));
  const depthOf = ({ a, b, c }: THREE.Triangle): number => a.z + b.z + c.z;
  for (const { face, paint } of faces.sort((a, b) => depthOf(a.face) - depthOf(b.face))) {
    const normal = face.getNormal(new THREE.Vector3());
    if (normal.z <= 0) continue;
    if (paint.r === paint.g && paint.g === paint.b) paint.multiply(new THREE.Color(tint));
    pen.fillStyle = pen.strokeStyle = paint.multiplyScalar(0.65 + 0.45 * normal.dot(ICON_LIGHT)).getStyle();
    pen.beginPath();
    for (const { x, y } of [face.a, face.b, face.c])
      pen.lineTo(ICON_PIXELS / 2 + x * scale, ICON_PIXELS / 2 - y * scale);
    pen.fill();
    pen.stroke();
  }
  return canvas;
}
