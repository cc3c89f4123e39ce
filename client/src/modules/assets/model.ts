import {
  type AnimationClip,
  BoxGeometry,
  Group,
  MathUtils,
  Mesh,
  MeshLambertMaterial,
  type Object3D,
} from 'three';
import { listOf } from './files.ts';
import { boundsOf, copyOf, type Part, partsOf, texturesOf } from './parts.ts';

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

/** A model that is lower, beside its breadth, is flat but for rounding. */
const FLAT_SHARE = 1e-5;

/** A file, sized and turned for a game. Figures and crowds are made from it. */
export class Model {
  readonly placeholder: Object3D;
  /** It is the placeholder until the file has come. */
  template: Object3D;
  /** Takes the rest of a sentence that starts with the file's path. */
  readonly report: (fault: string) => void;
  private clips: ReadonlyMap<string, AnimationClip> | undefined;
  private readonly options: ModelOptions;
  private readonly waiting: (() => void)[] = [];
  private readonly wrongNames = new Set<string>();

  constructor(options: ModelOptions, report: (fault: string) => void) {
    const { height = 1, lift = 0 } = options;
    if (!(height > 0 && height < Infinity))
      throw new RangeError(`A model's height must be above 0, and ${height} is not.`);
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
    const fitted = new Group().add(copyOf(scene));
    const parts = partsOf(fitted);
    const allNames = parts.flatMap(namesOf);
    for (const part of parts) {
      const isAmong = (names: readonly string[]): boolean =>
        namesOf(part).some((name) => names.includes(name));
      part.userData.isTinted = !tinted || isAmong(tinted);
      // What hangs from a part goes with it, unless it is only the part's material that is left out.
      if (hidden.includes(part.material.name) && part.children.length > 0) part.layers.disableAll();
      else part.visible = !isAmong(hidden);
      part.castShadow = true;
      // Its bounds are those of one pose.
      part.frustumCulled = !('isSkinnedMesh' in part) && !part.geometry.morphAttributes.position;
    }
    const { min, max } = boundsOf(fitted);
    if (height !== undefined && max.y - min.y > FLAT_SHARE * max.distanceTo(min)) {
      fitted.scale.setScalar(height / (max.y - min.y));
      fitted.position.y = -min.y * fitted.scale.y;
    }
    fitted.position.y += lift;
    fitted.rotation.y = MathUtils.degToRad(turnDegrees);

    this.template = fitted;
    this.clips = byName(clips);
    for (const fault of faults) this.report(fault);
    if (parts.length === 0) this.report('has nothing to draw in its scene.');
    for (const name of [...(tinted ?? []), ...hidden].filter((each) => !allNames.includes(each)))
      this.report(`has no material or part '${name}'. It has: ${listOf(allNames)}.`);
    for (const use of this.waiting.splice(0)) use();
  }
}

/** glTF lets clips share a name. The second `Take` becomes `Take (2)`. */
function byName(clips: readonly AnimationClip[]): Map<string, AnimationClip> {
  const named = new Map<string, AnimationClip>();
  for (const clip of clips) {
    const isTaken = (name: string): boolean =>
      named.has(name) || (name !== clip.name && clips.some((other) => other.name === name));
    let name = clip.name;
    for (let count = 2; isTaken(name); count++) name = `${clip.name} (${count})`;
    named.set(name, clip);
  }
  return named;
}

/** As the file has them: the loader changes a node's `name`. A part of many materials is a group of meshes. */
function namesOf({ material, userData, parent }: Part): string[] {
  return [material.name, userData.name ?? parent?.userData.name].filter(Boolean);
}

/** Decoded pictures are outside the heap, where the collector is in no hurry. */
export function freeModelFile({ scene }: ModelFile): void {
  for (const { image } of partsOf(scene).flatMap(texturesOf)) (image as Partial<ImageBitmap>).close?.();
}
