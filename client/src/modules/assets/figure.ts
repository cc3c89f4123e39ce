import {
  AnimationClip,
  AnimationMixer,
  Color,
  type ColorRepresentation,
  Group,
  type MeshStandardMaterial,
  type Object3D,
} from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { type Model, partsOf } from './model.ts';
import type { Pose } from './pose.ts';

/** A mixer plays a clip at one time only, so a clip that fades into itself needs a twin for each layer. */
const twins = new WeakMap<AnimationClip, AnimationClip[]>();

function twinOf(clip: AnimationClip, layer: number): AnimationClip {
  const known = twins.get(clip) ?? [clip];
  twins.set(clip, known);
  return (known[layer] ??= new AnimationClip(clip.name, clip.duration, clip.tracks));
}

/** One copy of a model, to put in the scene. It has bones of its own, and shares the rest. */
export class Figure extends Group {
  private mixer!: AnimationMixer;
  private body: Object3D | undefined;
  private tinted: { material: MeshStandardMaterial; color: Color }[] = [];
  private readonly tintColor = new Color();
  private tintGiven: ColorRepresentation | undefined;

  constructor(model: Model) {
    super();
    model.follow((template) => this.become(template));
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
    this.add((this.body = clone(template)));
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
