import { addCrowd, type Crowd, type View } from '@lockstep-arena/client';
import type { Game } from '@lockstep-arena/shared';
import {
  BufferGeometry,
  Color,
  DynamicDrawUsage,
  InstancedBufferAttribute,
  type InstancedMesh,
  Material,
  MeshDepthMaterial,
  MeshDistanceMaterial,
} from 'three';
import { ClipTable } from './clip-table.ts';
import { joinParts } from './crowd-geometry.ts';
import { posedBy } from './crowd-material.ts';
import { Figure } from './figure.ts';
import type { Model } from './model.ts';
import { type Layer, Pose } from './pose.ts';

/** A crowd whose copies each have a pose. `add` takes `next` and `pose`, and then clears `pose`. */
export interface AnimatedCrowd extends Crowd {
  readonly pose: Pose;
}

/** Draws any number of copies of a model with one call for each of its materials. It is emptied after each draw. */
export function addAnimatedCrowd<G extends Game>(
  view: View<G>,
  model: Model,
  capacity: number,
): AnimatedCrowd {
  const crowd = addCrowd(view, new BufferGeometry(), new Material(), capacity);
  const lines = new InstancedBufferAttribute(new Float32Array(3 * capacity), 3).setUsage(DynamicDrawUsage);
  const pose = new Pose(view, model);
  let table: ClipTable;
  let count = 0;

  model.follow(() => {
    table?.texture.value.dispose();
    table = dress(crowd.mesh, model);
    crowd.mesh.geometry.setAttribute('lines', lines);
  });
  view.signal.addEventListener('abort', () => table.texture.value.dispose());
  view.onDraw(() => {
    table.flush();
    lines.needsUpdate = count > 0;
    count = 0;
  }, 'last');

  return {
    mesh: crowd.mesh,
    next: crowd.next,
    pose,
    moveTo: (row) => crowd.moveTo(row),
    add(tint) {
      if (count < capacity) writeLines(pose, table, lines.array, 3 * count++);
      pose.clear();
      crowd.add(tint);
    },
  };
}

/** Gives the mesh the model's shape and materials, in place of those that it had. */
function dress(mesh: InstancedMesh, model: Model): ClipTable {
  const figure = new Figure(model);
  const { geometry, materials, joints } = joinParts(figure);
  const table = new ClipTable(figure, joints);
  for (const old of [
    mesh.geometry,
    mesh.material,
    mesh.customDepthMaterial,
    mesh.customDistanceMaterial,
  ].flat())
    old?.dispose();
  mesh.geometry = geometry;
  mesh.material = materials.map((material) =>
    posedBy(table.texture, Object.assign(material.clone(), { color: new Color(), vertexColors: true })),
  );
  mesh.customDepthMaterial = posedBy(table.texture, new MeshDepthMaterial());
  mesh.customDistanceMaterial = posedBy(table.texture, new MeshDistanceMaterial());
  return table;
}

/** The GPU blends two clips, so the two heaviest stand for the whole pose. */
function writeLines(
  { layers, layerCount }: Pose,
  table: ClipTable,
  lines: { [at: number]: number },
  at: number,
): void {
  let first: Layer | undefined;
  let second: Layer | undefined;
  for (let index = 0; index < layerCount; index++) {
    const layer = layers[index];
    if (!first || layer.weight > first.weight) [first, second] = [layer, first];
    else if (!second || layer.weight > second.weight) second = layer;
  }
  const firstWeight = first?.weight ?? 1;
  lines[at] = first ? table.lineOf(first.clip, first.seconds) : 0;
  lines[at + 1] = second ? table.lineOf(second.clip, second.seconds) : 0;
  lines[at + 2] = second ? second.weight / (firstWeight + second.weight) : 1 - firstWeight;
}
