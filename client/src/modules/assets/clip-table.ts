import {
  type AnimationClip,
  DataTexture,
  DataUtils,
  HalfFloatType,
  LinearFilter,
  Matrix4,
  RGBAFormat,
} from 'three';
import type { Joint } from './crowd-geometry.ts';
import type { Figure } from './figure.ts';

const FRAMES_PER_SECOND = 30;
/** A longer clip gets fewer frames a second, so that the texture stays within what phones allow. */
const MOST_FRAMES = 150;
/** A matrix's fourth row is always the same. */
const TEXELS_PER_JOINT = 3;

/**
 * A texture with a line for each frame of each clip in use, and every joint's matrix along the line. The GPU's own
 * filtering blends between frames. Line 0 is the model as it was saved.
 */
export class ClipTable {
  /** A uniform, which every material of the crowd shares. */
  readonly texture = { value: new DataTexture() };
  private readonly figure: Figure;
  private readonly joints: readonly Joint[];
  private readonly spans = new Map<AnimationClip, { firstLine: number; linesPerSecond: number }>();
  private readonly halves: number[] = [];
  private lineCount = 0;

  /** The joints are nodes of the figure. */
  constructor(figure: Figure, joints: readonly Joint[]) {
    this.figure = figure;
    this.joints = joints;
    this.addLine();
  }

  /** It has a fraction between frames. A clip is added when it is first asked for. */
  lineOf(clip: AnimationClip, seconds: number): number {
    const { firstLine, linesPerSecond } = this.spans.get(clip) ?? this.addClip(clip);
    return firstLine + seconds * linesPerSecond;
  }

  /** Hands any new lines to the GPU. */
  flush(): void {
    if (this.texture.value.image.data?.length === this.halves.length) return;
    const width = this.joints.length * TEXELS_PER_JOINT;
    const texture = new DataTexture(
      Uint16Array.from(this.halves),
      width,
      this.lineCount,
      RGBAFormat,
      HalfFloatType,
    );
    this.texture.value.dispose();
    this.texture.value = Object.assign(texture, {
      minFilter: LinearFilter,
      magFilter: LinearFilter,
      needsUpdate: true,
    });
  }

  private addClip(clip: AnimationClip): { firstLine: number; linesPerSecond: number } {
    const steps = Math.min(MOST_FRAMES, Math.ceil(clip.duration * FRAMES_PER_SECOND));
    const span = { firstLine: this.lineCount, linesPerSecond: steps / clip.duration || 0 };
    for (let step = 0; step <= steps; step++) {
      this.figure.show({
        layers: [{ clip, seconds: step / span.linesPerSecond || 0, weight: 1 }],
        layerCount: 1,
      });
      this.addLine();
    }
    this.spans.set(clip, span);
    return span;
  }

  private addLine(): void {
    const matrix = new Matrix4();
    this.figure.updateMatrixWorld();
    for (const { node, offset } of this.joints) {
      const { elements } = matrix.multiplyMatrices(node.matrixWorld, offset).transpose();
      for (let at = 0; at < 4 * TEXELS_PER_JOINT; at++) this.halves.push(DataUtils.toHalfFloat(elements[at]));
    }
    this.lineCount++;
  }
}
