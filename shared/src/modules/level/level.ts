// The data that `npm run level` writes. Places are in the world, whatever the nodes were nested in.
import type { Angle, Fixed, rotation, ValuesOf, Vector } from '@lockstep-arena/shared';

/** Boxes, hulls and sensors count one each, and all meshes together as one. */
export const MAX_COLLIDERS = 1024;

/** Exporters write 2.0 as 2, so only the rules can say whether a whole number is meant as a fixed value. */
export type Property = number | { readonly fixed: Fixed } | boolean | string | readonly Property[];

export type Pose = Readonly<Vector & ValuesOf<typeof rotation>>;

export interface LevelNode<Name extends string = string> {
  /** As in the scene, such as `Goal-sensor.001`. */
  readonly node: string;
  /** Such as `Goal`. */
  readonly name: Name;
  readonly pose: Pose;
  /** Where its own x axis points. */
  readonly facing: Angle;
  readonly properties: Readonly<Record<string, Property>>;
}

/**
 * `points` has three numbers for each, and so has `triangles`. Each is the step from the number three places before it,
 * which compresses well. They are text, as a compiler takes far longer over a list.
 */
export type LevelShape = Readonly<
  | { kind: 'box'; width: Fixed; height: Fixed; depth: Fixed }
  | { kind: 'hull'; points: string }
  | { kind: 'mesh'; points: string; triangles: string }
>;

export interface Level<MarkerName extends string = string, SensorName extends string = string> {
  /** A hash of the solids and sensors. */
  readonly stamp: number;
  readonly solids: readonly { readonly pose: Pose; readonly shape: LevelShape }[];
  readonly sensors: readonly (LevelNode<SensorName> & { readonly shape: LevelShape })[];
  readonly markers: readonly LevelNode<MarkerName>[];
  /** For a `TileGrid`. `cells` has a `.` for each open cell and a `#` for each other, row by row. */
  readonly grid?: Readonly<{ columns: number; rows: number; cellSize: Fixed; cells: string }>;
}
