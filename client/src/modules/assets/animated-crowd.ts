import { addCrowd, type Crowd, type View } from '@lockstep-arena/client';
import type { Game } from '@lockstep-arena/shared';
import {
  BufferGeometry,
  Color,
  DynamicDrawUsage,
  InstancedBufferAttribute,
  type InstancedMesh,
  Material,
  Mesh,
  type MeshPhysicalMaterial,
} from 'three';
import { ClipTable } from './clip-table.ts';
import { JoinedMeshes, type ModelMesh } from './crowd-geometry.ts';
import { castShadows, posedBy } from './crowd-material.ts';
import { AS_MODELLED, Figure } from './figure.ts';
import type { Model } from './model.ts';
import { partsOf } from './parts.ts';
import { type Layer, Pose } from './pose.ts';

/** A crowd whose copies each have a pose. `add` takes `next` and `pose`, and then clears them. */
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
  let shadowMaterials: Material[] = [];
  let count = 0;
  const { next } = crowd;
  next.facing = AS_MODELLED;

  function free(): void {
    table?.dispose();
    for (const material of shadowMaterials) material.dispose();
  }

  model.follow(() => {
    free();
    table = dress(crowd.mesh, model);
    shadowMaterials = castShadows(crowd.mesh, table);
    crowd.mesh.geometry.setAttribute('lines', lines);
  });
  view.signal.addEventListener('abort', free);
  view.onDraw(() => {
    table.flush();
    lines.needsUpdate = count > 0;
    count = 0;
  }, 'last');

  return {
    mesh: crowd.mesh,
    next,
    pose,
    moveTo(row) {
      crowd.moveTo(row);
      next.facing = row.facing ?? AS_MODELLED;
    },
    add(tint) {
      if (count < capacity) writeLines(pose, table, lines.array, 3 * count++);
      pose.clear();
      crowd.add(tint);
      next.facing ||= AS_MODELLED;
    },
  };
}

/** Gives the mesh the model's shape and materials, in place of those that it had. */
function dress(mesh: InstancedMesh, model: Model): ClipTable {
  const figure = new Figure(model);
  figure.faceAlongX();
  figure.updateMatrixWorld();
  figure.traverseVisible((node) => {
    if ('isLine' in node || 'isPoints' in node || 'isLight' in node)
      model.report('has lines, points or lights, which a crowd leaves out.');
  });
  const meshes = partsOf(figure).filter((part): part is ModelMesh => part instanceof Mesh);
  for (const part of meshes) {
    // Glass is as thick as its material says, times its mesh's scale. The crowd's mesh has none.
    const { thickness } = part.material as MeshPhysicalMaterial;
    if (thickness)
      part.material = Object.assign(part.material.clone(), {
        thickness: thickness * part.matrixWorld.getMaxScaleOnAxis(),
      });
  }
  const joined = new JoinedMeshes(meshes);
  const table = new ClipTable(figure, joined, model.report);
  for (const old of [mesh.geometry, mesh.material].flat()) old.dispose();
  mesh.geometry = joined.geometry;
  mesh.material = joined.looks.map(({ material, geometry }) => {
    const white = Object.assign(material.clone(), { color: new Color(), vertexColors: true });
    return posedBy(table, white, geometry.hasAttribute('tangent'));
  });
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
