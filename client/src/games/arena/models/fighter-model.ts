// A stocky robot. Its limbs hang on bones, so that the whole of it is one draw call.
import {
  Bone,
  type BufferGeometry,
  type Color,
  Float32BufferAttribute,
  GreaterDepth,
  Group,
  MeshBasicMaterial,
  Skeleton,
  SkinnedMesh,
  Sphere,
  Uint16BufferAttribute,
  Vector3,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { PALETTE } from '../palette.ts';
import { geometryOf, glowing, pair, type ModelPart, part, solidMaterial, type Triple } from './parts.ts';

const { armor, joint } = PALETTE;
const QUARTER = Math.PI / 2;

/** Each seat has its own headgear, so that players differ by more than colour. */
const CRESTS: ((color: Color) => ModelPart[])[] = [
  (color) => [part('gem', color, [-0.1, 2.05, 0], [1.2, 0.8, 0.22])],
  (color) => pair('spike', color, [0, 2.1, 0.5], [0.34, 0.75, 0.34], [0.65, 0, 0]),
  (color) => [
    part('box', joint, [0, 2.15, 0], [0.07, 0.5, 0.07]),
    part('ball', color, [0, 2.45, 0], [0.38, 0.38, 0.38]),
  ],
  (color) => pair('gem', color, [-0.1, 2.3, 0.22], [0.2, 1, 0.32], [0.2, 0, 0.25]),
  (color) => [part('hoop', glowing(color), [0, 2.3, 0], [0.9, 0.9, 0.9])],
  (color) => [
    part('drum', color, [0, 1.98, 0], [1.15, 0.08, 1.15]),
    part('drum', color, [0, 2.2, 0], [0.6, 0.45, 0.6]),
  ],
  (color) => pair('drum', color, [0, 2.02, 0.42], [0.55, 0.14, 0.55], [0, 0, QUARTER]),
  (color) => [part('spike', color, [0, 2.35, 0], [0.85, 0.9, 0.85])],
];

function legParts(color: Color, z: number): ModelPart[] {
  return [
    part('box', joint, [0, 0.45, z], [0.22, 0.5, 0.22]),
    part('box', color, [0.07, 0.13, z], [0.48, 0.26, 0.3]),
  ];
}

function limbsOf(seat: number, color: Color): Record<Limb, { pivot: Triple; parts: ModelPart[] }> {
  const light = glowing(color);
  const torso = [
    part('drum', color, [0, 1, 0], [0.68, 0.62, 0.82]),
    part('box', joint, [-0.42, 1.08, 0], [0.26, 0.5, 0.52]),
    part('box', light, [-0.56, 1.1, 0], [0.05, 0.26, 0.3]),
    ...pair('ball', color, [0, 1.27, 0.52], [0.44, 0.4, 0.44]),
    part('orb', armor, [0.02, 1.66, 0], [0.86, 0.76, 0.86]),
    part('box', joint, [0.28, 1.66, 0], [0.34, 0.28, 0.6]),
    ...pair('box', light, [0.44, 1.68, 0.14], [0.06, 0.14, 0.13]),
    ...CRESTS[seat](color),
  ];
  const gun = [
    part('box', armor, [0.35, 1.05, 0.48], [0.7, 0.28, 0.26]),
    part('box', joint, [0.85, 1.08, 0.48], [0.45, 0.17, 0.17]),
    part('box', light, [1.08, 1.08, 0.48], [0.08, 0.22, 0.22]),
  ];
  const blade = [
    part('box', armor, [0.2, 1.05, -0.54], [0.5, 0.22, 0.22]),
    part('gem', light, [0.95, 1.05, -0.54], [1.3, 0.1, 0.26]),
  ];
  return {
    torso: { pivot: [0, 0.7, 0], parts: torso },
    gunArm: { pivot: [0, 1.1, 0.48], parts: gun },
    bladeArm: { pivot: [0, 1.1, -0.54], parts: blade },
    leftLeg: { pivot: [0, 0.7, -0.22], parts: legParts(color, -0.22) },
    rightLeg: { pivot: [0, 0.7, 0.22], parts: legParts(color, 0.22) },
  };
}

type Limb = 'torso' | 'gunArm' | 'bladeArm' | 'leftLeg' | 'rightLeg';

function boundTo(boneIndex: number, geometry: BufferGeometry): BufferGeometry {
  const forEachVertex = (first: number): number[] =>
    Array.from({ length: geometry.attributes.position.count * 4 }, (_, index) => (index % 4 ? 0 : first));
  geometry.setAttribute('skinIndex', new Uint16BufferAttribute(forEachVertex(boneIndex), 4));
  return geometry.setAttribute('skinWeight', new Float32BufferAttribute(forEachVertex(1), 4));
}

const BONES_EACH = 5;
/** It takes in every pose. Left alone, the bounds would be measured once, in whatever pose there was then. */
const REACH = new Sphere(new Vector3(0, 1, 0), 3.5);

/** All fighters share one, since each skeleton is a texture to upload at each draw. */
export function skeletonFor(seatCount: number): Skeleton {
  return new Skeleton(Array(seatCount * BONES_EACH).fill(new Bone()));
}

export class FighterModel extends Group {
  /** All of it, to lean and to stretch. */
  readonly body = new Group();
  readonly bones = {} as Record<Limb, Bone>;
  readonly color: Color;
  readonly material = solidMaterial();
  /** Shows through whatever hides the fighter. */
  readonly silhouette: SkinnedMesh;
  // What animations remember between draws.
  readonly trailEnd = new Vector3();
  stride = 0;
  flash = 0;
  recoil = 0;

  constructor(seat: number, color: Color, skeleton: Skeleton) {
    super();
    this.color = color;
    const firstBone = seat * BONES_EACH;
    const geometries = Object.entries(limbsOf(seat, color)).map(([limb, { pivot, parts }], index) => {
      const bone = (this.bones[limb as Limb] = new Bone());
      bone.position.set(...pivot);
      this.body.add(bone);
      return boundTo(firstBone + index, geometryOf(parts));
    });
    const { torso, gunArm, bladeArm } = this.bones;
    torso.attach(gunArm).attach(bladeArm);
    const geometry = mergeGeometries(geometries);
    const hidden = new MeshBasicMaterial({
      color,
      depthFunc: GreaterDepth,
      depthWrite: false,
    });
    const skin = new SkinnedMesh(geometry, this.material);
    this.silhouette = new SkinnedMesh(geometry, hidden);
    this.add(this.body.add(skin, this.silhouette)).updateMatrixWorld(true);
    for (const [index, bone] of Object.values(this.bones).entries()) {
      skeleton.bones[firstBone + index] = bone;
      skeleton.boneInverses[firstBone + index].copy(bone.matrixWorld).invert();
    }
    for (const mesh of [skin, this.silhouette]) {
      mesh.bind(skeleton, mesh.matrixWorld);
      mesh.boundingSphere = REACH;
    }
    // It is drawn once wherever it is, so that it goes to the GPU as it joins, and not in the middle of a fight.
    skin.frustumCulled = false;
    skin.onAfterRender = () => (skin.frustumCulled = true);
    // After the world and before the fighter, which would otherwise count as hiding itself.
    this.silhouette.renderOrder = 1;
    skin.renderOrder = 2;
    skin.castShadow = true;
  }
}
