import { type AnimationClip, DataTexture, FloatType, InterpolateDiscrete, Matrix4, RGBAFormat } from 'three';
import type { JoinedMeshes } from './crowd-geometry.ts';
import type { Figure } from './figure.ts';

/** In texels. Every GPU allows it. */
export const TABLE_WIDTH = 2048;
/** Between a clip's samples, in seconds. */
const LONGEST_GAP = 1 / 20;
const SHORTEST_GAP = 1 / 1000;
/** A straight blend cuts the corner of a turn. This is by how much it may, as a share of the radius. */
const MOST_SHRINKAGE = 0.01;
/** Enough to be before a key, and too little to be seen. */
const INSTANT = 1e-7;

interface Sample {
  readonly seconds: number;
  readonly line: Float32Array;
}

/**
 * One list of texels: those of the vertices, and then a line for each sample of each clip in use. A line has
 * three texels for each joint's matrix, and one for each morph target's weight. Line 0 is the model as it was saved.
 */
export class ClipTable {
  /** Every material of the crowd shares them. `tableLayout` is where lines start, their length, and where weights do. */
  readonly uniforms = { clipTable: { value: new DataTexture() }, tableLayout: { value: [0, 0, 0] } };
  private readonly figure: Figure;
  private readonly joined: JoinedMeshes;
  private readonly report: (fault: string) => void;
  private readonly spans = new Map<AnimationClip, { firstLine: number; times: number[] }>();
  private readonly lines: Float32Array[];
  /** Which joints the geometry has mirrored. */
  private readonly mirrored: boolean[];
  private flushedCount = 0;

  /** The joints and the targets are the figure's. */
  constructor(figure: Figure, joined: JoinedMeshes, report: (fault: string) => void) {
    this.figure = figure;
    this.joined = joined;
    this.report = report;
    this.lines = [this.readLine()];
    this.mirrored = joined.joints.map(({ node }) => node.matrixWorld.determinant() < 0);
    this.uniforms.tableLayout.value = [
      joined.texels.length / 4,
      this.lines[0].length / 4,
      3 * joined.joints.length,
    ];
  }

  /** It has a fraction between samples. A clip is added when it is first asked for. */
  lineOf(clip: AnimationClip, seconds: number): number {
    const { firstLine, times } = this.spans.get(clip) ?? this.addClip(clip);
    let low = 0;
    for (let high = times.length; high - low > 1;) {
      const middle = (low + high) >> 1;
      if (times[middle] <= seconds) low = middle;
      else high = middle;
    }
    if (low === times.length - 1) return firstLine + low;
    return firstLine + low + (seconds - times[low]) / (times[low + 1] - times[low]);
  }

  /** Hands any new lines to the GPU. */
  flush(): void {
    const { lines, joined } = this;
    if (this.flushedCount === lines.length) return;
    this.flushedCount = lines.length;
    const startOf = (line: number): number => joined.texels.length + line * lines[0].length;
    const height = Math.floor(startOf(lines.length) / 4 / TABLE_WIDTH) + 1;
    const values = new Float32Array(4 * TABLE_WIDTH * height);
    values.set(joined.texels);
    for (const [index, line] of lines.entries()) values.set(line, startOf(index));
    this.dispose();
    this.uniforms.clipTable.value = new DataTexture(values, TABLE_WIDTH, height, RGBAFormat, FloatType);
    this.uniforms.clipTable.value.needsUpdate = true;
  }

  dispose(): void {
    this.uniforms.clipTable.value.dispose();
  }

  /** Samples it at each key, twice where a track jumps, and between keys as closely as it takes. */
  private addClip(clip: AnimationClip): { firstLine: number; times: number[] } {
    const keysOf = (tracks: AnimationClip['tracks']): number[] => tracks.flatMap(({ times }) => [...times]);
    const jumps = new Set(
      keysOf(clip.tracks.filter((track) => track.getInterpolation() === InterpolateDiscrete)),
    );
    const keys = new Set([...keysOf(clip.tracks), clip.duration].filter((seconds) => seconds > 0));
    const samples = [this.sample(clip, 0)];
    const reach = (end: Sample): void => {
      const start = samples[samples.length - 1];
      const gap = end.seconds - start.seconds;
      const middle = gap > SHORTEST_GAP && this.sample(clip, start.seconds + gap / 2);
      if (middle && (gap > LONGEST_GAP || strays(middle.line, start.line, end.line))) {
        reach(middle);
        reach(end);
      } else {
        samples.push(end);
      }
    };
    for (const seconds of [...keys].sort((a, b) => a - b)) {
      if (jumps.has(seconds)) reach({ seconds, line: this.sample(clip, seconds - INSTANT).line });
      reach(this.sample(clip, seconds));
    }
    const span = { firstLine: this.lines.length, times: samples.map(({ seconds }) => seconds) };
    for (const { line } of samples) this.lines.push(line);
    this.spans.set(clip, span);
    return span;
  }

  private sample(clip: AnimationClip, seconds: number): Sample {
    this.figure.show({ layers: [{ clip, seconds, weight: 1 }], layerCount: 1 });
    const line = this.readLine();
    for (const [index, { node }] of this.joined.joints.entries()) {
      const determinant = node.matrixWorld.determinant();
      if ('isMesh' in node && (this.mirrored[index] ? determinant > 0 : determinant < 0))
        this.report(`mirrors a part in its clip '${clip.name}', which a crowd shows inside out.`);
    }
    return { seconds, line };
  }

  private readLine(): Float32Array {
    const { joints, targets } = this.joined;
    const line = new Float32Array(12 * joints.length + 4 * targets.length);
    const matrix = new Matrix4();
    this.figure.updateMatrixWorld();
    for (const [joint, { node, offset }] of joints.entries()) {
      // The fourth row is always the same.
      const { elements } = matrix.multiplyMatrices(node.matrixWorld, offset).transpose();
      line.set(elements.slice(0, 12), 12 * joint);
    }
    for (const [target, { weights, index }] of targets.entries())
      line[12 * joints.length + 4 * target] = weights[index];
    return line;
  }
}

/** Whether a line is far from halfway between two others. A texel's fourth value is a shift, which follows the rest. */
function strays(middle: Float32Array, start: Float32Array, end: Float32Array): boolean {
  for (let texel = 0; texel < middle.length; texel += 4) {
    let [error, size] = [0, 0];
    for (let at = texel; at < texel + 3; at++) {
      error += (middle[at] - (start[at] + end[at]) / 2) ** 2;
      size += Math.max(start[at] ** 2, end[at] ** 2);
    }
    // What is next to nothing at both ends may stray as it likes.
    if (error > MOST_SHRINKAGE ** 2 * Math.max(size, MOST_SHRINKAGE)) return true;
  }
  return false;
}
