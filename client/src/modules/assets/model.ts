import {
  type AnimationClip,
  Box3,
  BoxGeometry,
  Group,
  type Material,
  MathUtils,
  Mesh,
  MeshLambertMaterial,
  type Object3D,
  Texture,
  Vector3,
} from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { listOf } from './files.ts';

export interface ModelOptions {
  /** Scales the model to this many world units, and stands it on its origin. */
  readonly height?: number;
  /** Moves it up, or down for a row whose `y` is its middle. */
  readonly lift?: number;
  /** For a file that does not face +z, as glTF asks. */
  readonly turnDegrees?: number;
  /** Names of the materials or parts that take a tint. Left out, all do. */
  readonly tinted?: readonly string[];
  /** Names of materials or parts to leave out, such as spare weapons. */
  readonly hidden?: readonly string[];
}

/** As it was read. Models share it, and never change it. */
export interface ModelFile {
  readonly scene: Object3D;
  readonly clips: readonly AnimationClip[];
  /** What is wrong with it, short of failing. */
  readonly faults: readonly string[];
}

/** The loader gives each mesh one material. */
export type ModelMesh = Mesh<Mesh['geometry'], Material>;

/** A file, sized and turned for a game. Figures and crowds are made from it. */
export class Model {
  readonly placeholder: Object3D;
  /** Faces +x. It is the placeholder until the file has come. */
  template: Object3D;
  private clips: ReadonlyMap<string, AnimationClip> | undefined;
  private readonly options: ModelOptions;
  private readonly report: (fault: string) => void;
  private readonly waiting: (() => void)[] = [];
  private readonly wrongNames = new Set<string>();

  constructor(options: ModelOptions, report: (fault: string) => void) {
    const { height = 1, lift = 0 } = options;
    const box = new Mesh(new BoxGeometry(height / 2, height, height / 2), new MeshLambertMaterial());
    box.position.y = height / 2 + lift;
    box.userData.isTinted = box.castShadow = true;
    this.template = this.placeholder = new Group().add(box);
    this.options = options;
    this.report = report;
  }

  /** Empty until the file has come. */
  get clipNames(): string[] {
    return [...(this.clips?.keys() ?? [])];
  }

  /** Undefined until the file has come. A wrong name is reported once, with the right ones. */
  clip(name: string): AnimationClip | undefined {
    const clip = this.clips?.get(name);
    if (clip || !this.clips || this.wrongNames.has(name)) return clip;
    this.wrongNames.add(name);
    this.report(`has no clip '${name}'. Its clips are: ${listOf(this.clipNames)}.`);
    return undefined;
  }

  /** Calls back at once with the template, and again if the file is still to come. */
  follow(use: (template: Object3D) => void): void {
    use(this.template);
    if (!this.clips) this.waiting.push(() => use(this.template));
  }

  fill({ scene, clips, faults }: ModelFile): void {
    const { height, lift = 0, turnDegrees = 0, tinted, hidden = [] } = this.options;
    const fitted = new Group().add(clone(scene));
    const parts = partsOf(fitted);
    const allNames = parts.flatMap(namesOf);
    for (const part of parts) {
      const isAmong = (names: readonly string[]): boolean =>
        namesOf(part).some((name) => names.includes(name));
      part.userData.isTinted = !tinted || isAmong(tinted);
      part.visible = !isAmong(hidden);
      part.castShadow = true;
      // Its bounds are those of one pose.
      part.frustumCulled = !('isSkinnedMesh' in part);
    }
    const { min, max } = boundsOf(fitted);
    if (height !== undefined && max.y > min.y) {
      fitted.scale.setScalar(height / (max.y - min.y));
      fitted.position.y = -min.y * fitted.scale.y;
    }
    fitted.position.y += lift;
    fitted.rotation.y = MathUtils.degToRad(90 + turnDegrees);

    this.template = fitted;
    this.clips = new Map(clips.map((clip) => [clip.name, clip]));
    for (const fault of faults) this.report(fault);
    for (const name of [...(tinted ?? []), ...hidden].filter((each) => !allNames.includes(each)))
      this.report(`has no material or part '${name}'. It has: ${listOf(allNames)}.`);
    for (const use of this.waiting.splice(0)) use();
  }
}

/** The meshes that show. */
export function partsOf(root: Object3D): ModelMesh[] {
  const parts: ModelMesh[] = [];
  root.traverseVisible((node) => node instanceof Mesh && parts.push(node));
  return parts;
}

/** As the file has them: the loader changes a node's `name`. A part of many materials is a group of meshes. */
function namesOf({ material, userData, parent }: ModelMesh): string[] {
  return [material.name, userData.name ?? parent?.userData.name].filter(Boolean);
}

function boundsOf(root: Object3D): Box3 {
  const [bounds, point] = [new Box3(), new Vector3()];
  root.updateMatrixWorld();
  for (const part of partsOf(root)) {
    for (let index = 0; index < part.geometry.attributes.position.count; index++)
      bounds.expandByPoint(part.getVertexPosition(index, point).applyMatrix4(part.matrixWorld));
  }
  return bounds;
}

function texturesOf({ material }: ModelMesh): Texture[] {
  return Object.values(material).filter((value) => value instanceof Texture);
}

/** Frees GPU memory. What is drawn again is uploaded again. */
export function disposeOf(root: Object3D): void {
  for (const part of partsOf(root))
    for (const resource of [part.geometry, part.material, ...texturesOf(part)]) resource.dispose();
}

/** Decoded pictures are outside the heap, where the collector is in no hurry. */
export function freeModelFile({ scene }: ModelFile): void {
  for (const { image } of partsOf(scene).flatMap(texturesOf)) (image as Partial<ImageBitmap>).close?.();
}
