import {
  AnimationClip,
  AnimationMixer,
  Color,
  type ColorRepresentation,
  Group,
  type MeshStandardMaterial,
  type Object3D,
} from 'three';
import type { Model } from './model.ts';
import { copyOf, partsOf } from './parts.ts';
import type { Pose } from './pose.ts';

/** A mixer plays a clip at one time only, so a clip that fades into itself needs a twin for each layer. */
const twins = new WeakMap<AnimationClip, AnimationClip[]>();

function twinOf(clip: AnimationClip, layer: number): AnimationClip {
  const known = twins.get(clip) ?? [clip];
  twins.set(clip, known);
  return (known[layer] ??= new AnimationClip(clip.name, clip.duration, clip.tracks));
}

/** glTF's front is +z, which is this as a `facing`. */
export const AS_MODELLED = Math.PI / 2;

/** One copy of a model, to put in the scene. It stands as it was modelled. */
export class Figure extends Group {
  private mixer!: AnimationMixer;
  private body: Object3D | undefined;
  private facesAlongX = false;
  private tinted: { material: MeshStandardMaterial; color: Color }[] = [];
  private readonly tintColor = new Color();
  private tintGiven: ColorRepresentation | undefined;

  constructor(model: Model) {
    super();
    model.follow((template) => this.become(template));
  }

  /** Turns its front to +x, where a `facing` of 0 points. `addMeshes` calls it for a row that has one. */
  faceAlongX(): void {
    if (!this.facesAlongX) this.body?.rotateY(AS_MODELLED);
    this.facesAlongX = true;
  }

  /** Multiplies the colour of the model's tinted parts. */
  tint(color: ColorRepresentation): void {
    if (color === this.tintGiven && !(color instanceof Color)) return;
    this.tintColor.set((this.tintGiven = color));
    this.paint();
  }

  show({ layers, layerCount }: Pick<Pose, 'layers' | 'layerCount'>): void {
    // Starting afresh keeps the order of blending, and so the result, free of what was shown before.
    this.mixer.stopAllAction();
    for (let index = 0; index < layerCount; index++) {
      const action = this.mixer.clipAction(twinOf(layers[index].clip, index)).play();
      action.time = layers[index].seconds;
      action.weight = layers[index].weight;
    }
    this.mixer.update(0);
  }

  private become(template: Object3D): void {
    for (const { material } of this.tinted) material.dispose();
    this.body?.removeFromParent();
    this.add((this.body = copyOf(template)));
    if (this.facesAlongX) this.body.rotateY(AS_MODELLED);
    this.mixer = new AnimationMixer(this.body);
    this.tinted = partsOf(this.body)
      .filter(({ userData }) => userData.isTinted)
      .map((part) => {
        const material = (part.material = part.material.clone()) as MeshStandardMaterial;
        return { material, color: material.color.clone() };
      });
    this.paint();
  }

  private paint(): void {
    for (const { material, color } of this.tinted) material.color.copy(color).multiply(this.tintColor);
  }
}
